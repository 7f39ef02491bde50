// Usage: node typescript-types.mjs SCHEMA FOLDER
// Generates FOLDER/ag-ui.ts from the schema, then type-checks it with the other files there.
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { compileFromFile } from "json-schema-to-typescript";

const [schema, folder] = process.argv.slice(2);
writeFileSync(join(folder, "ag-ui.ts"), await compileFromFile(schema, { format: false }));
const compilerOptions = { strict: true, noEmit: true, types: [], lib: ["es2020"] };
writeFileSync(join(folder, "tsconfig.json"), JSON.stringify({ compilerOptions }));
const tsc = fileURLToPath(new URL("node_modules/typescript/bin/tsc", import.meta.url));
spawnSync(process.execPath, [tsc, "--pretty", "false"], { cwd: folder, stdio: "inherit" });
