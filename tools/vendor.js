// Copies the libraries that the pages load from node_modules into static/js/vendor, unmodified.
// With --check it changes nothing, and fails if a copy differs from the installed version.
import { copyFileSync, existsSync, mkdirSync, readFileSync } from "node:fs";

const VENDOR = "src/nardi/web/static/js/vendor";
const LIBRARIES = [
  { name: "@noble/hashes", folder: "noble-hashes", modules: ["sha2", "hmac", "utils", "_md", "_u64"] },
];

for (const { name, folder, modules } of LIBRARIES) {
  // tsc reads the .d.ts files in place of the library's own code.
  for (const file of ["LICENSE", ...modules.flatMap((module) => [`${module}.js`, `${module}.d.ts`])]) {
    const [source, copy] = [`node_modules/${name}/${file}`, `${VENDOR}/${folder}/${file}`];
    if (!process.argv.includes("--check")) {
      mkdirSync(`${VENDOR}/${folder}`, { recursive: true });
      copyFileSync(source, copy);
    } else if (!existsSync(copy) || !readFileSync(source).equals(readFileSync(copy))) {
      console.error(`${copy} differs from ${source}; run "npm run vendor"`);
      process.exitCode = 1;
    }
  }
}
