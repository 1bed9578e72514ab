/** The server's routes, and what stands before them. */
import { Hono } from "hono";
import { cors } from "hono/cors";
import { HTTPException } from "hono/http-exception";
import { secureHeaders } from "hono/secure-headers";
import type { Pipeline } from "../pipeline/pipeline.ts";
import { apiOperations } from "./api.ts";
import { Admission, type Admitted } from "./http/admission.ts";
import { answer, refuse } from "./http/answers.ts";
import { knownHosts, knownOrigins } from "./http/guards.ts";
import { describeApi } from "./openapi.ts";
import type { ServeSettings } from "./options.ts";
import { page } from "./page.ts";
import type { Health } from "./schemas.ts";
import type { TopicPool } from "./topic-pool.ts";
import { listModels, processOperation } from "./udpipe/routes.ts";

export interface Served extends Pick<Health, "parses" | "punctuates" | "threshold"> {
  name: string;
  model: Pipeline;
  topics: TopicPool;
}

const PAGE_POLICY = {
  contentSecurityPolicy: { defaultSrc: ["'self'"], imgSrc: ["data:"], baseUri: ["'none'"], formAction: ["'none'"] },
  strictTransportSecurity: false,
};

/** On an address that other machines reach, their names for it are unknown, so any is taken unless some are listed. */
export function createApp(served: Served, settings: ServeSettings, isLoopback: boolean): Hono<Admitted> {
  const { name, model, topics, parses, punctuates, threshold } = served;
  const origins = settings.allowOrigin?.split(",") ?? [];
  const admission = new Admission(settings);
  const app = new Hono<Admitted>();

  if (isLoopback || settings.allowHost) app.use(knownHosts(settings.allowHost?.split(",") ?? []));
  if (origins.length > 0) app.use(cors({ origin: origins.includes("*") ? "*" : origins, maxAge: 600 }));

  const operations = { ...apiOperations(model, topics), process: processOperation(model, name) };
  for (const [path, operation] of Object.entries(operations)) {
    const methods = path === "process" ? ["GET", "POST"] : ["POST"];
    app.on(methods, `/${path}`, knownOrigins(origins), admission.admit, (context) =>
      answer(context, operation(context)),
    );
    app.all(`/${path}`, (context) => {
      context.header("allow", methods.join(", "));
      throw new HTTPException(405, { message: `expected ${methods.join(" or ")}` });
    });
  }
  app.on(["GET", "POST"], "/models", (context) => context.json(listModels(name, parses)));
  const { maxBody } = settings;
  app.get("/health", (context) =>
    context.json<Health>({
      status: "ok",
      model: name,
      parses,
      punctuates,
      threshold,
      maxBody,
      requests: admission.requests,
    }),
  );
  app.get("/openapi.json", (context) => context.json(describeApi()));
  app.use(secureHeaders(PAGE_POLICY)).route("/", page);

  app.notFound(() => {
    throw new HTTPException(404, { message: "no such path: /openapi.json lists them" });
  });
  return app.onError(refuse);
}
