import { spawn } from "node:child_process";
import { once } from "node:events";
import { request } from "node:http";
import { connect } from "node:net";
import { text as readAll } from "node:stream/consumers";
import { Piscina } from "piscina";
import { describe, expect, it, onTestFinished, vi } from "vitest";
import { load } from "../../src/pipeline/load.ts";
import { book, halfSent, post, replyTo, started, TEXT, untilRequests } from "./client.ts";

const model = await load("small", { threads: 1 });
const url = await started(model);
const narrow = await started(model, { queue: 7, maxBody: 1 });

describe("the queue", () => {
  it("answers 503 when it is full, and still reports its health", async () => {
    // With the clock stopped, no upload lags and gives way.
    const clock = vi.spyOn(performance, "now").mockReturnValue(performance.now());
    onTestFinished(() => clock.mockRestore());
    const held = Array.from({ length: 7 }, () => halfSent(`${narrow}/segment`, { text: TEXT }));
    await untilRequests(narrow, 7);
    const { status, headers } = await post(`${narrow}/segment`, { text: TEXT });
    expect([status, headers.get("retry-after")]).toEqual([503, "1"]);
    for (const { finish } of held) expect((await finish()).status).toBe(200);
    await untilRequests(narrow, 0);
  });

  it("answers 413 to an oversized body, with or without a stated length", async () => {
    expect((await post(`${narrow}/parse`, { text: book(2e6) })).status).toBe(413);
    const chunked = request(`${narrow}/process`, { method: "POST" });
    chunked.write(book(2e6));
    expect((await replyTo(chunked.end())).status).toBe(413);
  });

  it("gets the 413 through to a client that sends all before it reads", async () => {
    const socket = connect(Number(new URL(narrow).port), "127.0.0.1");
    socket.write("POST /process HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\nContent-Length: 30000000\r\n\r\n");
    expect(await new Promise((resolve) => socket.write(Buffer.alloc(3e7), resolve))).toBeFalsy();
    expect(await readAll(socket)).toMatch(/^HTTP\/1.1 413 .*larger than 1 MB/s);
  });
});

describe.each(["/parse", "/topics", "/chunk"])("%s", (path) => {
  it("lets a short request pass a book, which costs nothing once its client has left", async () => {
    const submit = vi.spyOn(model, "submit");
    onTestFinished(() => submit.mockRestore());
    const leaving = new AbortController();
    post(url + path, { text: book(3e6) }, { signal: leaving.signal }).catch(() => {});
    await vi.waitFor(() => expect(submit).toHaveBeenCalled(), { timeout: 30_000 });
    expect((await post(`${url}/parse`, { text: TEXT })).status).toBe(200);
    await untilRequests(url, 1);
    leaving.abort();
    await untilRequests(url, 0);
    // Jobs take turns, so any of the book's that were left would run among this call's.
    await model.segment(book(5000));
    const run = vi.spyOn(model.runner, "run");
    onTestFinished(() => run.mockRestore());
    await model.segment("One job.");
    expect(run.mock.calls.flatMap(([jobs]) => jobs)).toHaveLength(1);
  });

  it("fails if its worker crashes, logs none of its text, and leaves the server working", async () => {
    const log = vi.spyOn(console, "error").mockImplementation(() => {});
    onTestFinished(() => log.mockRestore());
    await post(url + path, { text: TEXT });
    // The threads die as the task reaches them. To stop one inside ONNX Runtime would abort the whole process.
    const { run } = Piscina.prototype;
    const crash = vi.spyOn(Piscina.prototype, "run").mockImplementationOnce(function (this: Piscina, ...given) {
      for (const thread of this.threads) thread.terminate();
      return run.apply(this, given);
    });
    onTestFinished(() => crash.mockRestore());
    expect((await post(url + path, { text: TEXT })).status).toBe(500);
    expect(log.mock.calls.join()).toContain(`${path} failed`);
    expect(log.mock.calls.join()).not.toContain("ferry");
    expect((await post(url + path, { text: TEXT })).status).toBe(200);
  });
});

describe("fasila serve", () => {
  it("listens on loopback, logs no text, and on SIGTERM finishes what has begun", async () => {
    const child = spawn(process.execPath, ["dist/cli/main.js", "serve", "--model", "small", "--port", "0"]);
    onTestFinished(() => void child.kill("SIGKILL"));
    let log = "";
    for (const output of [child.stdout, child.stderr]) output.on("data", (bytes) => (log += bytes));
    const logged = (pattern: RegExp) => vi.waitUntil(() => pattern.exec(log), { timeout: 60_000 });
    const [own, port] = await logged(/http:\/\/127\.0\.0\.1:(\d+)/);
    await fetch(`${own}/process?data=secret&parser`);
    await post(`${own}/chunk`, { text: "secret" });
    const unused = connect(Number(port), "127.0.0.1");
    const running = halfSent(`${own}/parse`, { text: book(3000) });
    await untilRequests(own, 1);

    const exit = once(child, "close");
    child.kill("SIGTERM");
    await logged(/stopping/);
    await vi.waitFor(() => expect(fetch(`${own}/health`)).rejects.toThrow());
    expect(JSON.parse((await running.finish()).body)).toEqual(await model.parse(book(3000)));
    expect(await exit).toEqual([0, null]);
    expect(log).not.toMatch(/secret|ferry/);
    unused.destroy();
  });
});
