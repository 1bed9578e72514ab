/** The OpenAPI description, made from the schemas that check the requests. */
import { createRequire } from "node:module";
import * as z from "zod";
import { LINES_TYPE } from "./http/answers.ts";
import { failure, health, OPERATIONS } from "./schemas.ts";
import { processFields } from "./udpipe/fields.ts";

const FAULTS = {
  400: "The request is wrong, or has an option that is not supported",
  403: "The origin or the host name is not allowed",
  413: "The body is too large",
  500: "The server failed, as when a worker crashes",
  503: "The queue is full",
};

const JSON_TYPE = "application/json";
const processed = z.object({ model: z.string(), acknowledgements: z.array(z.string()), result: z.string() });
const models = z.object({ models: z.record(z.string(), z.array(z.string())), default_model: z.string() });

function jsonSchema(schema: z.ZodType): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...described } = z.toJSONSchema(schema, { io: "input" });
  return described;
}

const content = (schema: z.ZodType, ...types: string[]) => ({
  content: Object.fromEntries(types.map((type) => [type, { schema: jsonSchema(schema) }])),
});

const success = (schema: z.ZodType) => ({ 200: { description: "The result", ...content(schema, JSON_TYPE) } });

const faults = (schema: z.ZodType, type: string) =>
  Object.fromEntries(
    Object.entries(FAULTS).map(([status, description]) => [status, { description, ...content(schema, type) }]),
  );

export function describeApi(): object {
  const { version, description } = createRequire(import.meta.url)("../../package.json");
  const own = Object.entries(OPERATIONS).map(([operationId, { summary, request, answer }]) => {
    const requestBody = { required: true, ...content(request, JSON_TYPE) };
    const found = success(z.union([answer, z.object({ results: z.array(answer) }).describe("for texts")]));
    const lines = z.string().describe("each item of the list on a line, as it is found; for texts, each result");
    Object.assign(found[200].content, content(lines, LINES_TYPE).content);
    const responses = { ...found, ...faults(failure, JSON_TYPE) };
    return [`/${operationId}`, { post: { operationId, summary, requestBody, responses } }];
  });
  const processing = {
    summary: "Tokenise, tag and parse, as UDPipe does",
    responses: { ...success(processed), ...faults(z.string(), "text/plain") },
  };
  const { properties = {}, required = [] } = jsonSchema(processFields);
  const parameters = Object.entries(properties).map(([name, schema]) => ({
    name,
    in: "query",
    required: required.includes(name),
    schema,
  }));
  const form = content(processFields, "application/x-www-form-urlencoded", "multipart/form-data");
  return {
    openapi: "3.1.0",
    info: { title: "fasila", version, description },
    paths: {
      ...Object.fromEntries(own),
      "/health": { get: { operationId: "health", summary: "The server's state", responses: success(health) } },
      "/models": {
        get: { operationId: "models", summary: "The model, as UDPipe lists it", responses: success(models) },
      },
      "/process": {
        get: { operationId: "processQuery", ...processing, parameters },
        post: { operationId: "process", ...processing, requestBody: { required: true, ...form } },
      },
    },
  };
}
