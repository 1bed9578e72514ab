/** Keeps other sites' pages from using the server through a visitor's browser. */
import { isIP } from "node:net";
import type { MiddlewareHandler } from "hono";
import { HTTPException } from "hono/http-exception";

/**
 * Against DNS rebinding, in which a site points its own name at this machine and so becomes the same origin.
 * Addresses and `localhost` cannot be pointed anywhere.
 */
export function knownHosts(names: string[]): MiddlewareHandler {
  const known = new Set(["localhost", ...names.map((name) => name.toLowerCase())]);
  return (context, next) => {
    const { hostname } = new URL(context.req.url);
    if (known.has(hostname) || isIP(hostname.replace(/^\[|\]$/g, ""))) return next();
    throw new HTTPException(403, { message: `the host name ${hostname} is not allowed: see --allow-host` });
  };
}

/** CORS only hides the answer from a cross-site form or image. This refuses the work. */
export function knownOrigins(origins: string[]): MiddlewareHandler {
  return ({ req }, next) => {
    const [origin, site] = [req.header("origin"), req.header("sec-fetch-site")];
    // Browsers leave Sec-Fetch-Site out over plain HTTP to another machine, and other clients send neither header.
    const isOwn = site
      ? site === "same-origin" || site === "none"
      : origin === undefined || (URL.canParse(origin) && new URL(origin).host === req.header("host"));
    if (isOwn || origins.includes("*") || origins.includes(origin as string)) return next();
    throw new HTTPException(403, { message: "requests from other origins are not allowed: see --allow-origin" });
  };
}
