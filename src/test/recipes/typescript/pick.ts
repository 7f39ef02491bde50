import type { Event } from "./ag-ui";

export function pick(event: Event): string | undefined {
  switch (event.type) {
    case "TEXT_MESSAGE_CONTENT":
      return event.delta;
    case "RUN_FINISHED":
      return event.outcome?.type === "interrupt" ? event.outcome.interrupts[0].id : undefined;
    default:
      return undefined;
  }
}
