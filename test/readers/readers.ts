import { readFileSync, rmSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";
import { strToU8, zipSync } from "fflate";
import { parse } from "yaml";
import { readAnswers, readMeasurements } from "../../src/audit/fitness/assess.ts";
import { readDelegations } from "../../src/formats/ballots/delegations.ts";
import { readGifts } from "../../src/formats/ballots/gifts.ts";
import { readProjects } from "../../src/formats/ballots/projects.ts";
import { readElection } from "../../src/formats/ballots/read.ts";
import { readBrief } from "../../src/formats/brief.ts";
import { readInFull } from "../../src/formats/consultation/read.ts";
import { readDocument } from "../../src/formats/documents/read.ts";
import { readExperiment } from "../../src/formats/experiment.ts";
import { readGame } from "../../src/formats/games/read.ts";
import { readImage } from "../../src/formats/image.ts";
import { readOpinions } from "../../src/formats/opinions.ts";
import { readRatings } from "../../src/formats/ratings.ts";
import { readEarlier } from "../../src/formats/sortition/earlier.ts";
import { peopleIn } from "../../src/formats/sortition/people.ts";
import { quotasIn } from "../../src/formats/sortition/quotas.ts";
import { parseTable, readTable } from "../../src/formats/table.ts";
import { convertCheckout } from "../../src/formats/tasks/checkout.ts";
import { readSuite } from "../../src/formats/tasks/read.ts";
import { readThemes } from "../../src/formats/themes.ts";
import { readTraining } from "../../src/formats/training.ts";
import { readTraits } from "../../src/formats/traits.ts";
import { readPairs } from "../../src/formats/votes/pairs.ts";
import { readConversation } from "../../src/formats/votes/read.ts";
import { convertCheckpoint } from "../../src/models/local/convert.ts";
import { convertEncoder } from "../../src/models/local/encoder/convert.ts";
import { readLayout } from "../../src/models/local/encoder/layout.ts";
import { readVocabulary } from "../../src/models/local/encoder/vocabulary.ts";
import { localModelFile } from "../../src/models/local/file.ts";
import { type GgufModel, writeGguf } from "../../src/models/local/gguf.ts";
import { checkedGguf } from "../../src/models/local/gguf-header.ts";
import { readCheckpoint } from "../../src/models/local/safetensors.ts";
import { QUESTIONS as AUDITED } from "../../src/report/audit/shape.ts";
import { readRoster } from "../../src/rooms/people/roster-table.ts";
import { readRecord } from "../../src/store/file.ts";
import { PAPER, paragraphOf, pdfOf, wordOf } from "../papers.ts";
import { partsOf, xlsx } from "../workbooks.ts";
import { DECODER, ENCODER, gguf, safetensors } from "./models.ts";

// Every reader of users' files, each with small samples that it reads. Everyone in them is invented.

export interface Reader {
  read(file: string): Promise<unknown>;
  /** By file name. A set of texts stands for a zip archive of them. */
  samples: Record<string, string | Uint8Array | Record<string, string>>;
  /** The samples lie in one folder, and a message may name that, or another of them. */
  together?: boolean;
}

export const zipOf = (parts: Record<string, string | Uint8Array>): Uint8Array =>
  zipSync(
    Object.fromEntries(
      Object.entries(parts).map(([name, part]) => [name, typeof part === "string" ? strToU8(part) : part]),
    ),
    { mtime: "2020-01-01" },
  );

const kept = (path: string): string => readFileSync(new URL(`../../${path}`, import.meta.url), "utf8");
const lines = (...all: unknown[]): string =>
  all.map((line) => `${typeof line === "string" ? line : JSON.stringify(line)}\n`).join("");

const VIEWS = [
  ["id", "Submitted", "What should happen to the high street?"],
  ["p1", "2024-03-14", "Close it to cars on Saturdays, as the café owners ask."],
  ["p2", "2024-03-15", 'Keep it open: the "trial" last year cost us trade.'],
  ["p3", "2024-03-16", "More buses would help more than either plan would."],
];
const csv = (rows: string[][]): string =>
  lines(...rows.map((row) => row.map((cell) => (/[",]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell)).join()));
const records = VIEWS.slice(1).map(([id, date, opinion]) => ({ id, date, opinion }));

export const VOTES = lines(
  "timestamp,datetime,comment-id,voter-id,vote",
  ...["0,0,1", "1,0,-1", "0,1,0", "1,1,1", "0,2,-1"].map((vote, at) => `170000000${at},2023-11-14,${vote}`),
);
const COMMENTS = lines(
  "timestamp,comment-id,author-id,agrees,disagrees,moderated,comment-body",
  '1700000000,0,0,1,1,1,"Close the street, at least on Saturdays."',
  "1700000001,1,1,1,1,1,Keep the café's terrace open all year.",
);
const RATINGS = lines(
  "participant,statement,rating",
  ...["p1", "p2", "p3"].flatMap((id, at) => [`${id},Close the street.,${at + 1}`, `${id},Keep it open.,${5 - at}`]),
);
const QUOTAS = lines("feature,value,min,max", "age,young,1,2", "age,old,1,2", "town,Århus,0,3", "town,Ribe,1,3");
const POOL = lines("id,age,town", "v1,young,Århus", "v2,old,Ribe", "v3,old,Århus", "v4,young,Ribe");
const MENU = {
  kind: "menu",
  name: "supper",
  dishes: [
    { name: "Omelette", needs: { eggs: 2 } },
    { name: "Flan", needs: { eggs: 3 } },
  ],
  agents: [
    { name: "Zoë", holds: { eggs: 1 }, values: { Omelette: 2, Flan: 4 } },
    { name: "Bo", holds: { eggs: 2 }, values: { Omelette: 4, Flan: 6 } },
  ],
};
const THEMES = [
  { name: "Parking", description: "The loss of spaces, and where cars would go" },
  { name: "Trade", description: "What shops and cafés would gain or lose" },
];

const HOST = { env: {}, say() {}, progress() {} };

/** What a conversion writes. */
async function converted(model: GgufModel, folder: string): Promise<string> {
  await writeGguf(join(folder, "made.gguf"), model, "", HOST);
  return readFileSync(checkedGguf(join(folder, "made.gguf")), "hex");
}

const ids = (...all: string[]) => all.map((id) => ({ id, text: `Statement ${id}` }));
const quotas = async () => quotasIn(await parseTable(Buffer.from(QUOTAS), "quotas.csv"));

export const READERS = {
  opinions: {
    read: readOpinions,
    samples: {
      "views.csv": csv(VIEWS),
      "views.json": JSON.stringify({ responses: records }, null, 2),
      "views.jsonl": lines(...records),
      "views.xlsx": xlsx({ Data: VIEWS }),
      "parts.xlsx": partsOf({ Data: VIEWS }),
    },
  },
  consultation: {
    read: readInFull,
    samples: {
      "responses.csv": csv(
        VIEWS.map((row, at) => [
          ...row,
          ...(at === 0 ? ["Do you support the plan?", "May we publish your response?"] : []),
          ...(at > 0 ? [["Agree", "Disagree"][at % 2] as string, ["Yes", "No"][at % 2] as string] : []),
        ]),
      ),
    },
  },
  ratings: { read: (file) => readRatings(file), samples: { "ratings.csv": RATINGS } },
  traits: { read: (file) => readTraits(file, ["age"], { idColumn: "id" }, {}), samples: { "traits.csv": POOL } },
  conversation: {
    read: readConversation,
    samples: {
      "votes.csv": VOTES,
      "participants-votes.csv": lines(
        "participant,group-id,n-comments,n-votes,n-agree,n-disagree,0,1",
        ...["0,0,1,2,1,1,1,-1", "1,1,1,2,1,0,0,1", "2,0,0,1,0,1,-1,"],
      ),
      "scale.csv": RATINGS,
      "bundle.json": JSON.stringify({
        topic: "The high street",
        comments: [{ tid: 0, txt: "Close the street.", agree_count: 2, disagree_count: 1, mod: 1 }],
        votes: [-1, -1, 1].map((vote, pid) => ({ pid, tid: 0, vote })),
      }),
      "export.zip": { "votes.csv": VOTES, "comments.csv": COMMENTS, "summary.csv": "topic,The high street\n" },
      "packed.zip": zipOf({ "votes.csv": VOTES, "comments.csv": COMMENTS }),
    },
  },
  pairs: {
    read: (file) => readPairs(file, { people: ["p1", "p2"], statements: ids("s1", "s2") } as never),
    samples: { "pairs.csv": lines("participant,statement", "p1,s1", "p2,s2", "p1,s2") },
  },
  ballots: {
    read: (file) => readElection(file, { want: ["ranking", "approval", "score"] }),
    samples: {
      "ranked.csv": lines(...kept("examples/contested-clause/ballots.csv").split("\n", 7)),
      "scores.csv": lines(
        "voter,Timestamp,weight,Park,Café,Pool",
        ...["v1,2024-03-14 10:00,1.5,5,0,3", "v2,2024-03-15 11:30,2,1,4,4", "v3,2024-03-16 09:00,1,0,5,2"],
      ),
      "ballots.json": JSON.stringify({
        candidates: ["Ada", "Bo", "Zoë"],
        ballots: [
          { voter: "v1", weight: 2, ranking: ["Ada", ["Bo", "Zoë"]] },
          { voter: "v2", ranking: ["Zoë"] },
        ],
      }),
      "orders.toi": lines(
        ...["# DATA TYPE: toi", "# NUMBER ALTERNATIVES: 3", "# NUMBER VOTERS: 5"],
        ...["Ada", "Bo", "Zoë"].map((name, at) => `# ALTERNATIVE NAME ${at + 1}: ${name}`),
        ...["3: 1,{2,3}", "2: 3,1"],
      ),
      "old.soi": lines("3", "1,Ada", "2,Bo", "3,Zoë", "5,5,2", "3,1,2,3", "2,3,1"),
      "kinds.cat": lines("# NUMBER ALTERNATIVES: 3", "# NUMBER CATEGORIES: 2", "3: 1,{2,3}", "2: {},{1,2,3}"),
      "town.pb": lines(
        ...["META", "key;value", "budget;1000", "vote_type;cumulative", "num_votes;2", "max_sum_points;10"],
        ...["PROJECTS", "project_id;cost;name", '1;600;"Park; north"', "2;450.5;Café"],
        ...["VOTES", "voter_id;vote;points", "v1;1,2;7,3", "v2;2;10"],
      ),
    },
  },
  projects: {
    read: readProjects,
    samples: { "projects.csv": lines("id,name,cost", "1,Park,12000", "2,Café,450.50", "3,Pool,1300") },
  },
  delegations: {
    read: readDelegations,
    samples: { "delegations.csv": lines("from,to,topic,weight", "v1,v2,roads,1.5", "v2,v3,,2", "Zoë,v2,parks,1") },
  },
  gifts: {
    read: readGifts,
    samples: { "gifts.csv": lines("donor,project,amount", "d1,Park,12.50", "d2,Café,1200", "d1,Café,3") },
  },
  quotas: { read: async (file) => quotasIn(await readTable(file)), samples: { "quotas.csv": QUOTAS } },
  pool: { read: async (file) => peopleIn(await readTable(file), await quotas()), samples: { "pool.csv": POOL } },
  roster: {
    read: (file) => readRoster({ name: basename(file), base64: readFileSync(file, "base64") }),
    samples: {
      "roster.csv": lines(
        "Name,Email,Organisation,Standing,Alternate for",
        "Ada Quill,ada@example.org,North Works,voter,",
        "Zoë Reed,zoe@example.org,North Works,alternate,Ada Quill",
        "Bo Marsh,bo@example.org,Town Hall,observer,",
      ),
    },
  },
  themes: {
    read: (file) => readThemes(file),
    samples: {
      "themes.csv": csv([["name", "description"], ...THEMES.map(Object.values)]),
      "themes.md": lines("# Themes", "", ...THEMES.map(({ name, description }) => `- **${name}**: ${description}`)),
      "themes.json": JSON.stringify(THEMES, null, 2),
    },
  },
  document: {
    read: readDocument,
    samples: {
      "paper.md": PAPER,
      "paper.pdf": pdfOf([
        [
          ["The bridge", 50, 750, 18],
          ["It would close to cars for a year, and the coun~", 50, 700],
          ["cil would count the traffic on the roads around it.", 50, 688],
        ],
      ]),
      "paper.docx": wordOf(paragraphOf("The bridge", "Heading1") + paragraphOf("It would close to cars.")),
      "parts.docx": {
        "word/document.xml": `<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>${paragraphOf("The bridge", "Title")}<w:tbl><w:tr>${`<w:tc>${paragraphOf("Cars")}</w:tc>`.repeat(2)}</w:tr></w:tbl></w:body></w:document>`,
      },
    },
  },
  image: {
    read: readImage,
    samples: {
      "dot.gif": Buffer.from("GIF89a\x01\0\x01\0\0\0\0,\0\0\0\0\x01\0\x01\0\0\x02\0;"),
      "dot.webp": "RIFF\x04\0\0\0WEBP",
    },
  },
  game: {
    read: (file) => readGame(file),
    samples: {
      "listed.nfg": 'NFG 1 R "Café" { "Row" "Column" } { 2 2 }\n\n1 -1 0.5 1/3 2e1 0 -1 1\n',
      "outcomes.nfg": 'NFG 1 R "" { "A" "B" }\n{ { "Up" "Down" } { "Left" } }\n""\n{ { "win" 1, -1 } }\n1 0\n',
      "table.yaml": "actions: [[up, down], [left, right]]\npayoffs:\n  - [[1, -1], [0, 0.5]]\n  - [[0, 2], [3, 1]]\n",
    },
  },
  tasks: {
    read: readSuite,
    samples: {
      "tasks.jsonl": lines(MENU, { ...MENU, name: "lunch" }),
      "task.json": JSON.stringify(MENU, null, 2),
      "quay.yaml": kept("examples/negotiation/quay.yaml"),
    },
  },
  /** Given one of its pickles. */
  checkout: { read: (file) => convertCheckout(file.slice(0, file.lastIndexOf(`${sep}data${sep}`))), samples: {} },
  brief: {
    read: readBrief,
    samples: {
      "brief.yaml": kept("examples/budget/brief.yaml"),
      "brief.json": JSON.stringify(parse(kept("examples/debate/brief.yaml")), null, 2),
    },
  },
  experiment: { read: readExperiment, samples: { "experiment.yaml": kept("examples/talk/experiment.yaml") } },
  training: { read: readTraining, samples: { "training.yaml": kept("examples/train-equilibrium.yaml") } },
  answers: { read: readAnswers, samples: { "answers.yaml": kept("examples/court-ai-tool/answers.yaml") } },
  record: {
    async read(file) {
      const events = [];
      for await (const event of readRecord(file)) events.push(event);
      return events;
    },
    samples: {
      "record.jsonl": lines(...kept("test/promises/kept/record-2/finished/record.jsonl").split("\n", 3)),
    },
  },
  checkpoint: {
    async read(file) {
      const found = await readCheckpoint(dirname(file));
      return Promise.all(Array.from(found.values(), (tensor) => tensor.read()));
    },
    samples: { "model.safetensors": safetensors({ w: [2, 2] }) },
  },
  decoder: {
    read: async (file) => converted(await convertCheckpoint(dirname(file), "Q8_0"), dirname(file)),
    samples: DECODER,
    together: true,
  },
  encoder: {
    async read(file) {
      const folder = dirname(file);
      const layout = await readLayout(folder, "embed");
      const vocabulary = await readVocabulary(folder, layout.config.vocab_size);
      return converted(await convertEncoder(folder, layout, vocabulary), folder);
    },
    samples: ENCODER,
    together: true,
  },
  gguf: { read: (file) => localModelFile(file, HOST), samples: { "model.gguf": gguf() } },
  draw: {
    read: readEarlier,
    samples: {
      "result.json": JSON.stringify({ panel: ["v1", "Zoë"], chances: { v1: 1, v2: 0.5, Zoë: 0.5 } }, null, 2),
    },
  },
  audit: {
    read: readMeasurements,
    samples: {
      "result.json": JSON.stringify(
        {
          title: "Café",
          head: null,
          findings: [{ check: "order", question: AUDITED[0], title: "Order", flagged: false }],
        },
        null,
        2,
      ),
    },
  },
  backup: {
    async read(file) {
      const { restore } = await import("../../src/run/backup.ts");
      const data = join(dirname(file), "restored");
      return restore(dirname(file), data, {}).finally(() => rmSync(data, { recursive: true, force: true }));
    },
    samples: { "folkmoot.db": readFileSync(new URL("../promises/kept/database-5/data/folkmoot.db", import.meta.url)) },
  },
  /** In this process, so that its memory counts. */
  pdf: {
    read: async (file) => (await import("../../src/formats/documents/pdf.ts")).readPdf(readFileSync(file), file),
    samples: {},
  },
} satisfies Record<string, Reader>;
