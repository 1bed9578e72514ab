/** What a model does to the program that hosts it. */
import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, it, onTestFinished } from "vitest";
import { chunk, load, topics } from "../../../src/index.ts";

const PRELUDE = `
  import { Worker, parentPort } from "node:worker_threads";
  import * as fasila from "${pathToFileURL("dist/index.js")}";
  const TEXT = "The ferry left at dawn. Nobody waved. Bread is dear now. ";`;
const inWorker = (code: string) =>
  `const worker = new Worker(new URL(${JSON.stringify(`data:text/javascript,${encodeURIComponent(PRELUDE + code)}`)}));`;

/** Runs Node with an empty home folder, and none of the variables by which the runtime knows that it is under test. */
function node(args: string[], input?: string) {
  const home = mkdtempSync(join(tmpdir(), "fasila-home-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  const env = { HOME: home, USERPROFILE: home };
  const { status, stdout, stderr } = spawnSync(process.execPath, args, {
    env,
    input,
    encoding: "utf8",
    timeout: 110_000,
  });
  return { status, stdout, stderr, home: readdirSync(home) };
}
const program = (code: string) => node(["--expose-gc", "--input-type=module", "-e", PRELUDE + code]);

describe("the home folder stays empty", () => {
  const USE = "console.log((await fasila.chunk(TEXT, { size: 30 })).length, (await fasila.topics(TEXT)).length);";

  it.each([
    ["in the library", USE],
    ["in a caller's Worker, which then ends by itself", inWorker(USE)],
    ["where process.env is a copy, as under Jest", `process.env = { ...process.env }; ${USE}`],
  ])("%s", (_, code) => {
    expect(program(code)).toEqual({ status: 0, stdout: "3 1\n", stderr: "", home: [] });
  });

  it("in the command", () => {
    expect(node(["dist/cli/main.js", "segment", "--model", "small"], "It is late.")).toMatchObject({
      status: 0,
      home: [],
    });
  });
});

describe("a caller's Worker in the middle of inference", () => {
  const busy = (then: string) =>
    inWorker(`
      const model = await fasila.load("small", { threads: 2 });
      let count = 0;
      for await (const _ of model.streamTrees(TEXT.repeat(1e5))) if (++count === 300) ${then};`);

  it.each([
    ["is terminated", `${busy("parentPort.postMessage(0)")} worker.on("message", () => worker.terminate());`, 0],
    ["exits", busy("process.exit()"), 0],
    ["ends with the process", `${busy("parentPort.postMessage(0)")} worker.on("message", () => process.exit(7));`, 7],
  ])("%s, and nothing aborts", (_, code, status) => {
    expect(program(code)).toMatchObject({ status, stderr: "" });
  });
});

it("keeps an error's class, and closes, in a caller's Worker", () => {
  const code = `
    const model = await fasila.load("small");
    await fasila.topics(TEXT, { model, topicModel: "parser-models/small" }).catch((error) => console.log(error.name));
    await model.close();
    await model.segment(TEXT).catch((error) => console.log(error.message));`;
  expect(program(inWorker(code))).toMatchObject({ status: 0, stdout: "InputError\nthe model has been closed\n" });
});

describe("a model's threads", () => {
  const COUNT = `
    let threads = 0;
    process.on("worker", (worker) => { threads++; worker.on("exit", () => threads--); });`;

  it.each(["small", "base"])("are all that topics and chunks use with %s, and close() stops them", (name) => {
    const { stdout } = program(`${COUNT}
      const model = await fasila.load("${name}", { threads: 1 });
      await Promise.all([fasila.topics(TEXT, { model }), fasila.chunk(TEXT, { model, size: 30 })]);
      const native = Object.keys((await import("node:module")).default._cache).some((file) => /onnxruntime/.test(file));
      console.log(threads, native);
      await model.close();
      console.log(threads);`);
    expect(stdout).toBe("1 false\n0\n");
  });

  it("grow to their number under load", () => {
    const { stdout } = program(`${COUNT}
      await (await fasila.load("small", { threads: 3 })).segment(TEXT.repeat(2000));
      console.log(threads);`);
    expect(stdout).toBe("3\n");
  });

  it("stop when it is dropped, but not before its work is done", () => {
    const { stdout } = program(`${COUNT}
      const collecting = setInterval(gc, 20);
      const work = async () => (await fasila.load("small", { threads: 1 })).segment("It is late.\\n\\n".repeat(2000));
      console.log((await work()).length);
      while (threads > 0) await new Promise((resolve) => setTimeout(resolve, 20));
      clearInterval(collecting);
      console.log(threads);`);
    expect(stdout).toBe("2000\n0\n");
  });

  it("take no work once it is closed", async () => {
    const model = await load("small", { threads: 1 });
    await Promise.all([model.close(), model.close()]);
    for (const call of [model.segment("a"), topics("a", { model }), chunk("a", { model })].map((call) =>
      call.catch(String),
    ))
      expect(await call).toBe("InputError: the model has been closed");
  });
});
