/** Time limits on clients that stall. The server's own work has none. */
import { once } from "node:events";
import type { Server, ServerResponse } from "node:http";

/** A client that sends nothing of its request, or reads nothing of its answer, for this long is disconnected. */
const STALLED_MS = 60_000;
/** Once the server is stopping, that wait is this short, and so is the time left for all the rest of an upload. */
const STOPPING_MS = 5000;

/** Disconnects clients that stall. The result stops the server, and waits for the requests that have begun. */
export function watchConnections(server: Server): () => Promise<void> {
  const open = new Set<ServerResponse>();
  const drain = (): void => {
    // Node would wait for connections that a browser has opened ahead and never used.
    if (!server.listening && open.size === 0) server.closeAllConnections();
  };
  const hurry = (response: ServerResponse): void => {
    response.shouldKeepAlive = false;
    response.setTimeout(STOPPING_MS);
    // Node's own limit on the time for a request is no longer checked once the server is closed.
    setTimeout(() => response.req.complete || response.req.socket.destroy(), STOPPING_MS).unref();
  };

  server.on("request", (request, response) => {
    const { socket } = request;
    const end = (): void => {
      socket.off("close", end);
      open.delete(response);
      drain();
    };
    open.add(response.once("close", end));
    socket.once("close", end);
    response.setTimeout(STALLED_MS, () => (!request.complete || response.writableLength > 0) && socket.destroy());
    if (!server.listening) hurry(response);
  });

  return async () => {
    const closed = once(server.close(), "close");
    open.forEach(hurry);
    drain();
    await closed;
  };
}
