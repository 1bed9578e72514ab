import fc from "fast-check";
import { anyText } from "../text/arbitraries.ts";

const MARKS = `\n# |\n\n|\r\n|\n- |\n> |\n1. |\n\`\`\`\n|\n---\n|\n    |**|*|\`|[|]|](a.b)|![|\\|&amp;|&#128512;|&fjlig;|<p>|</p>|<b>|</b>|<br>|<h2>|</h2>|<pre>|</pre>|<table><tr>|<td>|<script>|</script>|<sup>|</sup>|<a href="x">|</a>|<!--|-->|\f|\n\n7\n\f|foot-\n|.[2] |《|》|\n• | . . . . 4\n|It rains. `;

/** Any text, with bits of every markup in it. */
export const markedUp = fc
  .array(
    fc.oneof(
      { arbitrary: fc.constantFrom(...MARKS.split("|"), "\n|a|b|\n|-|-|\n", "|", "word"), weight: 3 },
      anyText(5),
    ),
    {
      maxLength: 30,
      size: "max",
    },
  )
  .map((parts) => parts.join(""));
