/** Users' text only ever enters the page as text nodes and attribute values. */
type Attributes = Record<string, string | number>;

function filled<Made extends Element>(made: Made, attributes: Attributes, children: (Node | string)[]): Made {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  for (const child of children) made.append(child);
  return made;
}

export const html = (tag: string, attributes: Attributes = {}, children: (Node | string)[] = []): HTMLElement =>
  filled(document.createElement(tag), attributes, children);

export const svg = (tag: string, attributes: Attributes = {}, children: (Node | string)[] = []): SVGElement =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

export const byId = <Found = HTMLElement>(id: string): Found => document.getElementById(id) as Found;

/** By most of the letters, since an Arabic sentence may well open with a Latin name. */
export function directionOf(text: string): "rtl" | "ltr" {
  const letters = text.replace(/\P{L}/gu, "");
  const others = letters.replace(/[\p{sc=Arabic}\p{sc=Hebrew}\p{sc=Syriac}\p{sc=Thaana}]/gu, "");
  return 2 * others.length < letters.length ? "rtl" : "ltr";
}
