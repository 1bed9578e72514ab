/** An edge of the enhanced graph: its head's ID, such as `4` or `4.1`, and its label. */
export type Edge = [head: string, label: string];

const rank = (id: string): number[] => id.split(".").map(Number);

/** A DEPS column with each edge changed or dropped. What is not an edge stays as it is. */
export function mapEdges(deps: string, change: (edge: Edge) => Edge | undefined): string {
  if (deps === "_") return deps;
  const edges = deps.split("|").flatMap((item) => {
    const match = /^((?:0|[1-9]\d*)(?:\.[1-9]\d*)?):(.*)$/s.exec(item);
    return match ? (change([match[1], match[2]])?.join(":") ?? []) : item;
  });
  return edges.join("|") || "_";
}

/** A DEPS column without repeats, in the order that UD asks for. */
export function sortEdges(deps: string): string {
  const compare = (a: string, b: string): number => {
    const [[word, empty = 0], [otherWord, otherEmpty = 0]] = [a, b].map((edge) => rank(edge.split(":", 1)[0]));
    return word - otherWord || empty - otherEmpty || (a < b ? -1 : 1);
  };
  return [...new Set(deps.split("|"))].sort(compare).join("|");
}

/** Where DEPS stands among an empty node's columns. */
export const DEPS = 7;
