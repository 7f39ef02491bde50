// Uses the host at the given URL as a chat page does, through the official client: it presses Stop
// and sends its next message, then reloads during a run and during an approval.
// It prints one line if all went well; a warning from the client is a failure.
import assert from "node:assert/strict";
import { HttpAgent, runHttpRequest, transformHttpEventStream } from "@ag-ui/client";

const complaints = [];
console.warn = console.error = (...parts) => complaints.push(parts.join(" "));

const url = process.argv[2];
const threadId = "chat";

// The client has connectAgent(), and leaves its request to a subclass.
class ReloadingAgent extends HttpAgent {
  connect(input) {
    const request = () => this.fetch(`${this.url}/connect`, this.requestInit(input));
    return transformHttpEventStream(runHttpRequest(request));
  }
}

const texts = (page) => page.messages.map((message) => message.content);
const say = (page, content) => page.addMessage({ id: crypto.randomUUID(), role: "user", content });
const onceWritten = (page, action) => ({
  onMessagesChanged: () => void (page.messages.at(-1)?.content === "Once" && action()),
});

async function outcome(start, subscriber = {}) {
  let last;
  await start({ ...subscriber, onEvent: ({ event }) => void (last = event) });
  return last.outcome?.type ?? last.type;
}

// Stop, and at once the next message.
const first = new HttpAgent({ url, threadId, initialState: { customer: "c-7" } });
say(first, "story");
await first.runAgent({ runId: "stopped" }, onceWritten(first, () => first.abortRun()));
say(first, "shorter");
assert.equal(await outcome((s) => first.runAgent({}, s)), "success");
assert.deepEqual(texts(first), ["story", "Once", "shorter", "I have 3 messages."]);

// A reload during a run, which the new page then cancels by its thread.
say(first, "story");
await first.runAgent({ runId: "reloaded" }, onceWritten(first, () => first.abortRun()));
const second = new ReloadingAgent({ url, threadId });
let cancelling;
const cancel = () => (cancelling ??= fetch(`${url}?threadId=${threadId}`, { method: "DELETE" }));
assert.equal(await outcome((s) => second.connectAgent({}, s), onceWritten(second, cancel)), "cancelled");
assert.equal((await cancelling).status, 202);
assert.deepEqual(second.messages, first.messages);
assert.deepEqual(second.state, { customer: "c-7" });

// A reload during an approval.
say(second, "pay");
assert.equal(await outcome((s) => second.runAgent({}, s)), "interrupt");
const third = new ReloadingAgent({ url, threadId });
await third.connectAgent();
assert.deepEqual(third.messages, second.messages);
assert.deepEqual(third.pendingInterrupts, second.pendingInterrupts);
const resume = [{ interruptId: third.pendingInterrupts[0].id, status: "resolved", payload: { approved: true } }];
assert.equal(await outcome((s) => third.runAgent({ resume }, s)), "success");
// The page before still shows the question, and is answered too.
assert.equal(await outcome((s) => second.runAgent({ resume }, s)), "success");

// A thread that the host does not know leaves the page as it was.
const fresh = new ReloadingAgent({ url });
say(fresh, "draft");
await fresh.connectAgent();
assert.deepEqual(texts(fresh), ["draft"]);

assert.deepEqual(complaints, []);
console.log("stopped, reloaded and approved, no warning");
