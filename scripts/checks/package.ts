/**
 * Checks the package as users get it: what the tarball holds, publint and attw, and installs into empty folders.
 *
 *     npm run test:package
 *
 * The download in onnxruntime-node's install script is sent to a proxy of ours that refuses, as a firewall would.
 */
import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, mkdirSync, mkdtempSync, rmSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { pathToFileURL } from "node:url";
import { copyTree, emptyProject, pack, ROOT, run } from "./packing.ts";

const TEXT = "The ferry left at dawn. Nobody waved.\n\nوصل القطار متأخرا.\n\n今天下雨了。\n";
const SENTENCES = ["The ferry left at dawn.", "Nobody waved.", "وصل القطار متأخرا.", "今天下雨了。"];

const USER_FILES = {
  "text.txt": TEXT,
  "require.cjs": `
    const assert = require("node:assert/strict");
    const { segment } = require("fasila");
    (async () => {
      const { parse, chunk, topics, ...imported } = await import("fasila");
      const text = ${JSON.stringify(TEXT)};
      assert.equal(imported.segment, segment);
      assert.deepEqual((await segment(text)).map(({ text }) => text), ${JSON.stringify(SENTENCES)});
      assert.deepEqual((await parse(text)).sentences.map(({ words }) => words.filter(({ head }) => head === 0).length), [1, 1, 1, 1]);
      assert.equal((await topics(text, { count: 2 })).length, 2);
      assert.equal((await chunk(text)).length, 1);
    })();`,
  "serve.mjs": `
    import assert from "node:assert/strict";
    import { spawn } from "node:child_process";
    import { createInterface } from "node:readline";
    const server = spawn("node_modules/.bin/fasila", ["serve", "--port", "0"]);
    process.on("exit", () => server.kill());
    let url;
    for await (const line of createInterface(server.stderr)) if ((url = /http:.*/.exec(line)?.[0])) break;
    for (const path of ["/", "/web/page.css", "/web/page.js"]) assert.equal((await fetch(url + path)).status, 200);
    assert.equal((await fetch(url + "/topics", { method: "POST", body: '{"text":"One. Two."}' })).status, 200);
    process.exit();`,
  ...Object.fromEntries(
    ["types.mts", "types.cts"].map((name) => [
      name,
      `import { segment, type Segment } from "fasila";
      export const found: Promise<Segment[]> = segment("", { newlines: "split" });
      // @ts-expect-error
      segment("", { newlines: "sometimes" });`,
    ]),
  ),
};

function checkContents(copy: string, files: string[]): void {
  const isBuilt = (path: string): boolean =>
    /^dist\/.*\.(c?js|d\.c?ts)$/.test(path) &&
    existsSync(join(copy, path.replace("dist", "src").replace(/\.(?:d\.)?(c?)[jt]s$/, ".$1ts")));
  const others = [
    /^(package\.json|README\.md|LICENSE|src\/web\/(index\.html|page\.css)|treebanks\/.*)$/,
    /^parser-models\/((small|medium|base|topics)\/)?[\w-]+\.(json|onnx|bin|md)$/,
    /^scripts\/(trainer|topics|peers)\/(\w+\.py|pyproject\.toml|uv\.lock)$/,
  ];
  assert.deepEqual(
    files.filter((path) => !isBuilt(path) && !others.some((pattern) => pattern.test(path))),
    [],
  );
  const needed = [
    "dist/browser.js",
    "parser-models/medium/encoder.bin",
    "scripts/trainer/main.py",
    "scripts/trainer/uv.lock",
  ];
  assert.deepEqual(
    needed.filter((path) => !files.includes(path)),
    [],
  );
}

let downloads = 0;
const firewall = createServer().on("connect", (_, socket) => {
  downloads++;
  socket.destroy();
});
await once(firewall.listen(0, "127.0.0.1").unref(), "listening");
const blocked = { GLOBAL_AGENT_HTTP_PROXY: `http://127.0.0.1:${(firewall.address() as AddressInfo).port}` };
const scratch = mkdtempSync(join(tmpdir(), "fasila-package-"));

async function checkInstall(name: string, install: string[]): Promise<void> {
  const project = emptyProject(join(scratch, "project"), USER_FILES);
  downloads = 0;
  await run(project, [...install, "--prefer-offline"], blocked);
  const isNative = !install.includes("--omit=optional");

  const { stdout, stderr } = await run(project, ["node_modules/.bin/fasila", "segment", "text.txt"]);
  assert.deepEqual(stdout.split("\n").filter(Boolean), SENTENCES);
  assert.match(stderr, isNative ? /^$/ : /^fasila: .*WebAssembly.*\n$/);
  await run(project, ["node", "require.cjs"]);
  await run(project, ["node", "serve.mjs"]);
  const flags = ["--noEmit", "--strict", "--skipLibCheck", "--module", "node16"];
  await run(project, [join(ROOT, "node_modules/.bin/tsc"), ...flags, "types.mts", "types.cts"]);
  console.log(`${name}: runs on ${isNative ? "the native runtime" : "WebAssembly"}; downloads refused: ${downloads}`);
  rmSync(project, { recursive: true });
}

try {
  const copy = await copyTree(scratch);
  const git = ["git", "-c", "user.name=check", "-c", "user.email=check@localhost", "-c", "core.compression=0"];
  for (const step of [["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Check"]])
    await run(copy, [...git, ...step]);
  for (const stray of ["dist/stale.js", "parser-models/small/checkpoint/plan.json"]) {
    mkdirSync(dirname(join(copy, stray)), { recursive: true });
    writeFileSync(join(copy, stray), "");
  }

  const { tarball, files } = await pack(copy);
  checkContents(copy, files);
  await run(ROOT, ["node_modules/.bin/publint", "--strict", tarball]);
  await run(ROOT, ["node_modules/.bin/attw", tarball]);
  console.log(`tarball: ${files.length} files, ${(statSync(tarball).size / 1e6).toFixed(1)} MB; publint and attw pass`);

  const tools = emptyProject(join(scratch, "tools"));
  await run(tools, ["npm", "install", "--prefer-offline", "npm@10"]);
  await checkInstall("tarball", ["npm", "install", tarball]);
  await checkInstall("git URL", ["npm", "install", `git+${pathToFileURL(copy)}`]);
  await checkInstall("tarball by npm 10", [join(tools, "node_modules/.bin/npm"), "install", tarball]);
  await checkInstall("tarball without optional packages", ["npm", "install", "--omit=optional", tarball]);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
