// Usage: node stop-run.mjs URL
// Starts a run with the official client, and stops it at its first event.
import { HttpAgent } from "@ag-ui/client";

const agent = new HttpAgent({ url: process.argv[2] });
await agent.runAgent({}, { onRunStartedEvent: () => agent.abortRun() }).catch(() => {});
console.log("stopped");
// Staying alive shows that it was the abort, and not the exit, that hung up.
process.stdin.on("end", () => process.exit()).resume();
