import { createRequire } from "node:module";
import { z } from "zod";
import { problem } from "../rooms/shapes/basics.ts";
import { COOKIES } from "./callers.ts";
import { STATUS } from "./replies.ts";
import { ROUTES, type Route } from "./routes.ts";

const SECURITY: Record<Route["role"], object[]> = {
  anyone: [],
  participant: [{ bearer: [] }, { seat: [] }],
  room: [{ bearer: [] }, { seat: [] }, { desk: [] }],
  facilitator: [{ bearer: [] }, { desk: [] }],
};

const WHO: Record<Route["role"], string> = {
  anyone: "Needs no sign-in.",
  participant: "For a participant in this room.",
  room: "For a participant in this room, or its facilitator.",
  facilitator: "For a facilitator. What is another's is missing, except to the operator.",
};

const AS = { name: "as", in: "query", description: "Picks the desk's cookie.", schema: { const: "facilitator" } };

export function openApi(origin: string): object {
  const schemas: Record<string, unknown> = {};

  /** Named schemas move to the document's components. */
  function schemaOf(schema: z.ZodType, io: "input" | "output"): Record<string, unknown> {
    const text = JSON.stringify(z.toJSONSchema(schema, { io }))
      .replaceAll('"#/$defs/', '"#/components/schemas/')
      .replace(/__schema\d+/g, "Json");
    const { $schema: _, $defs, ...rest } = JSON.parse(text);
    Object.assign(schemas, $defs);
    return rest;
  }
  const jsonOf = (schema: z.ZodType, io: "input" | "output"): object => ({
    "application/json": { schema: schemaOf(schema, io) },
  });

  function operationOf(name: string, { summary, role, query, body, reply }: Route): object {
    const inPath = Array.from(name.matchAll(/\{(\w+)\}/g), ([, one]) => one);
    const { properties = {}, required = [] } = (
      query ? schemaOf(query, "input") : {}
    ) as z.core.JSONSchema.ObjectSchema;
    const content =
      reply === "file" ? { "*/*": {} } : reply === "events" ? { "text/event-stream": {} } : jsonOf(reply, "output");
    const codes = Object.entries(STATUS).map(([code, status]) => [status, { $ref: `#/components/responses/${code}` }]);
    return {
      operationId: name.toLowerCase().replace(/\W+(\w?)/g, (_, letter: string) => letter.toUpperCase()),
      summary,
      description: WHO[role],
      security: SECURITY[role],
      parameters: [
        ...inPath.map((one) => ({ name: one, in: "path", required: true, schema: { type: "string" } })),
        ...Object.entries(properties).map(([one, schema]) => ({
          name: one,
          in: "query",
          required: required.includes(one),
          schema,
        })),
        ...(role === "room" ? [AS] : []),
      ],
      ...(body && { requestBody: { required: true, content: jsonOf(body, "input") } }),
      responses: { 200: { description: summary, content }, ...Object.fromEntries(codes) },
    };
  }

  const paths: Record<string, Record<string, object>> = {};
  for (const [name, route] of Object.entries<Route>(ROUTES)) {
    const [method = "", path = ""] = name.split(" ");
    paths[path] = { ...paths[path], [method.toLowerCase()]: operationOf(name, route) };
  }
  schemas.Problem = schemaOf(problem, "output");
  const content = { "application/json": { schema: { $ref: "#/components/schemas/Problem" } } };
  const { version } = createRequire(import.meta.url)("../../package.json") as { version: string };
  return {
    openapi: "3.1.0",
    info: { title: "Folkmoot", version },
    servers: [{ url: origin }],
    paths,
    components: {
      schemas,
      responses: Object.fromEntries(
        Object.keys(STATUS).map((code) => [code, { description: `A problem with the code "${code}".`, content }]),
      ),
      securitySchemes: {
        bearer: { type: "http", scheme: "bearer" },
        seat: { type: "apiKey", in: "cookie", name: COOKIES.seat },
        desk: { type: "apiKey", in: "cookie", name: COOKIES.desk },
      },
    },
  };
}
