/** The page's files. Its scripts are the package's own modules, as they are built. */
import { readFile } from "node:fs/promises";
import { Hono } from "hono";

const ROOT = new URL("../../", import.meta.url);

const file = (path: string, type: string): Promise<Response | undefined> =>
  readFile(new URL(path, ROOT), "utf8").then(
    (text) =>
      new Response(text, { headers: { "content-type": `${type}; charset=utf-8`, "cache-control": "no-cache" } }),
    () => undefined,
  );

export const page = new Hono()
  .get("/", async (context) => (await file("src/web/index.html", "text/html")) ?? context.notFound())
  .get("/web/page.css", async (context) => (await file("src/web/page.css", "text/css")) ?? context.notFound())
  .get("/:path{.+\\.js}", async (context) => {
    const { path } = context.req;
    const isModule = /^\/(errors|(web|text|tree|document|prose|formats)(\/[a-z-]+)+)\.js$/.test(path);
    return (isModule && (await file(`dist${path}`, "text/javascript"))) || context.notFound();
  });
