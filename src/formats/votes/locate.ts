import { readdir, stat } from "node:fs/promises";
import { basename, dirname, extname, join, relative, sep } from "node:path";
import { InputError } from "../../core/errors.ts";
import { unreadable } from "../text.ts";
import { listed, quoted } from "../wording.ts";
import { isZip, partsInZip } from "../zip.ts";
import { type Layout, layoutOf } from "./columns.ts";
import { bytesOf, headOf, type Part, partOnDisk } from "./part.ts";

/** The files of one conversation. */
export interface Files {
  /** The list and the matrix, as many as there are; the first that holds votes is used. */
  votes: Part[];
  statements?: Part;
  summary?: Part;
  isPolis: boolean;
}

const roles = {
  matrix: /participants?[-_ ]?votes/,
  groups: /comment[-_ ]groups/,
  list: /votes/,
  statements: /comments|statements/,
  summary: /summary|conversation/,
  other: /stats[-_ ]history|math[-_ ]pca2|participant[-_ ]importance/,
};
type Role = keyof typeof roles;

/** A file's name as Pol.is's download gives it: `2024-10-24-1530-4cvkai2ctw-votes (1).csv`. */
interface Named {
  part: Part;
  role?: Role;
  /** What stands around the role's word, which the files of one export share. */
  tag: string;
}

function named(part: Part): Named {
  const stem = basename(part.file, extname(part.file)).toLowerCase();
  const matches = Object.entries(roles).flatMap(([role, word]) => {
    const match = [...stem.matchAll(new RegExp(`(?<![a-z])(?:${word.source})(?![a-z])`, "g"))].at(-1);
    return match ? { role: role as Role, from: match.index, to: match.index + match[0].length } : [];
  });
  // In `conversation-7-votes` the last word tells.
  const [last] = matches.sort((a, b) => b.to - a.to);
  return { part, role: last?.role, tag: last ? stem.slice(0, last.from) + stem.slice(last.to) : stem };
}

const isJson = ({ file }: Part): boolean => /\.(json|jsonl|ndjson)$/i.test(file);
const isData = (file: string): boolean =>
  /\.(csv|tsv|txt|json|jsonl|ndjson|xlsx)$/i.test(file) && !/^(\.|~\$)/.test(basename(file));
const isHidden = (folder: string): boolean => /^(\.|__MACOSX$|node_modules$)/.test(folder);

function textOf(head: Buffer): string {
  const mark = head.toString("hex", 0, 2);
  const even = Buffer.from(head.subarray(0, head.length & ~1));
  if (mark === "feff" || head[0] === 0) return even.swap16().toString("utf16le");
  return mark === "fffe" || head[1] === 0 ? even.toString("utf16le") : head.toString("utf8");
}

