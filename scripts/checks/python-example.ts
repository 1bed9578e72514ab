/** Runs the Python example of docs/server.md against a server, and checks that it prints its comments. */
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { promisify } from "node:util";
import { load } from "../../src/pipeline/load.ts";
import { serve } from "../../src/server/server.ts";

const code = /^```python\n(.*?)^```/ms.exec(readFileSync("docs/server.md", "utf8"))?.[1] ?? assert.fail("no example");
const server = await serve(await load(undefined, { threads: 1 }), { port: 0 });
try {
  const program = code.replace("http://127.0.0.1:8001", server.url);
  const env = { ...process.env, PYTHONUTF8: "1", no_proxy: "127.0.0.1" };
  const { stdout } = await promisify(execFile)("python3", ["-c", program], { env });
  assert.equal(stdout, Array.from(code.matchAll(/^# (.*\n)/gm), ([, line]) => line).join(""));
  console.log("The Python example prints what it shows.");
} finally {
  await server.close();
}
