// Serves CopilotKit's mock AG-UI agent on loopback, prints its URL, and stops when its input ends.
import { AGUIMock } from "@copilotkit/aimock/agui";

const mock = new AGUIMock({ host: "127.0.0.1", port: 0 })
  .onMessage("hello", "Grüß dich 👋")
  .onReasoning("think", "Let me see.")
  .onToolCall("weather", "forecast", '{"city":"Oslo"}', { result: "4 degrees" })
  .onStateKey("counter", { counter: 42 });

console.log(await mock.start());
process.stdin.on("end", () => process.exit()).resume();
