/** The bounded queue. A request holds its slot from its first byte until its answer has left. */
import { setMaxListeners } from "node:events";
import type { HttpBindings } from "@hono/node-server";
import type { MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";
import type { ServeSettings } from "../options.ts";

export interface Admitted {
  Bindings: HttpBindings;
  /** `signal` is aborted once the client has left. */
  Variables: { body: Buffer; signal: AbortSignal };
}

/** All bodies together may take this many times the largest size. The first `SHORT` bytes of each are free, so large uploads never block short ones. */
const LARGEST_AT_ONCE = 4;
const SHORT = 65_536;
/** An upload lags once it has taken this long, and a second more for each megabyte sent. It then gives way to others. */
const LAG_MS = 5000;
const BYTES_PER_MS = 1000;

const LEFT = new Error("the client has left");
const busy = (): HTTPException => new HTTPException(503, { message: "the server is busy: try again shortly" });

interface QueueSlot {
  /** The room that its body takes. Only bytes that have arrived count, as anyone can declare a length. */
  held: number;
  lags(): boolean;
  disconnect(): void;
}

export class Admission {
  private readonly slots = new Set<QueueSlot>();
  private bytes = 0;

  constructor(private readonly limits: Pick<ServeSettings, "queue" | "maxBody">) {}

  get requests(): number {
    return this.slots.size;
  }

  /** Disconnects lagging uploads, oldest first, until `fits`. If that is not enough, the server is busy. */
  private makeRoom(fits: () => boolean, mayGo: (slot: QueueSlot) => boolean): void {
    for (const slot of this.slots) {
      if (fits()) return;
      if (mayGo(slot) && slot.lags()) slot.disconnect();
    }
    if (!fits()) throw busy();
  }

  private hold(slot: QueueSlot, bytes: number): void {
    this.bytes += bytes - slot.held;
    slot.held = bytes;
  }

  /** The room that a body of this size takes. Throws if it cannot have it. */
  private roomFor(slot: QueueSlot, size: number): number {
    const { maxBody } = this.limits;
    if (size > maxBody * 1e6) {
      throw new HTTPException(413, { message: `the request is larger than ${maxBody} MB: see --max-body` });
    }
    const room = Math.max(size - SHORT, 0);
    this.makeRoom(
      () => this.bytes - slot.held + room <= LARGEST_AT_ONCE * maxBody * 1e6,
      (other) => other !== slot && other.held > 0,
    );
    return room;
  }

  readonly admit: MiddlewareHandler<Admitted> = async (context, next) => {
    const { incoming, outgoing } = context.env;
    const { socket } = incoming;
    const began = performance.now();
    let size = 0;
    const slot: QueueSlot = {
      held: 0,
      lags: () => !incoming.complete && performance.now() - began > LAG_MS + size / BYTES_PER_MS,
      disconnect() {
        socket.destroy();
        release();
      },
    };
    this.roomFor(slot, Number(incoming.headers["content-length"] ?? 0));
    this.makeRoom(
      () => this.requests < this.limits.queue,
      () => true,
    );
    this.slots.add(slot);

    const leaving = new AbortController();
    setMaxListeners(0, leaving.signal);
    const release = (): void => {
      this.slots.delete(slot);
      this.hold(slot, 0);
      socket.off("close", release);
      leaving.abort(LEFT);
    };
    outgoing.once("close", release);
    // A pipelined request that waits its turn hears of a lost connection only from the socket.
    socket.once("close", release);
    context.set("signal", leaving.signal);

    const chunks: Buffer[] = [];
    try {
      for await (const chunk of incoming.iterator({ destroyOnReturn: false })) {
        leaving.signal.throwIfAborted();
        size += chunk.length;
        this.hold(slot, this.roomFor(slot, size));
        chunks.push(chunk);
      }
    } catch (error) {
      // A refused upload frees its room at once. Otherwise uploads that arrive together would all be refused.
      this.hold(slot, 0);
      throw error;
    }
    context.set("body", Buffer.concat(chunks));
    await next();
  };
}
