// Feeds each fixture of the given folder to the official client, as the folder's README describes,
// and prints the name of each on which it ends otherwise than expected, with what differs.
import { existsSync, readdirSync, readFileSync } from "node:fs";
import { isDeepStrictEqual } from "node:util";
import { HttpAgent } from "@ag-ui/client";

console.warn = console.error = () => {};
const folder = process.argv[2];
const json = (name) => JSON.parse(readFileSync(`${folder}/${name}`, "utf8"));
const sse = (lines) => lines.map((line) => `data: ${line}\n\n`).join("");

function response(file) {
  let body = readFileSync(`${folder}/${file}`);
  if (file.endsWith(".jsonl")) body = sse(String(body).trim().split("\n"));
  if (file.endsWith(".json")) body = sse(json(file).map((event) => JSON.stringify(event)));
  const type = file.endsWith(".pb") ? "application/vnd.ag-ui.event+proto" : "text/event-stream";
  return new Response(body, { headers: { "Content-Type": type } });
}

let compared = 0;
for (const file of readdirSync(folder, { recursive: true }).sort()) {
  const name = /^([^.]+)\.(sse|jsonl|json|pb)$/.exec(file)?.[1];
  const expected = name && json(`${name}.expected.json`);
  if (!expected?.outcome) continue;
  const input = existsSync(`${folder}/${name}.input.json`) ? json(`${name}.input.json`) : {};
  const agent = new HttpAgent({
    url: "http://127.0.0.1/",
    initialMessages: input.messages,
    initialState: input.state,
    fetch: async () => response(file),
  });
  let outcome = "truncated";
  await agent
    .runAgent({}, {
      onRunStartedEvent: () => void (outcome = "truncated"),
      onRunErrorEvent: () => void (outcome = "failed"),
      onRunFinishedEvent: (end) => {
        outcome = end.outcome === "interrupt" ? "interrupted" : end.pendingToolCallIds?.length ? "awaiting-tools" : end.outcome;
      },
    })
    .catch(() => (outcome = "rejected"));
  const got = JSON.parse(JSON.stringify({ outcome, messages: agent.messages, state: agent.state }));
  const differing = Object.keys(got).filter((key) => !isDeepStrictEqual(got[key], expected[key]));
  if (differing.length) console.log(`${name}: ${differing.join(" ")}`);
  for (const key of differing) process.stderr.write(`${name} ${key}\n  expected ${JSON.stringify(expected[key])}\n  got      ${JSON.stringify(got[key])}\n`);
  compared++;
}
console.log(`${compared} compared`);
