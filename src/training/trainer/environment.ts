import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, readFile, rm, statfs, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { sha256 } from "../../core/digest.ts";
import { InputError, messageOf } from "../../core/errors.ts";
import type { Host } from "../../core/model.ts";
import { cacheFolder, makeOnce } from "../../models/local/cache.ts";

// The trainer's Python, which is set up once from its lock file.

export const TRAINER = fileURLToPath(new URL("../../../trainer", import.meta.url));

const LOCK = join(TRAINER, "requirements.lock");
const VERSIONS = ">=3.11,<3.15";
const PYTHONS = ["python3", "python", "python3.14", "python3.13", "python3.12", "python3.11", "py"];
const FITS = "import sys; sys.exit(not (3, 11) <= sys.version_info < (3, 15))";
const IS_EQUIPPED = `import importlib.util as u, sys
sys.exit(not all(map(u.find_spec, ["peft", "pydantic", "sentence_transformers", "trl"])))`;
const UV = "uv==0.14.0";
/** On Linux, PyTorch brings CUDA's libraries. */
const GIGABYTES = process.platform === "linux" ? 7 : 2;

const programIn = (folder: string, name: string): string =>
  process.platform === "win32" ? join(folder, "Scripts", `${name}.exe`) : join(folder, "bin", name);

const run = (program: string, args: readonly string[], { env, signal }: Host): Promise<unknown> =>
  promisify(execFile)(program, args, { env, signal, maxBuffer: 1 << 26 });

const succeeds = (...call: Parameters<typeof run>): Promise<boolean> =>
  run(...call).then(
    () => true,
    () => false,
  );

/** Gives a way to get uv: the machine's, or else one that its Python installs. */
async function sourceOfUv(host: Host): Promise<() => Promise<string>> {
  if (await succeeds("uv", ["--version"], host)) return async () => "uv";
  for (const python of PYTHONS) {
    if (!(await succeeds(python, ["-c", FITS], host))) continue;
    return async () => {
      const folder = join(cacheFolder(host.env), "trainer", "uv");
      if (await succeeds(programIn(folder, "uv"), ["--version"], host)) return programIn(folder, "uv");
      // Debian's Python may lack the means to give an environment a pip of its own.
      const hasPip = await succeeds(python, ["-m", "venv", folder], host);
      const into = hasPip ? [] : ["--upgrade", "--target", folder];
      await run(hasPip ? programIn(folder, "python") : python, ["-m", "pip", "install", "-q", ...into, UV], host);
      return programIn(folder, "uv");
    };
  }
  host.signal?.throwIfAborted();
  throw new InputError("Training needs Python 3.11 to 3.14, and neither that nor uv is on the PATH.", {
    fix: "Install uv, which fetches a Python itself, or install Python. --data-only needs neither.",
  });
}

async function checkDisk(folder: string): Promise<void> {
  const disk = await statfs(folder).catch(() => null);
  if (!disk) return dirname(folder) === folder ? undefined : checkDisk(dirname(folder));
  const free = (disk.bavail * disk.bsize) / 1e9;
  if (free >= GIGABYTES) return;
  throw new InputError(`The trainer's packages need about ${GIGABYTES} GB of disk, and ${free.toFixed(1)} are free.`, {
    file: folder,
    fix: "Free some, or set FOLKMOOT_CACHE to a folder with more room.",
  });
}

export interface Environment {
  isReady: boolean;
  /** Sets it up, unless that is done, and gives the path of its Python. */
  python(): Promise<string>;
}

/** Throws at once if there is no way to get one. Nothing is written until it is asked for. */
export async function environmentFor(host: Host): Promise<Environment> {
  const own = host.env.FOLKMOOT_PYTHON?.trim();
  if (own) {
    if (await succeeds(own, ["-c", IS_EQUIPPED], host)) return { isReady: true, python: async () => own };
    throw new InputError(`FOLKMOOT_PYTHON is "${own}", which is no Python with the trainer's packages.`, {
      fix: `Install ${LOCK} in it, or unset it.`,
    });
  }
  const folder = join(cacheFolder(host.env), "trainer", sha256(await readFile(LOCK, "utf8")).slice(0, 12));
  const [python, ready] = [programIn(folder, "python"), `${folder}.ready`];
  if (existsSync(ready) && existsSync(python)) return { isReady: true, python: async () => python };
  const getUv = await sourceOfUv(host);
  await checkDisk(folder);

  async function install(partial: string): Promise<void> {
    host.say(`Setting up the trainer's Python packages, once, in ${folder}. They take up to ${GIGABYTES} GB.`);
    try {
      await mkdir(folder, { recursive: true });
      const uv = await getUv();
      await run(uv, ["venv", "-q", "--clear", "--no-project", "--python", VERSIONS, folder], host);
      await run(uv, ["pip", "sync", "-q", "--require-hashes", "--python", python, LOCK], host);
    } catch (error) {
      host.signal?.throwIfAborted();
      const cause = String(Object(error).stderr || messageOf(error))
        .trim()
        .split("\n")
        .slice(-4)
        .join(" ");
      const fix = "Check the connection and run the command again, or set FOLKMOOT_PYTHON to a Python that has them.";
      throw new Error(`The trainer's Python packages could not be set up (${cause.replace(/\s+/g, " ")}). ${fix}`);
    }
    await writeFile(partial, "");
  }
  return {
    isReady: false,
    async python() {
      // The Python that it was made from may have gone since.
      if (!existsSync(python)) await rm(ready, { force: true });
      await makeOnce(ready, host, install);
      return python;
    },
  };
}
