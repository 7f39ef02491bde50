// What the three tabs show, and the one-line summary of an event.

const FAMILIES = [
  [/_ERROR$/, "error"],
  [/^RUN_/, "run"],
  [/^STEP_/, "step"],
  [/^TOOL_/, "tool"],
  [/^SUBAGENT_/, "subagent"],
  [/^(STATE_|ACTIVITY_|MESSAGES_)/, "state"],
  [/^TEXT_/, "text"],
];

const familyOf = (type) => FAMILIES.find(([pattern]) => pattern.test(type))?.[1] ?? "other";

// In the order in which they say most about an event.
const TELLING_MEMBERS = [
  ...["delta", "patch", "message", "toolCallName", "stepName", "name", "content", "snapshot", "event"],
  ...["runId", "messageId", "toolCallId", "entityId", "subagentRunId"],
];

function summaryOf({ json, text }) {
  if (json === undefined) return text;
  const event = parse(json);
  if (!(event instanceof Map)) return compact(event);
  if (Array.isArray(event.get("messages"))) return count(event.get("messages").length, "message");
  const member = TELLING_MEMBERS.find((name) => event.has(name));
  const value = event.get(member);
  if (value === undefined) return compact(event);
  if (typeof value === "string") return member === "delta" ? `“${value.slice(0, 300)}”` : value;
  if ((member === "delta" || member === "patch") && Array.isArray(value) && value.every((op) => op instanceof Map)) {
    return value.slice(0, 12).map((op) => `${op.get("op")} ${op.get("path")}`).join(", ");
  }
  return compact(value);
}

function findingView(finding, findings) {
  const others = findings.length > 1 && line("among", `${findings.indexOf(finding) + 1} of ${findings.length} here`);
  const view = notice(`chosen ${finding.severity}`, finding.rule, finding.message, others);
  const advice = finding.mend.split("`").map((piece, i) => (i % 2 === 1 ? element("code", "", piece) : piece));
  view.append(element("p", "fix", element("b", "", "Fix: "), ...advice));
  return view;
}

/** The chosen finding stays in place, and the event scrolls below it. `findings` are all those of the event. */
function eventDetails(recording, index, chosen, findings) {
  const event = recording.events[index];
  const finding = chosen && findingView(chosen, findings);
  if (!event) return [finding, element("p", "empty", "The recording has no events.")];
  const type = recording.types[event.type];
  const where = [`Event ${index}`, event.line && `line ${event.line}`, event.owner > 0 && recording.owners[event.owner]];
  const title = element("div", "title", line(familyOf(type), type, "h3"), line("note", where.filter(Boolean).join(" · "), "p"));
  if (event.json === undefined) return [finding, title, element("div", "scrolls", prose(event.text))];
  const json = parse(event.json);
  const marked = chosen?.event === index && chosen.pointer ? [nearest(json, chosen.pointer)] : [];
  return [finding, title, element("div", "scrolls", jsonView(json, new Set(marked)))];
}

function stateDetails(recording, history, index) {
  const { value, change, written } = history.after(index);
  const origin = change.event < 0 ? ["as it was at the start"] : ["last changed by ", linkTo(change.event)];
  const stop = recording.rejection?.event;
  const idle = change.event !== index && recording.types[recording.events[index]?.type] === "STATE_DELTA";
  return [
    element("p", "note", index < 0 ? "State, " : `State after event ${index}, `, ...origin),
    index >= stop
      ? notice("error", "A consumer has stopped", "No later event changes its state.", linkTo(stop))
      : idle && notice("warning", "This delta changed nothing"),
    element("div", "scrolls", jsonView(value, new Set(idle ? [] : written))),
  ];
}

const TOKEN_COUNTS = [
  ["inputTokens", "Input"],
  ["cachedInputTokens", "Cached input"],
  ["cacheWriteInputTokens", "Written to the cache"],
  ["outputTokens", "Output"],
  ["reasoningTokens", "Reasoning"],
  ["totalTokens", "Total"],
];

function usageTable(usage) {
  const name = [usage.provider, usage.model].filter(Boolean).join(" · ") || "Model not named";
  const rows = TOKEN_COUNTS.map(([key, label]) =>
    element("tr", "", element("th", "", label), element("td", "", usage[key] === undefined ? "–" : number(usage[key]))),
  );
  return element("table", "", element("caption", "", element("b", "", visible(name))), ...rows);
}

function usageDetails(recording, index) {
  if (recording.usage.length === 0) return [element("p", "empty", "The producer reported no token usage.")];
  const run = recording.runs[leading(recording.runs, (each) => each.first <= index) - 1];
  const nodes = [element("p", "note", "Tokens in the whole recording. A dash is a count that was not reported.")];
  nodes.push(...recording.usage.map(usageTable));
  if (recording.runs.length > 1 && run?.usage.length > 0) {
    nodes.push(element("p", "note", "Of those, in the run that ends at ", linkTo(run.last)), ...run.usage.map(usageTable));
  }
  return nodes;
}
