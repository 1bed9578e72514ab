import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { getRequestListener } from "@hono/node-server";
import { measureOf } from "../chunks/chunk.ts";
import { defaultThreshold } from "../model/arcs/settings.ts";
import { checkOptions } from "../options.ts";
import type { Model } from "../pipeline/model.ts";
import type { Pipeline } from "../pipeline/pipeline.ts";
import { createApp, type Served } from "./app.ts";
import { watchConnections } from "./http/connections.ts";
import { type ServeOptions, serveOptions } from "./options.ts";
import { TopicPool } from "./topic-pool.ts";

export interface Running {
  url: string;
  /** Takes no more connections, and waits for the requests that have begun, unless their clients stall. */
  close(): Promise<void>;
}

/** UDPipe's clients may send their text in the URL. */
const LONGEST_HEAD = 262_144;

function factsOf({ spec }: Pipeline): Omit<Served, "model" | "topics"> {
  const { manifest, cascade } = spec;
  const name = cascade ? "default" : manifest.name;
  return { name, parses: manifest.parses, punctuates: manifest.punctuates === true, threshold: defaultThreshold(spec) };
}

export async function serve(model: Model, options: ServeOptions = {}): Promise<Running> {
  const settings = checkOptions(serveOptions, options as object);
  // A tokenizer that cannot be read is reported now, rather than to the first client.
  await measureOf({ tokenizer: settings.tokenizer });
  const server = createServer({ maxHeaderSize: LONGEST_HEAD }).listen(settings.port, settings.host);
  await once(server, "listening");
  const { address, family, port } = server.address() as AddressInfo;
  const pipeline = model as Pipeline;
  pipeline.runner.reserve?.();
  const topics = new TopicPool(pipeline, settings.tokenizer);
  const isLoopback = /^(::ffff:)?127\.|^::1$/.test(address);
  const app = createApp({ model: pipeline, topics, ...factsOf(pipeline) }, settings, isLoopback);

  const stop = watchConnections(server);
  server.on("request", getRequestListener(app.fetch));

  return {
    url: `http://${family === "IPv6" ? `[${address}]` : address}:${port}`,
    close: stop,
  };
}
