/** `# newdoc`, `# newdoc id = X`, and Bosque's `# newdoc_id = X`. */
export const NEWDOC = /^#\s*newdoc(?:(?:\s+|_)id\s*=(.*)|\s+[^=]*)?$/s;
/** `# newpar` with or without an id, but not GUM's `# newpar_block`. */
export const NEWPAR = /^#\s*newpar(?:\s|_id\b|$)/;
export const SENT_ID = /^#\s*sent_id\s*=(.*)/s;
export const TEXT = /^#\s*text\s*=(.*)/s;
export const GENRE = /^#\s*(?:meta::)?genre\s*=(.*)/s;

/** The value in the first comment that matches: "" if it has none, and undefined if no comment does. */
export function commentValue(comments: string[], pattern: RegExp): string | undefined {
  for (const comment of comments) {
    const match = pattern.exec(comment);
    if (match) return match[1]?.trim() ?? "";
  }
  return undefined;
}
