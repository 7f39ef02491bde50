// Holds a conversation with a shop example through the official client, and plays its model:
//   node shop.mjs AGENT_URL MODEL_PORT
// It prints one line if all went well; a warning from the client is a failure.
import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { HttpAgent } from "@ag-ui/client";

const complaints = [];
console.warn = console.error = (...parts) => complaints.push(parts.join(" "));

const call = (index, name, args) => ({
  tool_calls: [
    { index, id: `call_${index}`, type: "function", function: { name, arguments: JSON.stringify(args) } },
  ],
});
const replies = [
  [
    { reasoning_content: "A lamp." },
    { content: "That is " },
    { content: "a lamp." },
    call(0, "pick_colour", { item: "lamp" }),
    call(1, "price", { item: "lamp" }),
  ],
  [call(0, "placeOrder", { item: "lamp", colour: "green" })],
  [{ content: "Your order is placed." }],
];
const prompts = [];
const model = createServer(async (request, response) => {
  prompts.push((await json(request)).messages);
  const deltas = replies.shift();
  const send = (delta, finish_reason) => {
    const choices = [{ index: 0, delta, finish_reason }];
    const chunk = { id: "c", object: "chat.completion.chunk", created: 1, model: "gpt", choices };
    response.write(`data: ${JSON.stringify(chunk)}\n\n`);
  };
  response.writeHead(200, { "Content-Type": "text/event-stream", Connection: "close" });
  [{ role: "assistant" }, ...deltas].forEach((delta) => send(delta, null));
  send({}, deltas.at(-1).tool_calls ? "tool_calls" : "stop");
  response.end("data: [DONE]\n\n");
});
await once(model.listen(Number(process.argv[3]), "127.0.0.1"), "listening");

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const parameters = { type: "object", properties: { item: { type: "string" } }, required: ["item"] };
const tools = [{ name: "pick_colour", description: "Lets the user pick a colour.", parameters }];
const context = [{ description: "Page", value: "catalogue" }];
const agent = new HttpAgent({ url: process.argv[2], initialState: { customer: "c-7" } });

async function turn(more = {}) {
  let last;
  await agent.runAgent({ tools, context, ...more }, { onEvent: ({ event }) => void (last = event) });
  assert.equal(last.type, "RUN_FINISHED", JSON.stringify(last));
  return last.outcome;
}

agent.addMessage({
  id: "user-1",
  role: "user",
  content: [
    { type: "text", text: "I want one of these." },
    { type: "image", source: { type: "data", value: PIXEL, mimeType: "image/png" } },
  ],
});
const { pendingToolCallIds } = await turn();
assert.deepEqual(pendingToolCallIds, ["call_0"]);
assert.deepEqual(
  agent.messages.slice(1).map((message) => message.content),
  ["A lamp.", "That is a lamp.", "30 EUR"],
);
assert.ok(JSON.stringify(prompts[0]).includes(PIXEL) && JSON.stringify(prompts[0]).includes("catalogue"));

agent.addMessage({ id: "tool-1", role: "tool", toolCallId: "call_0", content: "green" });
const [interrupt] = (await turn()).interrupts;
assert.equal(interrupt.message, "Place this order?");
assert.deepEqual(agent.state, { customer: "c-7" });

const payload = { approved: true, editedArgs: { item: "lamp", colour: "blue" } };
const outcome = await turn({ resume: [{ interruptId: interrupt.id, status: "resolved", payload }] });
assert.equal(outcome.type, "success");
assert.deepEqual(agent.state, { customer: "c-7", orders: ["blue lamp"] });
assert.equal(agent.messages.at(-1).content, "Your order is placed.");
assert.deepEqual(
  prompts[2].map((message) => message.role),
  ["system", "user", "user", "assistant", "tool", "tool", "assistant", "tool"],
);

model.close();
assert.deepEqual(complaints, []);
console.log("3 turns, no warning");
