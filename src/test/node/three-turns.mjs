// Holds a conversation with the shop agent at the given URL, through the official client: an image
// and a front-end tool, then an interrupt, then its resumption, with shared state throughout.
// It prints one line if all went well; a warning from the client is a failure.
import assert from "node:assert/strict";
import { HttpAgent } from "@ag-ui/client";

const complaints = [];
console.warn = console.error = (...parts) => complaints.push(parts.join(" "));

const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const tools = [
  {
    name: "pick_colour",
    description: "Lets the user pick a colour.",
    parameters: { type: "object", properties: { item: { type: "string" } }, required: ["item"] },
  },
];

const agent = new HttpAgent({ url: process.argv[2], initialState: { customer: "c-7" } });

async function turn(parameters = {}) {
  let last;
  await agent.runAgent({ tools, ...parameters }, { onEvent: ({ event }) => void (last = event) });
  assert.equal(last.type, "RUN_FINISHED", JSON.stringify(last));
  return last;
}

const lastCall = () => agent.messages.flatMap((message) => message.toolCalls ?? []).at(-1);

agent.addMessage({
  id: "user-1",
  role: "user",
  content: [
    { type: "text", text: "I want one of these." },
    { type: "image", source: { type: "data", value: PIXEL, mimeType: "image/png" } },
  ],
});
const first = await turn();
const pick = lastCall();
assert.equal(agent.messages[1].content, "That image/png shows a lamp.");
assert.deepEqual(pick.function, { name: "pick_colour", arguments: '{"item":"lamp"}' });
assert.deepEqual(first.outcome.pendingToolCallIds, [pick.id]);

agent.addMessage({ id: "tool-1", role: "tool", toolCallId: pick.id, content: "green" });
const second = await turn();
const [interrupt] = second.outcome.interrupts;
assert.equal(lastCall().function.name, "place_order");
assert.notEqual(lastCall().id, pick.id);
assert.equal(interrupt.toolCallId, lastCall().id);
const order = { item: "lamp", colour: "green" };
assert.deepEqual(agent.state, { customer: "c-7", order, status: "proposed" });

const approval = { interruptId: interrupt.id, status: "resolved", payload: { approved: true } };
const third = await turn({ resume: [approval] });
assert.equal(third.outcome?.type ?? "success", "success");
assert.deepEqual(agent.state, { customer: "c-7", order, status: "placed" });
assert.deepEqual(
  agent.messages.map((message) => message.role),
  ["user", "assistant", "tool", "assistant", "tool", "assistant"],
);
assert.equal(agent.messages.at(-1).content, "Your order is placed.");
assert.equal(new Set(agent.messages.map((message) => message.id)).size, 6);

assert.deepEqual(complaints, []);
console.log("3 turns, no warning");
