import { join } from "node:path";
import { type Amended, amend } from "../../consult/amend.ts";
import { changesIn } from "../../consult/sheets/read.ts";
import { InputError } from "../../core/errors.ts";
import type { Host } from "../../core/model.ts";
import { describeModel } from "../../models/open.ts";
import { isLocal } from "../../models/spec.ts";
import type { Change } from "../../procedures/consult/changes.ts";
import type { Review } from "../../report/consult/review/review.ts";
import { setupOf } from "../../report/setup.ts";
import { strangersAmong } from "../archive/models.ts";
import { withUploads } from "../archive/uploads.ts";
import type { Stock } from "../backstage/line.ts";
import type { Amendment } from "../shapes/consultations.ts";
import { refuseOverwriting } from "./overwriting.ts";

/** The model learns from these, and may embed texts to do so. */
const TEACHING: Change["kind"][] = ["add", "rename", "split", "code", "promote"];

const host: Host = { env: process.env, say() {}, progress() {} };

/** A run of the command line may name a service that this server was not started with. */
async function refuseStranger({ record }: Review, stock: Stock): Promise<void> {
  const { embedder: spec } = setupOf(record);
  if (isLocal(spec) || spec === stock.embedder) return;
  const { recipient } = await describeModel({ spec }, host);
  if (!recipient || (await strangersAmong([recipient], stock, host)).length === 0) return;
  throw new InputError(`Learning from this would send words to ${recipient}, which this server was not started with.`, {
    fix: `Start it with --embedder ${spec}.`,
  });
}

/** Makes the changes that a request holds or stands for. */
export function amendBy(sent: Amendment, folder: string, stock: Stock): Promise<Amended> {
  const changesFor = async (review: Review): Promise<readonly Change[]> => {
    if ("changes" in sent) {
      refuseOverwriting(sent.changes, review);
      return sent.changes.map(({ was: _, ...change }) => change);
    }
    return withUploads(sent.files, (place) =>
      changesIn(
        sent.files.map(({ name }) => join(place, name)),
        review,
      ),
    );
  };
  const vetted = async (review: Review): Promise<readonly Change[]> => {
    const changes = await changesFor(review);
    if (changes.some(({ kind }) => TEACHING.includes(kind))) await refuseStranger(review, stock);
    return changes;
  };
  const { by, request } = sent;
  const revision = "revision" in sent ? sent.revision : undefined;
  return amend(folder, vetted, { by, via: "files" in sent ? "sheet" : "browser", request, revision }, host);
}
