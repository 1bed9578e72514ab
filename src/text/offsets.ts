/** Counts code points along a text that is given in consecutive parts. */
export class CodePoints {
  private units = 0;
  private points = 0;

  /** Takes the next part, and returns a function from UTF-16 offsets within it to code-point offsets. */
  next(part: string): (offset: number) => number {
    const { units, points } = this;
    const pairs = Array.from(part.matchAll(/[\ud800-\udbff][\udc00-\udfff]/g), ({ index }) => units + index);
    this.units += part.length;
    this.points += part.length - pairs.length;
    let before = 0;
    return (offset) => {
      while (pairs[before] < offset) before++;
      while (pairs[before - 1] >= offset) before--;
      return points + offset - units - before;
    };
  }
}
