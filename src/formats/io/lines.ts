import { InputError } from "../../errors.ts";

/** Lines without their ends, a batch at a time: one promise a line would cost more than reading it. */
export type Lines = AsyncIterable<string[]> | Iterable<string[]>;

const MAX_LINE_LENGTH = 100_000_000;

/** Cuts text into lines at LF, CRLF or CR. A line comes out as soon as its end has come in. */
export async function* splitLines(
  chunks: AsyncIterable<string> | Iterable<string>,
  file?: string,
): AsyncGenerator<string[]> {
  let pending = "";
  let afterReturn = false;
  let count = 0;
  for await (const whole of chunks) {
    if (whole === "") continue;
    const chunk: string = afterReturn && whole[0] === "\n" ? whole.slice(1) : whole;
    afterReturn = chunk.endsWith("\r");
    const lines = chunk.includes("\r") ? chunk.split(/\r\n?|\n/) : chunk.split("\n");
    lines[0] = pending + lines[0];
    if (lines[0].length > MAX_LINE_LENGTH) {
      throw new InputError(`a line is longer than the limit of ${MAX_LINE_LENGTH} characters`, {
        file,
        line: count + 1,
      });
    }
    pending = lines.pop() as string;
    count += lines.length;
    if (lines.length > 0) yield lines;
  }
  if (pending !== "") yield [pending];
}
