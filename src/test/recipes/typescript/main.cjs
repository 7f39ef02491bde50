const { readFileSync } = require("node:fs");
const { pick } = require("./pick.js");

// Types do not change what JSON.parse does: by itself it rounds an integer past 2^53.
const keepLargeIntegers = (key, value, { source }) =>
  Number.isInteger(value) && !Number.isSafeInteger(value) ? JSON.rawJSON(source) : value;

for (const line of readFileSync(0, "utf8").trimEnd().split("\n")) {
  const json = JSON.parse(line.slice(line.indexOf("\t") + 1), keepLargeIntegers);
  console.log(JSON.stringify({ json, picked: pick(json) }));
}
