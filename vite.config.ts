import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { brotliCompressSync, constants, gzipSync } from "node:zlib";
import { defineConfig, type Plugin } from "vite";

const root = fileURLToPath(new URL("web", import.meta.url));

/** A hall loads the page all at once, and the thread that takes answers should not be compressing it. */
const precompress: Plugin = {
  name: "precompress",
  writeBundle({ dir = "" }) {
    for (const name of readdirSync(join(dir, "assets")).filter((name) => /\.(?:js|css)$/.test(name))) {
      const file = join(dir, "assets", name);
      const bytes = readFileSync(file);
      writeFileSync(`${file}.gz`, gzipSync(bytes, { level: 9 }));
      writeFileSync(`${file}.br`, brotliCompressSync(bytes, { params: { [constants.BROTLI_PARAM_QUALITY]: 10 } }));
    }
  },
};

export default defineConfig({
  root,
  logLevel: "warn",
  publicDir: false,
  plugins: [precompress],
  build: {
    outDir: "../dist/web",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    rolldownOptions: { input: ["room.html", "desk.html"].map((name) => join(root, name)).filter(existsSync) },
  },
});
