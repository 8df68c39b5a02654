import { messageOf } from "../../core/errors.ts";
import { obeyParent, tellParent } from "../backstage/child.ts";
import { faultOf } from "../backstage/line.ts";
import type { Job, Word } from "./job.ts";

// The process of a job, and then perhaps of the next.

const LAST_WRITES_MS = 1500;
const SPARE_BYTES = 400 * 2 ** 20;

const tell: (word: Word) => void = tellParent;
const isSmall = (): boolean => process.memoryUsage.rss() < SPARE_BYTES;
const stopping = new AbortController();
let working: Promise<void> | undefined;

async function carryOut(job: Job): Promise<void> {
  try {
    const { work } = await import("./work.ts");
    const done = await work(job, stopping.signal, (progress) => tell({ word: "progress", progress }));
    tell({ word: "done", done, isSpare: !done.trouble && isSmall() });
  } catch (error) {
    const fault = faultOf(error);
    tell({ word: "failed", message: messageOf(error), fault, isSpare: fault === "input" && !job.agreed && isSmall() });
  }
}

async function finish(): Promise<void> {
  stopping.abort(new Error("The study was stopped."));
  await working;
}

obeyParent((job: Job) => (working = carryOut(job)), finish, LAST_WRITES_MS);
