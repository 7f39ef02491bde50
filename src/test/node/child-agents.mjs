// Holds a two-turn conversation with the agent at the given URL through the reference client,
// approving every interrupt, and prints what the client saw as JSON.
import { HttpAgent } from "@ag-ui/client";

const warnings = [];
console.warn = console.error = (...parts) => warnings.push(parts.join(" "));

const agent = new HttpAgent({ url: process.argv[2], initialState: { owner: "parent" } });
agent.addMessage({ id: "u1", role: "user", content: "Research and pay" });

const names = new Map();
const endings = [];
const subscriber = {
  onEvent({ event }) {
    if (event.type === "SUBAGENT_STARTED") names.set(event.subagentRunId, event.name);
    if (event.type === "RUN_FINISHED" || event.type === "RUN_ERROR") endings.push(event);
  },
};

await agent.runAgent({}, subscriber);
const resume = endings[0].outcome.interrupts.map(({ id }) => ({ interruptId: id, status: "resolved" }));
await agent.runAgent({ resume }, subscriber);

const speaker = (message) => names.get(message.subagentRunId) ?? "parent";
console.log(
  JSON.stringify({
    warnings,
    subagents: [...names.values()],
    outcomes: endings.map((event) => event.outcome?.type ?? event.message),
    tokens: endings.map((event) => event.usage[0].totalTokens),
    state: agent.state,
    said: agent.messages
      .filter((message) => message.role !== "user" && typeof message.content === "string")
      .map((message) => `${speaker(message)} ${message.role}: ${message.content}`),
  }),
);
