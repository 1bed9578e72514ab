/** The bounded queue. A request holds its place from its first byte until its answer has left. */
import { setMaxListeners } from "node:events";
import type { HttpBindings } from "@hono/node-server";
import type { MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ServeSettings } from "./options.ts";

export interface Admitted {
  Bindings: HttpBindings;
  /** `signal` is aborted once the client has left. */
  Variables: { body: Buffer; signal: AbortSignal };
}

/** Bodies share room for this many of the largest size. The first `SHORT` bytes of each take none, so books never keep short texts out. */
const LARGEST_AT_ONCE = 4;
const SHORT = 65_536;
/** A client that reads nothing of its answer for this long loses its place. */
const STALLED_MS = 60_000;

const LEFT = new Error("the client has left");
const busy = (): HTTPException => new HTTPException(503, { message: "the server is busy: try again shortly" });

export class Admission {
  requests = 0;
  private bytes = 0;

  constructor(private readonly limits: Pick<ServeSettings, "queue" | "maxBody">) {}

  readonly admit: MiddlewareHandler<Admitted> = async (context, next) => {
    const { incoming, outgoing } = context.env;
    const { queue, maxBody } = this.limits;
    let held = 0;
    const hold = (size: number): void => {
      if (size > maxBody * 1e6) {
        throw new HTTPException(413, { message: `the request is larger than ${maxBody} MB: see --max-body` });
      }
      const more = Math.max(size - SHORT - held, 0);
      if (this.bytes + more > LARGEST_AT_ONCE * maxBody * 1e6) throw busy();
      this.bytes += more;
      held += more;
    };
    if (this.requests >= queue) throw busy();
    hold(Number(incoming.headers["content-length"] ?? 0));

    const leaving = new AbortController();
    setMaxListeners(0, leaving.signal);
    this.requests++;
    // A pipelined request that waits its turn hears of a lost connection only from the socket.
    const { socket } = incoming;
    const release = (): void => {
      if (leaving.signal.aborted) return;
      this.requests--;
      this.bytes -= held;
      socket.off("close", release);
      leaving.abort(LEFT);
    };
    outgoing.once("close", release);
    socket.once("close", release);
    outgoing.setTimeout(STALLED_MS, () => outgoing.writableLength > 0 && outgoing.destroy());
    context.set("signal", leaving.signal);

    const chunks: Buffer[] = [];
    let size = 0;
    for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
      leaving.signal.throwIfAborted();
      size += chunk.length;
      hold(size);
      chunks.push(chunk);
    }
    context.set("body", Buffer.concat(chunks));
    await next();
  };
}
