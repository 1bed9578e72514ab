import { once } from "node:events";
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test, vi } from "vitest";
import { locateFile } from "../../../src/model/folder/hub.ts";

type Answer = (response: ServerResponse) => unknown;
const PAGE = "\n<!DOCTYPE html><title>Sign in</title>";
const sends =
  (body: string, status = 200, headers = {}): Answer =>
  (response) =>
    response.writeHead(status, headers).end(body);
const fetched = async (name = "owner/name") => readFileSync(await locateFile(name, ["model.json"]), "utf8");

async function listening(server: ReturnType<typeof createServer>) {
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
}

/** A hub that gives these answers in turn, and then repeats the last, and an empty home folder. */
async function hub(...answers: Answer[]) {
  const requests: IncomingMessage[] = [];
  const server = createServer((request, response) => {
    answers[Math.min(requests.push(request), answers.length) - 1](response);
  });
  const home = mkdtempSync(join(tmpdir(), "fasila-hub-"));
  for (const name of Object.keys(process.env)) if (/^HF_|_proxy$/i.test(name)) vi.stubEnv(name, undefined);
  for (const name of ["HOME", "USERPROFILE"]) vi.stubEnv(name, home);
  vi.stubEnv("HF_ENDPOINT", `${await listening(server)}/`);
  onTestFinished(() => {
    vi.unstubAllEnvs();
    rmSync(home, { recursive: true });
  });
  return { server, requests, home };
}

test.each([
  ["by its content", sends(PAGE)],
  ["by its type", sends("Sign in", 200, { "content-type": "text/html; charset=utf-8" })],
])("a sign-in page is known %s, and is not kept", async (_, page) => {
  const { home } = await hub(page, sends("{}"));
  await expect(fetched()).rejects.toThrow(/^owner\/name: .*a web page came in its place/);
  expect(readdirSync(home)).toEqual([]);
  expect(await fetched()).toBe("{}");
});

test("a sign-in page that is already in the cache is replaced", async () => {
  const folder = join((await hub(sends("{}"))).home, ".cache/fasila/hub/owner/name");
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, "model.json"), PAGE);
  expect(await fetched()).toBe("{}");
});

test("with HF_HUB_OFFLINE, only the cache is read", async () => {
  const { requests } = await hub(sends("{}"));
  await fetched();
  vi.stubEnv("HF_HUB_OFFLINE", "1");
  expect(await fetched()).toBe("{}");
  await expect(fetched("owner/other")).rejects.toThrow(/HF_HUB_OFFLINE is set/);
  expect(requests).toHaveLength(1);
});

test("each revision has its own address and its own copy", async () => {
  const { requests } = await hub(sends("1"), sends("2"), sends("", 404, { "x-error-code": "RevisionNotFound" }));
  expect([await fetched(), await fetched("owner/name@refs/pr/7"), await fetched("owner/name@main")]).toEqual([
    "1",
    "2",
    "1",
  ]);
  expect(requests.map(({ url }) => url)).toEqual([
    "/owner/name/resolve/main/model.json",
    "/owner/name/resolve/refs%2Fpr%2F7/model.json",
  ]);
  await expect(fetched("owner/name@v9")).rejects.toThrow(/no such revision/);
});

test("401 names HF_TOKEN, and is not tried again", async () => {
  const { requests } = await hub(sends("", 401));
  await expect(fetched()).rejects.toThrow(/private or gated and it needs HF_TOKEN/);
  vi.stubEnv("HF_TOKEN", "hf_mock");
  await expect(fetched()).rejects.toThrow(/HF_TOKEN gives no access/);
  expect(requests.map(({ headers }) => headers.authorization)).toEqual([undefined, "Bearer hf_mock"]);
});

test("429 and a download that breaks off are tried again", async () => {
  const breaks: Answer = (response) =>
    response.writeHead(200, { "content-length": 9 }).write("{", () => response.destroy());
  await hub(sends("", 429, { "retry-after": "0" }), breaks, sends("{}"));
  expect(await fetched()).toBe("{}");
});

test("429 with a long wait is reported at once", async () => {
  await hub(sends("", 429, { "retry-after": "3600" }));
  await expect(fetched()).rejects.toThrow(/too many requests/);
});

test("requests go through the environment's proxy, unless NO_PROXY names the host", async () => {
  const { server } = await hub(sends("{}"));
  let tunnels = 0;
  const proxy = createServer().on("connect", (_, socket) => {
    tunnels++;
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    server.emit("connection", socket);
  });
  vi.stubEnv("HTTP_PROXY", await listening(proxy));
  expect([await fetched(), tunnels]).toEqual(["{}", 1]);
  vi.stubEnv("NO_PROXY", "127.0.0.1");
  expect([await fetched("owner/other"), tunnels]).toEqual(["{}", 1]);
});