/** What the start of a file says that it holds. */
async function sniff(part: Part): Promise<Layout | undefined> {
  const text = textOf(await headOf(part)).trimStart();
  if (/^[[{]/.test(text)) {
    return layoutOf([...new Set([...text.matchAll(/"([\w-]{1,30})"\s*:/g)].map(([, key]) => key ?? ""))], true);
  }
  const layouts = text
    .split(/[\r\n]+/, 10)
    .map((line) => layoutOf(line.split(/[,;\t|]/, 60).map((name) => name.replaceAll('"', "").trim())));
  return layouts.find((layout) => layout && layout.origin !== "other") ?? layouts[0];
}

/** Finds the files of the conversation at `path`: a folder, a zip archive, or a file and those beside it. */
export async function locate(path: string): Promise<Files> {
  if ((await stat(path).catch(unreadable(path))).isDirectory()) return inFolder(path, await partsBelow(path, 2));
  const part = await partOnDisk(path);
  if (!isZip(await headOf(part))) return (await asBundle(part)) ?? besideFile(part);
  const parts = await partsInZip(part);
  if (isDocument(parts)) return (await asWorkbook(part, parts)) ?? besideFile(part);
  const isWanted = ({ file }: Part): boolean => isData(file) && !relative(path, file).split(sep).some(isHidden);
  return inFolder(path, parts.filter(isWanted));
}

/** Whether `path` is a folder, a zip archive or one file of a Pol.is conversation, and not some other table. */
export async function isPolisExport(path: string): Promise<boolean> {
  try {
    if ((await stat(path).catch(unreadable(path))).isDirectory()) return true;
    const part = await partOnDisk(path);
    if (isZip(await headOf(part)) && !isDocument(await partsInZip(part))) return true;
    return (await locate(path)).isPolis;
  } catch (error) {
    if (error instanceof InputError) return /\.zip$/i.test(path);
    throw error;
  }
}

const isDocument = (parts: Part[]): boolean =>
  parts.some(({ file }) => ["[Content_Types].xml", "mimetype", "workbook.xml"].includes(basename(file)));

async function partsBelow(folder: string, depth: number, isWanted = (_file: string) => true): Promise<Part[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch(unreadable(folder));
  const files = entries.map(({ name }) => join(folder, name)).filter((file) => isData(file) && isWanted(file));
  const parts = (await Promise.all(files.sort().map((file) => partOnDisk(file).catch(() => [])))).flat();
  if (depth === 0 || parts.map(named).some(holdsVotes)) return parts;
  const folders = entries.filter((entry) => entry.isDirectory() && !isHidden(entry.name));
  for (const { name } of folders) parts.push(...(await partsBelow(join(folder, name), depth - 1).catch(() => [])));
  return parts;
}

const holdsVotes = ({ role }: Named): boolean => role === "list" || role === "matrix";

async function inFolder(path: string, parts: Part[]): Promise<Files> {
  const all = parts.map(named);
  const lacksVotes = !all.some(holdsVotes);
  for (const each of all.filter(({ role }) => role === undefined).slice(0, 50)) {
    const bundle = lacksVotes && parts.length === 1 && (await asBundle(each.part));
    if (bundle) return bundle;
    const layout = await sniff(each.part).catch(() => undefined);
    if (layout && (lacksVotes || layout.form === "statements")) each.role = layout.form;
  }
  const [only] = all;
  if (only && all.length === 1 && !only.role) return { votes: [only.part], isPolis: true };
  const depthOf = ({ part }: Named): number => part.file.split(sep).length;
  const top = all.filter(holdsVotes).reduce((least, each) => Math.min(least, depthOf(each)), Infinity);
  const voted = all.filter((each) => holdsVotes(each) && depthOf(each) === top);
  if (voted.length === 0) throw noVotes(path, all);
  let rivals = voted;
  if (new Set(voted.map(({ part }) => dirname(part.file))).size === 1) {
    rivals = preferring(rivals, ({ part }) => !isJson(part));
    rivals = preferring(rivals, ({ role }) => role === "list");
    rivals = preferring(rivals, ({ tag }) => tag === "");
    rivals = preferring(rivals, ({ part }) => /\.csv$/i.test(part.file));
  }
  const [anchor] = rivals;
  if (!anchor || rivals.length > 1) {
    const names = preferring(rivals, ({ role }) => role === "list").map(({ part }) => relative(path, part.file));
    const fix = "Name one of them, after unpacking it if it is in an archive.";
    throw new InputError(`Several files hold votes: ${listed(names.map(quoted))}.`, { file: path, fix });
  }
  const beside = all.filter(({ part }) => dirname(part.file) === dirname(anchor.part.file));
  return withCompanions(anchor, beside, () => true);
}

function noVotes(file: string, found: Named[]): InputError {
  const names = found.map(({ part }) => quoted(basename(part.file)));
  const has = names.length > 0 ? `, only ${listed(names)}` : "";
  const fix = "Add one of them from the export, or name the table that holds the votes.";
  return new InputError(`There is no votes.csv, participants-votes.csv or votes.json${has}.`, { file, fix });
}

function preferring<T>(items: T[], test: (item: T) => boolean): T[] {
  return items.some(test) ? items.filter(test) : items;
}

/** Each download is stamped with its own minute. */
const unstamped = (tag: string): string => tag.replace(/\d{4}-\d\d-\d\d[-_t ]?[\d:-]{4,8}[-_]/, "");

/** `mayServe` says whether a file with an unlike name may belong to the same conversation. */
function withCompanions(anchor: Named, beside: Named[], mayServe: (other: Named) => boolean): Files {
  const find = (role: Role): Part | undefined => {
    if (role === anchor.role) return anchor.part;
    const isKin = ({ tag }: Named): boolean => unstamped(tag) === unstamped(anchor.tag);
    let fitting = beside.filter((each) => each.role === role && (isKin(each) || mayServe(each)));
    fitting = preferring(fitting, isKin);
    fitting = preferring(fitting, ({ tag }) => tag === anchor.tag);
    fitting = preferring(fitting, ({ tag }) => tag === "");
    fitting = preferring(fitting, ({ part }) => extname(part.file) === extname(anchor.part.file));
    fitting = preferring(fitting, ({ part }) => isJson(part) === isJson(anchor.part));
    // Of several downloads of one file, the latest.
    return fitting.length === 1 || fitting.every(isKin) ? fitting.at(-1)?.part : undefined;
  };
  const votes = anchor.role === "matrix" ? [anchor.part] : [find("list"), find("matrix")].flatMap((part) => part ?? []);
  return { votes, statements: find("statements") ?? find("groups"), summary: find("summary"), isPolis: true };
}

async function besideFile(part: Part): Promise<Files> {
  const layout = await sniff(part);
  const anchor = named(part);
  const isPolis = layout !== undefined && layout.origin !== "other";
  if (isPolis && anchor.role !== "groups") anchor.role = layout.form;
  if (anchor.role === undefined) return { votes: [part], isPolis: false };
  const isWanted = (file: string): boolean => named({ ...part, file }).role !== undefined;
  const beside = (await partsBelow(dirname(part.file), 0, isWanted).catch(() => [])).map(named);
  const files = withCompanions(anchor, beside, ({ tag }) => isPolis && tag === "");
  if (isPolis && files.votes.length === 0) throw noVotes(dirname(part.file), [anchor]);
  if (isPolis) return files;

  // A name such as comments.csv or votes.csv proves nothing by itself.
  const [votes] = files.votes;
  const isByPolis = async (other?: Part): Promise<boolean> =>
    other !== undefined && ((await sniff(other))?.origin ?? "other") !== "other";
  if (holdsVotes(anchor)) {
    const statements = files.statements && (await isByPolis(files.statements)) ? files.statements : undefined;
    return statements ? { ...files, votes: [part] } : { votes: [part], isPolis: false };
  }
  const isOwn = anchor.role === "summary" || anchor.role === "other";
  return isOwn && (await isByPolis(votes)) ? files : { votes: [part], isPolis: false };
}

/** One JSON object with the lists `votes` and `comments`. */
async function asBundle(part: Part): Promise<Files | undefined> {
  const start = textOf(await headOf(part)).trimStart();
  if (!start.startsWith("{") || !/"(pid|tid|statement_id|conversation_id|vote|votes)"\s*:/.test(start))
    return undefined;
  const text = textOf(await bytesOf(part));
  const [votes, statements] = [/"(votes)"\s*:\s*\[/, /"(comments|statements)"\s*:\s*\[\s*\{/].map(
    (list) => list.exec(text)?.[1],
  );
  if (!votes || !/"(tid|statement_id|comment-id)"\s*:/.test(text)) return undefined;
  const wrapper = /^\{\s*"(data|result)"\s*:\s*\{/.exec(start)?.[1];
  const list = (name: string): Part => ({ ...part, sheet: wrapper ? `${wrapper}.${name}` : name });
  return { votes: [list(votes)], statements: statements ? list(statements) : undefined, summary: part, isPolis: true };
}

/** Pol.is once offered the export as a workbook, with a sheet for each file. */
async function asWorkbook(part: Part, inside: Part[]): Promise<Files | undefined> {
  const index = inside.find(({ file }) => basename(file) === "workbook.xml");
  const xml = index ? (await bytesOf(index)).toString() : "";
  const names = [...xml.matchAll(/<sheet [^<>]{0,200}?name="([^"]{1,40})"/g)].map(([, name]) => name ?? "");
  const sheet = (role: Role): Part[] =>
    names
      .filter((name) => new RegExp(`^(${roles[role].source})$`, "i").test(name))
      .map((name) => ({ ...part, sheet: name }));
  const [votes, [statements], [summary]] = [
    [...sheet("list"), ...sheet("matrix")],
    sheet("statements"),
    sheet("summary"),
  ];
  return votes.length > 0 && statements && summary ? { votes, statements, summary, isPolis: true } : undefined;
}
