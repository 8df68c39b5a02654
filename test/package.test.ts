import { once } from "node:events";
import { cpSync, existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it, onTestFinished } from "vitest";
import { desk, launch, ROOT } from "./command.ts";
import { clientOf, tokenIn } from "./server.ts";

const USE = `import { choice, defineProcedure, run, z } from "folkmoot";
export default defineProcedure({
  name: "poll", version: 1, settings: z.object({}),
  async run(table) {
    const { answers } = await table.askAll("vote", table.members, choice(["a", "b"]));
    // @ts-expect-error A choice is a list of ids.
    const wrong: number | undefined = answers[0]?.value;
    return [wrong, typeof run];
  },
});`;

it("installs from its tarball, has types, serves its pages, and does the main job on a real small model", {
  timeout: 600_000,
}, async () => {
  const { path, read } = await desk({ "package.json": '{ "type": "module" }', "use.ts": USE });
  const cwd = path(".");
  const succeed = async (program, args) => {
    const ended = await launch(program, args, { cwd });
    expect(ended.code, ended.out + ended.err).toBe(0);
    return ended.out;
  };
  const npm = (...args) => succeed(process.platform === "win32" ? "npm.cmd" : "npm", args);
  const tarball = (await npm("pack", ROOT, "--ignore-scripts", "--silent")).trim().split("\n").at(-1);
  await npm("install", "--prefer-offline", `./${tarball}`);
  for (const file of ["requirements.lock", "folkmoot_trainer/methods/supervised.py"]) {
    expect(existsSync(path(`node_modules/folkmoot/trainer/${file}`)), file).toBe(true);
  }
  expect(JSON.parse(read("node_modules/folkmoot/dist/brief.schema.json")).title).toBe("Folkmoot brief");
  await succeed(join(ROOT, "node_modules/.bin/tsc"), [
    "--noEmit",
    "--strict",
    "--skipLibCheck",
    "--module",
    "nodenext",
    "use.ts",
  ]);

  const serving = launch(path("node_modules/.bin/folkmoot"), ["serve", "--port", "0", "--json"], { cwd });
  onTestFinished(() => void serving.child.kill());
  const printed = await Promise.race([once(serving.child.stdout, "data"), serving.then(({ err }) => err)]);
  const { url, signIn } = JSON.parse(String(printed));
  const script = /src="(\/assets\/[^"]+)"/.exec(await (await fetch(`${url}/desk`)).text())?.[1];
  expect((await fetch(url + script)).headers.get("content-type")).toContain("javascript");
  const desks = clientOf(() => url);
  const { token } = await desks.call("POST /api/session", { body: { token: tokenIn(signIn) } });
  expect((await clientOf(() => url, token).call("GET /api/home")).templates[0].name).toBe("listen");
  serving.child.kill();
  expect((await serving).code).toBe(0);

  cpSync(path("node_modules/folkmoot/examples/survey/opinions.csv"), path("opinions.csv"));
  const job = ["mediate", "opinions.csv", "--question", "What should change at the town library next year?", "--json"];
  const small = [
    "--model",
    "local:HuggingFaceTB/SmolLM2-135M-Instruct",
    "--drafts",
    "2",
    "--groups",
    "2",
    "--out",
    "run",
  ];
  const { participants, statement, dissent, usage } = JSON.parse(
    await succeed(path("node_modules/.bin/folkmoot"), [...job, ...small]),
  );

  expect([participants, usage.calls > 5, existsSync(path("run/report.html"))]).toEqual([24, true, true]);
  expect(statement.text).toMatch(/evening|late/);
  expect(statement.text).toMatch(/quiet|study/);
  expect(dissent.flatMap(({ sources }) => sources)).toContain("r24");
  const table = readFileSync(path("opinions.csv"), "utf8").split("\n");
  for (const { seat, quote } of [...statement.sentences, ...dissent].flatMap(({ citations }) => citations)) {
    expect(table.find((row) => row.startsWith(seat))).toContain(quote);
  }
});
