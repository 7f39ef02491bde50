// Starts CopilotKit's runtime in front of the host at the given URL, and sends it what a chat page
// does: a message, Stop, the next message, and an approval twice. It prints one line if all went well.
import assert from "node:assert/strict";
import { once } from "node:events";

// Before the runtime is loaded, which is when it reads these.
Object.assign(process.env, {
  COPILOTKIT_TELEMETRY_DISABLED: "true",
  DO_NOT_TRACK: "1",
  AGENT_URL: process.argv[2],
  PORT: "0",
});
const plainFetch = globalThis.fetch;
const elsewhere = [];
globalThis.fetch = (target, options) => {
  const { hostname, href } = new URL(target.url ?? target);
  if (["127.0.0.1", "localhost", "[::1]"].includes(hostname)) return plainFetch(target, options);
  elsewhere.push(href);
  return Promise.reject(new Error(`${href} is not on loopback`));
};

const { HttpAgent } = await import("@ag-ui/client");
const { server } = await import("./runtime.mjs");
if (!server.listening) await once(server, "listening");

const agentUrl = `http://127.0.0.1:${server.address().port}/api/copilotkit/agent/default`;
const page = new HttpAgent({ url: `${agentUrl}/run`, threadId: "chat" });
const say = (content) => page.addMessage({ id: crypto.randomUUID(), role: "user", content });

async function turn(parameters = {}, subscriber = {}) {
  let last;
  await page.runAgent(parameters, { ...subscriber, onEvent: ({ event }) => void (last = event) });
  return last.outcome?.type ?? `${last.type} ${last.code}`;
}

say("story");
let stopping;
const stop = () => void (stopping = fetch(`${agentUrl}/stop/chat`, { method: "POST" }));
// The runtime makes up this ending when it hangs up.
assert.equal(await turn({ runId: "stopped" }, { onTextMessageContentEvent: stop }), "RUN_ERROR abort");
assert.equal((await (await stopping).json()).stopped, true);

say("shorter");
assert.equal(await turn(), "success");
assert.deepEqual(
  page.messages.map((message) => message.content),
  ["story", "Once", "shorter", "I have 3 messages."],
);

say("pay");
assert.equal(await turn(), "interrupt");
const resume = [{ interruptId: page.pendingInterrupts[0].id, status: "resolved", payload: { approved: true } }];
assert.equal(await turn({ resume }), "success");
assert.equal(await turn({ resume }), "success");

assert.deepEqual(elsewhere, []);
console.log("stopped and approved through the runtime");
server.closeAllConnections();
server.close();
