// Reads one stream a line, as a JSON array of events, and prints how the reference client ends on it.
// The client gets each stream as an SSE response, and nothing touches the network.
import { createInterface } from "node:readline";
import { HttpAgent } from "@ag-ui/client";

console.warn = console.error = () => {};

for await (const line of createInterface({ input: process.stdin })) {
  const body = JSON.parse(line).map((event) => `data: ${JSON.stringify(event)}\n\n`).join("");
  const agent = new HttpAgent({
    url: "http://127.0.0.1/",
    fetch: async () => new Response(body, { headers: { "Content-Type": "text/event-stream" } }),
  });
  const endings = [];
  let error = null;
  try {
    await agent.runAgent({}, {
      onRunFinishedEvent: ({ outcome, pendingToolCallIds }) =>
        void endings.push(pendingToolCallIds?.length ? `awaiting ${pendingToolCallIds}` : outcome),
      onRunErrorEvent: () => void endings.push("failed"),
    });
  } catch (thrown) {
    error = String(thrown.message);
  }
  console.log(JSON.stringify({ error, endings, messages: agent.messages, state: agent.state }));
}
