// The official client's side of the benchmark. It warms up on a recording and prints the messages
// and state that it built; then it consumes the recording again for each line of its input.
import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { HttpAgent } from "@ag-ui/client";

const WARM_UP_MILLIS = 4000;
const bytes = readFileSync(process.argv[2]);
const pieceSize = Number(process.argv[3]);

// The body comes from memory, as it does on the Java side.
async function fetch() {
  const body = new ReadableStream({
    start(controller) {
      for (let at = 0; at < bytes.length; at += pieceSize) {
        controller.enqueue(bytes.subarray(at, at + pieceSize));
      }
      controller.close();
    },
  });
  return new Response(body, { headers: { "content-type": "text/event-stream" } });
}

async function consume() {
  const agent = new HttpAgent({ url: "http://localhost/", fetch });
  await agent.runAgent();
  return { messages: agent.messages, state: agent.state };
}

for (const start = performance.now(); performance.now() - start < WARM_UP_MILLIS; ) {
  await consume();
}
console.log(JSON.stringify(await consume()));
for await (const _ of createInterface({ input: process.stdin })) {
  console.log(String((await consume()).messages.length));
}
