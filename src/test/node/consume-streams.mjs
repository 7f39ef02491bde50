// Reads one stream a line, as a JSON array of events or a string of SSE, and prints how the reference client ends on it.
// The client gets each stream as an SSE response, and nothing touches the network.
import { createInterface } from "node:readline";
import { HttpAgent } from "@ag-ui/client";

console.warn = console.error = () => {};

// As a network delivers it: the client's limit is on what it holds between two reads.
function* pieces(body) {
  for (let at = 0; at < body.length; at += 1 << 18) yield body.subarray(at, at + (1 << 18));
}

for await (const line of createInterface({ input: process.stdin })) {
  const stream = JSON.parse(line);
  const body = Buffer.from(
    Array.isArray(stream) ? stream.map((event) => `data: ${JSON.stringify(event)}\n\n`).join("") : stream,
  );
  const agent = new HttpAgent({
    url: "http://127.0.0.1/",
    fetch: async () => new Response(ReadableStream.from(pieces(body)), { headers: { "Content-Type": "text/event-stream" } }),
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
