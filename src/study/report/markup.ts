/** Html in which every value is escaped, unless it is markup itself. */
import { escapeUTF8 } from "entities/escape";

export class Html {
  constructor(readonly source: string) {}
}

export type Content = Html | string | number | false | undefined | Content[];

function sourceOf(content: Content): string {
  if (Array.isArray(content)) return content.map(sourceOf).join("");
  if (typeof content === "number") return String(Math.round(content * 100) / 100);
  return content instanceof Html ? content.source : escapeUTF8(content || "");
}

export const html = (parts: TemplateStringsArray, ...values: Content[]): Html =>
  new Html(parts.map((part, i) => part + sourceOf(values[i])).join(""));

/** A row's first cell is its heading. A cell that is markup brings its own `td`. */
export function table(header: Content[], rows: Content[][], kind = "figures"): Html {
  const cell = (content: Content): Html => (content instanceof Html ? content : html`<td>${content ?? "-"}</td>`);
  return html`<div class="scroll"><table class="${kind}">
<thead><tr>${header.map((name) => html`<th scope="col">${name}</th>`)}</tr></thead>
<tbody>${rows.map(([name, ...cells]) => html`<tr><th scope="row"><bdi>${name}</bdi></th>${cells.map(cell)}</tr>\n`)}</tbody>
</table></div>`;
}

export const section = (title: string, lead: Content, body: Content): Html =>
  html`<section><h2>${title}</h2><p>${lead}</p>${body}</section>\n`;
