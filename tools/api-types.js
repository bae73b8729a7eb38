// Generates static/js/api-types.d.ts from the server's OpenAPI document.
// With --check it changes nothing, and fails if that file is stale.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";

const TYPES = "src/nardi/web/static/js/api-types.d.ts";
const HEADER = '// Generated from the server\'s OpenAPI document by "npm run types". Do not edit.\n\n';

const printed = execFileSync("uv", ["run", "--no-sync", "python", "tools/openapi.py"], { encoding: "utf8" });
// A model's title only repeats its name, and would add a comment to every field.
const withoutTitles = (key, value) => (key === "title" && typeof value === "string" ? undefined : value);
const { openapi, info, components } = JSON.parse(printed, withoutTitles);
// The paths are left out, because the scripts use only the models.
const options = { rootTypes: true, rootTypesNoSchemaPrefix: true, defaultNonNullable: false };
const text = HEADER + astToString(await openapiTS({ openapi, info, components }, options));

if (!process.argv.includes("--check")) {
  writeFileSync(TYPES, text);
} else if (readFileSync(TYPES, "utf8").replaceAll("\r\n", "\n") !== text) {
  console.error(`${TYPES} differs from the server's models; run "npm run types"`);
  process.exitCode = 1;
}
