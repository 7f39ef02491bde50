// The official client. Copy this beside its node_modules: agui test client -- node harness.mjs
import { createInterface } from "node:readline";
import { HttpAgent } from "@ag-ui/client";

for await (const line of createInterface({ input: process.stdin })) {
  const { url, input } = JSON.parse(line);
  const agent = new HttpAgent({ url, threadId: input.threadId, initialMessages: input.messages, initialState: input.state });
  let outcome, warnings = 0;
  console.warn = () => void warnings++;
  await agent
    .runAgent(input, {
      onRunStartedEvent: () => void (outcome = undefined),
      onRunErrorEvent: () => void (outcome = "failed"),
      onRunFinishedEvent: (end) => {
        outcome = end.outcome === "interrupt" ? "interrupted" : end.pendingToolCallIds?.length ? "awaiting-tools" : end.outcome;
      },
    })
    .catch(() => (outcome = "rejected"));
  const ok = outcome !== "failed" && outcome !== "rejected";
  console.log(JSON.stringify({ ok, messages: agent.messages, state: agent.state, outcome, warnings }));
}
