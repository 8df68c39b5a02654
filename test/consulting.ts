import { readFileSync } from "node:fs";
import { join } from "node:path";
import { strFromU8, unzipSync } from "fflate";
import { ROOT } from "./command.ts";
import { type Folkmoot, request, until, upload } from "./server.ts";

const example = (name: string): string => readFileSync(join(ROOT, "examples/consultation", name), "utf8");
export const RESPONSES = example("responses.csv");
export const THEMES = example("themes.csv");

/** The facilitator's API for one consultation. */
export function reviewOf(server: Folkmoot, id: string) {
  const client = server.client(server.facilitator.token, { consultation: id, study: id, run: id });
  const file = (file: string) =>
    client.send("GET /api/consultations/{consultation}/files/{file}", { params: { file } });
  return {
    ...client,
    id,
    file,
    text: async (name: string) => (await file(name)).text(),
    look: () => client.call("GET /api/consultations/{consultation}"),
    answers: (query = {}) => client.call("GET /api/consultations/{consultation}/answers", { query }),
    change: (changes, more = {}) =>
      client.call("POST /api/consultations/{consultation}/changes", { body: { request: request(), changes, ...more } }),
    async sheets(): Promise<Record<string, string>> {
      const zip = unzipSync(new Uint8Array(await (await file("review-sheets.zip")).arrayBuffer()));
      return Object.fromEntries(Object.entries(zip).map(([name, bytes]) => [name, strFromU8(bytes)]));
    },
  };
}

export async function plan(server: Folkmoot, order): Promise<string> {
  return (await server.facilitator.call("POST /api/studies", { body: { request: request(), order } })).id;
}

export async function act(server: Folkmoot, study: string, act: "start" | "stop"): Promise<void> {
  await server.facilitator.call("POST /api/studies/{study}/acts", {
    params: { study },
    body: { act, request: request() },
  });
}

export async function carryOut(server: Folkmoot, study: string, ms = 100_000): Promise<void> {
  await act(server, study, "start");
  const isOver = async () => {
    const { state, trouble } = await server.facilitator.call("GET /api/studies/{study}", { params: { study } });
    if (trouble) throw new Error(trouble);
    return state === "finished";
  };
  await until(isOver, "the study", ms);
}

export const ORDER = {
  kind: "consultation",
  file: upload("responses.csv", RESPONSES),
  files: [upload("themes.csv", THEMES)],
  terms: { by: ["Ward"] },
} as const;

/** The invented example, uploaded and coded. */
export async function consult(server: Folkmoot) {
  const id = await plan(server, ORDER);
  await carryOut(server, id);
  return reviewOf(server, id);
}
