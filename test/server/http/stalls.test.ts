import { once } from "node:events";
import { connect } from "node:net";
import { expect, onTestFinished, test, vi } from "vitest";
import { load } from "../../../src/pipeline/load.ts";
import { serve } from "../../../src/server/server.ts";
import { post, started, TEXT, untilRequests } from "../client.ts";

const model = await load("small", { threads: 1 });
const url = await started(model, { queue: 6, maxBody: 1 });
const LARGE = { text: " ".repeat(990_000) };

/** A client that declares a body of this length, sends only `body`, and reads nothing. */
function upload(to: string, length: number, body: string, path = "/segment") {
  const socket = connect(Number(new URL(to).port), "127.0.0.1").on("error", () => {});
  socket.write(`POST ${path} HTTP/1.1\r\nHost: localhost\r\nContent-Length: ${length}\r\n\r\n${body}`);
  onTestFinished(() => void socket.destroy());
  return socket;
}

/** Stops the clock by which uploads lag. The result moves it on by a minute. */
function stopClock(): () => void {
  const now = performance.now();
  const clock = vi.spyOn(performance, "now").mockReturnValue(now);
  onTestFinished(() => clock.mockRestore());
  return () => clock.mockReturnValue(now + 60_000);
}

const status = async (body: object) => (await post(`${url}/segment`, body)).status;

test("a length that is only declared takes no room", async () => {
  await untilRequests(url, 0);
  stopClock();
  for (let n = 0; n < 4; n++) upload(url, 1e6, "{");
  await untilRequests(url, 4);
  expect(await status(LARGE)).toBe(200);
  await untilRequests(url, 4);
});

test("books that fill the room keep no short text out, and give way to another once they lag", async () => {
  await untilRequests(url, 0);
  const later = stopClock();
  for (let n = 0; n < 4; n++) upload(url, 1e6, " ".repeat(999_999));
  await untilRequests(url, 4);
  // This request is refused by its declared length, and would itself take no room from those still arriving.
  await vi.waitFor(
    async () => {
      const probe = upload(url, 1e6, "");
      const answer = once(probe, "data", { signal: AbortSignal.timeout(500) }).finally(() => probe.destroy());
      expect(String(await answer)).toMatch(/^HTTP\/1.1 503/);
    },
    { timeout: 30_000 },
  );
  expect(await status({ text: TEXT })).toBe(200);
  later();
  expect(await status(LARGE)).toBe(200);
  await untilRequests(url, 3);
});

test("uploads that fill the queue give way once they lag", async () => {
  await untilRequests(url, 0);
  const later = stopClock();
  for (let n = 0; n < 6; n++) upload(url, 100, "{");
  await untilRequests(url, 6);
  expect(await status({ text: TEXT })).toBe(503);
  later();
  expect(await status({ text: TEXT })).toBe(200);
  await untilRequests(url, 5);
});

test("a server stops although one upload has stalled, one trickles, and one answer is not read", async () => {
  const server = await serve(model, { port: 0, maxBody: 32 }, 1);
  upload(server.url, 100, "{");
  const trickling = upload(server.url, 1e6, "{");
  const drops = setInterval(() => trickling.write(" "), 200);
  onTestFinished(() => clearInterval(drops));
  // The answer repeats the text, and is more than a connection buffers.
  const body = JSON.stringify({ text: `${" ".repeat(12e6)}Hello.` });
  await once(upload(server.url, body.length, body, "/parse"), "readable");
  await untilRequests(server.url, 3);
  await expect(server.close()).resolves.toBeUndefined();
});
