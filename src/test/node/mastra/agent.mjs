// A Mastra agent on the model at OPENAI_BASE_URL. Prints its URL.
// The integration makes events and has no server, so the HTTP around it is the least that conforms.
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { RunAgentInputSchema } from "@ag-ui/core/schemas";
import { EventEncoder } from "@ag-ui/encoder";
import { MastraAgent } from "@ag-ui/mastra";
import { Agent } from "@mastra/core/agent";

const agent = new Agent({
  id: "assistant",
  name: "assistant",
  instructions: "Help the user.",
  model: { id: "kit/scripted", url: process.env.OPENAI_BASE_URL, apiKey: process.env.OPENAI_API_KEY },
});

const server = createServer(async (request, response) => {
  if (request.method !== "POST") return response.writeHead(404).end();
  const input = RunAgentInputSchema.safeParse(await json(request).catch(() => undefined));
  if (!input.success) return response.writeHead(400).end(input.error.message);

  const encoder = new EventEncoder({ accept: request.headers.accept });
  response.writeHead(200, { "Content-Type": encoder.getContentType() });
  let last;
  const send = (event) => response.write(encoder.encodeBinary((last = event)));
  const run = new MastraAgent({ agent, resourceId: "user" }).run(input.data).subscribe({
    next: send,
    complete: () => response.end(),
    error: () => {
      if (last?.type !== "RUN_ERROR") send({ type: "RUN_ERROR", message: "The agent failed." });
      response.end();
    },
  });
  response.on("close", () => run.unsubscribe());
});
server.listen(0, "127.0.0.1", () => console.log(`http://127.0.0.1:${server.address().port}/`));
