// Fails if a script has a line longer than Biome's line width. Biome does not wrap comments or template strings.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

const { lineWidth } = JSON.parse(readFileSync("biome.json", "utf8")).formatter;

for (const folder of ["src/nardi/web/static/js", "tools"]) {
  const names = readdirSync(folder, { recursive: true });
  for (const name of names.filter((each) => each.endsWith(".js") && !each.startsWith("vendor"))) {
    const path = join(folder, name);
    for (const [index, line] of readFileSync(path, "utf8").split("\n").entries()) {
      if ([...line].length <= lineWidth) continue;
      console.error(`${path}:${index + 1}: the line is longer than ${lineWidth} columns`);
      process.exitCode = 1;
    }
  }
}
