// CopilotKit's runtime with its own agent, on the model at OPENAI_BASE_URL. Prints the agent's URL.
import { createServer } from "node:http";
import { BuiltInAgent, CopilotRuntime } from "@copilotkit/runtime/v2";
import { createCopilotNodeListener } from "@copilotkit/runtime/v2/node";

const runtime = new CopilotRuntime({
  agents: { default: new BuiltInAgent({ model: "openai/scripted" }) },
});
const server = createServer(createCopilotNodeListener({ runtime, basePath: "/api" }));
server.listen(0, "127.0.0.1", () => {
  console.log(`http://127.0.0.1:${server.address().port}/api/agent/default/run`);
});
