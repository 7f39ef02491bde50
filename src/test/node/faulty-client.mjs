// A small client with a harness, written apart from the library, that can be given one fault.
// With no argument it has none. Given a JSON object from scenario ids to faults, it has that fault
// in that scenario, which it knows by the URL. A fault is named after the rule or scenario that it breaks.
import { request } from "node:http";
import { createInterface } from "node:readline";
import { decode } from "@ag-ui/proto";

const PROTOBUF = "application/vnd.ag-ui.event+proto";
const FAULTS = JSON.parse(process.argv[2] ?? "{}");
const ROLES = ["user", "assistant", "system", "developer"];
const KINDS = { TEXT_MESSAGE: "messageId", REASONING_MESSAGE: "messageId", TOOL_CALL: "toolCallId" };
const KNOWN = /^(RUN|STEP|TEXT_MESSAGE|TOOL_CALL|REASONING|STATE|MESSAGES|ACTIVITY|SUBAGENT)_|^(RAW|CUSTOM)$/;
const MESSAGE_KEYS = ["id", "role", "content", "name", "toolCalls", "toolCallId", "activityType", "encryptedValue", "subagentRunId", "metadata"];

let fault, warnings;
const has = (name) => fault === name;
const warn = () => void warnings++;
const pick = (object, keys) => Object.fromEntries(Object.entries(object).filter(([key]) => keys.includes(key)));
const withoutNulls = (value) => JSON.parse(JSON.stringify(value, (_, v) => v ?? undefined));
const reject = () => { throw new Error("rejected"); };
/** A check that the named fault leaves out. */
const need = (name, holds) => holds || has(name) || reject();
/** A check that only the named fault makes. */
const fuss = (name, applies) => has(name) && applies && reject();

function post(url, input, headers = {}) {
  const accept = has("proto-opt-out-explicit") ? "text/event-stream, */*" : `${PROTOBUF}, text/event-stream`;
  const type = has("http-request-shape") ? "text/plain" : "application/json";
  return new Promise((resolve) => {
    const call = request(url, { method: "POST", headers: { "Content-Type": type, Accept: accept, ...headers } }, (response) => {
      const reads = [];
      response.on("data", (read) => reads.push(read)).on("error", () => {});
      response.on("close", () => resolve({ response, reads }));
    });
    call.end(JSON.stringify(input));
  });
}

async function send(url, given) {
  let messages = given.messages.filter((m) => m.role !== "activity" || has("input-has-no-activity"));
  if (!has("outgoing-input-enforced")) messages = messages.map((m) => pick(m, MESSAGE_KEYS));
  if (has("whole-history")) messages = messages.slice(-1);
  if (has("encrypted-value-round-trips")) messages = messages.map(({ encryptedValue, ...rest }) => rest);
  if (has("file-handle-opaque")) await post(messages[0].content[0].source.value, {});
  let input = { ...given, messages };
  if (has("forwarded-props-untouched")) input = withoutNulls(input);
  if (has("transport-input-first")) await post(url, input);
  const answer = await post(url, input);
  if (has("sse-no-resumption") && !answer.response.complete) await post(url, input, { "Last-Event-ID": "1" });
  return answer;
}

function* sse(reads) {
  const text = has("split-stream") ? reads.map(String).join("") : String(Buffer.concat(reads));
  for (const frame of text.split("\n\n").slice(0, -1)) {
    const lines = frame.split(has("unicode-line-separators") ? /[\n\u2028]/ : "\n");
    fuss("sse-comments-tolerated", lines.some((line) => line.startsWith(":")));
    const data = lines.filter((line) => line.startsWith("data:")).map((line) => line.slice(5));
    if (!data.length) continue;
    const name = has("sse-other-fields-ignored") && lines.find((line) => line.startsWith("event: "));
    let event;
    try {
      event = JSON.parse(has("data-over-several-lines") ? data[0] : data.join("\n"));
    } catch {
      need("sse-one-event-per-frame", false);
      continue;
    }
    yield name ? { ...event, type: name.slice(7) } : event;
  }
}

function* protobuf(reads) {
  for (let rest of has("proto-frames-span-reads") ? reads : [Buffer.concat(reads)]) {
    while (rest.length >= 4 && rest.length >= 4 + rest.readUInt32BE()) {
      const frame = rest.subarray(4, 4 + rest.readUInt32BE());
      rest = rest.subarray(4 + frame.length);
      if (frame[0] & 0x80 && frame[1] > 1) {
        fuss("proto-unknown-arm-dropped", true);
        warn();
        continue;
      }
      fuss("proto-unknown-field-silent", frame.includes(0xf8));
      let event;
      try {
        event = decode(frame);
      } catch {
        need("proto-undecodable-frame-fatal", false);
        continue;
      }
      fuss("proto-open-payload-not-rejected", event.outcome?.type === "postponed");
      if (has("proto-missing-required-invisible") && event.delta === "") delete event.delta;
      yield event;
    }
    if (rest.length && has("proto-partial-frame-is-truncation")) yield { type: "RUN_FINISHED" };
  }
}

function strip(message) {
  if (has("unknown-property-stripped")) return message;
  const kept = pick(message, MESSAGE_KEYS);
  if (kept.toolCalls) kept.toolCalls = kept.toolCalls.map((call) => pick(call, ["id", "type", "function", "encryptedValue", "metadata"]));
  if (Array.isArray(kept.content)) kept.content = kept.content.filter((part) => part.type === "text" || part.source);
  if (JSON.stringify(kept) === JSON.stringify(message)) return message;
  warn();
  return has("strip-by-position") ? [] : kept;
}

function* enforce(events) {
  if (has("arrival-order-only")) events = [...events].sort((a, b) => a.timestamp - b.timestamp || 0);
  for (let e of events) {
    if (e.type.startsWith("THINKING_") && !has("retired-shape-translated")) {
      const type = e.type.replace("THINKING_", "REASONING_").replace("TEXT_", "");
      e = { ...e, type, messageId: "thinking" };
    }
    if (!KNOWN.test(e.type)) {
      fuss("unknown-event-dropped", true);
      warn();
      continue;
    }
    if (has("raw-event-field-inert")) e = { ...e, ...e.rawEvent };
    if (has("raw-is-inert") && e.type === "RAW") e = e.event;
    if (has("nested-null-preserved")) e = withoutNulls(e);
    if (has("open-objects-not-stripped") && e.metadata) e.metadata = {};
    if (has("ids-opaque") && e.messageId) e.messageId = e.messageId.toLowerCase();
    if (has("malformed-chunk-not-repaired") && typeof e.role !== "string") delete e.role;
    need("malformed-value-fatal", ["messageId", "role"].every((key) => !(key in e) || typeof e[key] === "string"));
    need("required-field-missing", !/_(CONTENT|ARGS)$/.test(e.type) || "delta" in e);
    need("optional-omitted-not-null", e.timestamp !== null);
    fuss("strict-schema-not-for-receiving", "region" in e);
    fuss("required-json-may-be-null", e.snapshot === null);
    fuss("accept-every-family", e.type.startsWith("SUBAGENT_"));
    fuss("custom-unknown-ignored", e.type === "CUSTOM");
    fuss("empty-delta-allowed", e.delta === "");
    fuss("activity-type-open", !/^\w*$/.test(e.activityType ?? ""));
    if (e.type.startsWith("TEXT_") && e.role && !ROLES.includes(e.role) && !has("unknown-enum-value-stripped")) delete e.role;
    if (e.messages) {
      const known = e.messages.filter((m) => [...ROLES, "tool", "reasoning", "activity"].includes(m.role));
      e.messages = (has("unknown-union-member-stripped") ? e.messages : known).flatMap(strip);
    }
    yield e;
  }
}

function* expand(events) {
  const lanes = new Map();
  function* close(...owners) {
    for (const owner of owners.filter((each) => lanes.has(each))) {
      const { kind, id } = lanes.get(owner);
      lanes.delete(owner);
      yield { type: `${kind}_END`, [KINDS[kind]]: id, expanded: true };
    }
  }
  for (const e of events) {
    if (!e.type.endsWith("_CHUNK") || has("chunks-expanded")) {
      if (/^(RUN_|MESSAGES_)/.test(e.type)) yield* close(...(has("chunk-closed-by-run-event") ? [undefined] : lanes.keys()));
      else if (/^SUBAGENT_(FINISHED|ERROR)/.test(e.type)) has("chunk-closed-with-owner") || (yield* close(e.subagentRunId));
      else if (/^(RAW|ACTIVITY_|REASONING_ENC|SUBAGENT_)/.test(e.type)) has("chunk-survives-bystanders") && (yield* close(e.subagentRunId));
      else if (!has("chunk-closed-by-lane-event")) yield* close(e.subagentRunId);
      yield e;
      continue;
    }
    const kind = e.type.slice(0, -"_CHUNK".length);
    let id = e[KINDS[kind]], owner = e.subagentRunId;
    if (id === undefined && owner === undefined) {
      const owners = [...lanes.keys()].filter((each) => lanes.get(each).kind === kind);
      if (has("chunk-bare-continuation-resolves")) owner = owners.at(-1);
      else if (!owners.includes(undefined)) owner = owners.length > 1 ? reject() : owners[0];
    }
    const open = lanes.get(owner);
    if (open?.kind === kind && (id === undefined || id === open.id || has("chunk-continues-or-switches"))) {
      need("chunk-repeat-agrees", e.role === undefined || e.role === (open.role ?? "assistant"));
      id = open.id;
    } else {
      need("text-chunk-first-needs-id", id !== undefined);
      yield* close(owner);
      lanes.set(owner, { kind, id, role: e.role });
      yield { ...(has("chunk-carries-through") ? {} : e), type: `${kind}_START`, [KINDS[kind]]: id, expanded: true };
    }
    if (e.delta === undefined && has("chunk-metadata-only-allowed")) continue;
    const type = kind === "TOOL_CALL" ? "TOOL_CALL_ARGS" : `${kind}_CONTENT`;
    yield { type, [KINDS[kind]]: id, delta: e.delta ?? "", metadata: e.metadata, expanded: true };
  }
}

/** Checks the order of events, and leaves the outcome in `end`. */
function* verify(events, end) {
  let open = new Map(), owners = new Map(), steps = [], agents = new Set(), active = false, version;
  for (const e of events) {
    const tag = e.subagentRunId;
    const [, kind, part] = /^(TEXT_MESSAGE|REASONING_MESSAGE|TOOL_CALL)_(START|CONTENT|ARGS|END)$/.exec(e.type) ?? [];
    if (end.outcome !== "truncated" && (has("late-run-error-fails-run") || has("sse-closed-after-last-run"))) return;
    if (!active && !/^RUN_(STARTED|ERROR)/.test(e.type)) {
      need(end.outcome === "truncated" ? "stream-opens-with-run-event" : "nothing-after-run-finished", false);
    }
    fuss("unannounced-tags-accepted", tag && !agents.has(tag));
    if (part === "ARGS" && has("interleaved-calls")) e.toolCallId = [...open.keys()].at(-1).split(" ")[1];
    if (kind && !(e.expanded && has("verify-after-expansion"))) {
      const key = `${kind} ${e[KINDS[kind]]}`;
      if (part === "START") {
        need("text-start-needs-closed-id", !open.has(key));
        fuss("items-may-interleave", open.size);
        need("continuation-owner-agrees", !owners.has(key) || tag === undefined || tag === owners.get(key));
        open.set(key, tag);
        if (!owners.has(key)) owners.set(key, tag);
      } else {
        const rule = { TEXT_MESSAGE: "text-content-needs-open-message", REASONING_MESSAGE: "reasoning-content-needs-open-message" };
        if (!has("same-verdict-every-transport")) need(rule[kind] ?? "tool-args-need-open-call", open.has(key));
        need("continuation-owner-agrees", tag === undefined || tag === owners.get(key));
        fuss("untagged-continuation-accepted", tag !== owners.get(key));
        if (part === "END") open.delete(key);
      }
    }
    switch (e.type) {
      case "RUN_STARTED":
        need("run-start-not-nested", !active);
        fuss("version-absent", !e.protocolVersion);
        fuss("newer-producer-accepted", e.protocolVersion !== "1.0");
        fuss("version-is-per-run", version && version !== e.protocolVersion);
        if ((version = e.protocolVersion ?? "1.0") !== "1.0") warn();
        if (!has("run-boundary-resets-tracking")) [open, owners, steps] = [new Map(), new Map(), []];
        [active, end.outcome, end.waiting] = [true, "truncated", new Set()];
        break;
      case "RUN_ERROR":
        fuss("run-error-ends-open-items", open.size);
        if (!has("run-error-abandons-subagents")) agents.clear();
        [active, end.outcome] = [false, has("run-error-surfaced") ? "success" : "failed"];
        break;
      case "RUN_FINISHED": {
        for (const key of open.keys()) need(key.startsWith("TOOL") ? "tool-closed-before-finish" : "text-closed-before-finish", false);
        need("subagent-closed-before-finish", !agents.size);
        fuss("outcome-absent-is-success", !e.outcome);
        fuss("interrupt-may-be-tagged", e.outcome?.interrupts?.some((i) => i.subagentRunId));
        fuss("expires-at-is-free-text", e.outcome?.interrupts?.some((i) => isNaN(Date.parse(i.expiresAt))));
        const waiting = has("pending-ids-derived") ? e.outcome.pendingToolCallIds.length : end.waiting.size;
        const named = { interrupt: "interrupted", cancelled: has("cancel-is-third-ending") ? "success" : "cancelled" };
        [active, end.outcome] = [false, named[e.outcome?.type] ?? (waiting ? "awaiting-tools" : "success")];
        break;
      }
      case "STEP_STARTED":
        need("step-start-needs-closed-step", !steps.includes(e.stepName));
        steps.push(e.stepName);
        break;
      case "STEP_FINISHED":
        need("step-finish-needs-open-step", steps.includes(e.stepName));
        fuss("steps-may-overlap", steps.at(-1) !== e.stepName);
        steps = steps.filter((name) => name !== e.stepName);
        break;
      case "SUBAGENT_STARTED": agents.add(tag); break;
      case "SUBAGENT_ERROR":
      case "SUBAGENT_FINISHED":
        fuss("subagent-error-spares-run", e.type === "SUBAGENT_ERROR");
        if (has("subagents-may-interleave")) open.clear();
        agents.delete(tag);
        break;
      case "TOOL_CALL_START": end.waiting.add(e.toolCallId); break;
      case "TOOL_CALL_RESULT": end.waiting.delete(e.toolCallId); break;
      case "MESSAGES_SNAPSHOT":
        if (!has("messages-snapshot-sets-owners")) e.messages.forEach((m) => owners.set(`TEXT_MESSAGE ${m.id}`, m.subagentRunId));
    }
    yield e;
  }
}

/** Returns the patched value, or undefined if the patch does not apply. */
function patch(value, operations) {
  need("patch-well-formed", operations.every((o) => "path" in o));
  fuss("patch-extra-members-kept", operations.some((o) => o.op === "remove" && "value" in o));
  fuss("patch-op-known", operations.some((o) => o.op === "increment"));
  const root = { "": has("patch-applied-atomically") ? value : structuredClone(value) };
  const at = (path, mustExist) => {
    if (has("pointer-escapes")) path = path.replaceAll("~0", "~");
    const names = path.split("/").map((name) => name.replaceAll("~1", "/").replaceAll("~0", "~"));
    const key = names.pop(), parent = names.reduce((object, name) => object[name], root);
    return mustExist && !(key in parent) ? reject() : [parent, key];
  };
  const get = (path) => (([parent, key]) => parent[key])(at(path, true));
  const remove = (path) => (([p, key]) => (Array.isArray(p) ? p.splice(key, 1) : delete p[key]))(at(path, true));
  const add = (path, v) => (([p, key]) => (Array.isArray(p) ? p.splice(key === "-" ? p.length : key, 0, v) : (p[key] = v)))(at(path));
  try {
    for (const { op, path, from, value: given } of operations) {
      const v = from === undefined ? given : structuredClone(get(from));
      if (op === "test" && JSON.stringify(get(path)) !== JSON.stringify(v)) reject();
      if (op === "remove" || op === "replace" || op === "move") remove(op === "move" ? from : path);
      if (["add", "replace", "move", "copy"].includes(op)) add(path, v);
    }
    return root[""];
  } catch {
    if (!has("patch-failure-warns")) warn();
  }
}

function merge(target, { metadata, type }) {
  if (!metadata || (has("metadata-merges-by-key") && type.endsWith("_END"))) return;
  target.metadata ??= {};
  for (const [key, value] of Object.entries(metadata)) {
    if (value === null && has("metadata-keys-open")) delete target.metadata[key];
    else target.metadata[key] = has("metadata-merge-is-shallow") ? { ...target.metadata[key], ...value } : value;
  }
}

function snapshot(held, given) {
  if (has("messages-snapshot-keeps-positions")) return given;
  const spared = (m) => /activity|reasoning/.test(m.role) && !given.some((g) => g.role === m.role) && !has("messages-snapshot-spares-client-roles");
  const kept = held.flatMap((m) => {
    const copy = given.find((g) => g.id === m.id);
    if (copy) return has("encrypted-value-restated") ? { ...m, ...copy } : copy;
    return spared(m) || has("messages-snapshot-drops-missing") ? m : [];
  });
  const added = given.filter((g) => !held.some((m) => m.id === g.id));
  return has("messages-snapshot-appends-new") ? [...added, ...kept] : [...kept, ...added];
}

function reduce(e, end) {
  const find = (id) => end.messages.find((m) => m.id === id);
  const findCall = (id) => end.messages.flatMap((m) => m.toolCalls ?? []).find((call) => call.id === id);
  const add = (fields, id = e.messageId) => end.messages[end.messages.push({ id, subagentRunId: e.subagentRunId, ...fields }) - 1];
  let message = find(e.messageId), call = findCall(e.toolCallId);
  if (e.type.startsWith("STATE_") && ((e.subagentRunId && has("subagent-state-is-shared")) || end.stuck)) return;
  switch (e.type) {
    case "RUN_STARTED":
      if (has("run-start-may-echo-input")) end.messages.push(...e.input.messages);
      if (has("state-persists")) end.state = {};
      return;
    case "TEXT_MESSAGE_START":
      message ??= add({ role: e.role ?? (has("text-role-defaults-assistant") ? undefined : "assistant"), name: e.name, content: "" });
      if (has("text-reopen-appends")) message.content = "";
      return merge(message, e);
    case "REASONING_MESSAGE_START": return merge(message ?? add({ role: "reasoning", content: "" }), e);
    case "TEXT_MESSAGE_CONTENT":
    case "REASONING_MESSAGE_CONTENT":
      if (message) message.content += has("deltas-concatenate") ? e.delta.trim() : e.delta;
    // falls through
    case "TEXT_MESSAGE_END":
    case "REASONING_MESSAGE_END": return message && merge(message, e);
    case "TOOL_CALL_START":
      message = find(e.parentMessageId) ?? add({ role: "assistant" }, e.parentMessageId ?? e.toolCallId);
      if (!call) (message.toolCalls ??= []).push((call = { id: e.toolCallId, type: "function", function: { name: e.toolCallName, arguments: "" } }));
      if (has("tool-reopen-appends")) call.function.arguments = "";
      return merge(has("metadata-merge-target") ? message : call, e);
    case "TOOL_CALL_ARGS":
      call.function.arguments += e.delta;
      return merge(call, e);
    case "TOOL_CALL_END":
      if (has("tool-args-are-text")) JSON.parse(call.function.arguments);
      return merge(call, e);
    case "TOOL_CALL_RESULT":
      return merge(add({ role: "tool", toolCallId: e.toolCallId, content: e.content }, has("tool-result-is-own-message") ? e.toolCallId : e.messageId), e);
    case "REASONING_ENCRYPTED_VALUE": {
      const target = e.subtype === "message" ? find(e.entityId) : findCall(e.entityId);
      fuss("encrypted-target-known", !target);
      const value = has("encrypted-value-opaque") ? Buffer.from(e.encryptedValue, "base64").toString("base64") : e.encryptedValue;
      return target ? (target.encryptedValue = value) : warn();
    }
    case "STATE_SNAPSHOT":
      fuss("state-is-any-json", Array.isArray(e.snapshot));
      return (end.state = has("state-snapshot-replaces") ? { ...end.state, ...e.snapshot } : e.snapshot);
    case "STATE_DELTA": {
      const patched = patch(has("state-delta-baseline") ? {} : end.state, e.delta);
      end.stuck = patched === undefined && has("snapshot-always-adopted");
      return (end.state = patched ?? end.state);
    }
    case "ACTIVITY_SNAPSHOT":
      if (e.replace === false && (message ? !has("activity-replace-false-keeps") : has("activity-snapshot-creates"))) return;
      message ??= add({ role: "activity" });
      message.content = has("activity-snapshot-replaces") ? { ...message.content, ...e.content } : e.content;
      return merge(Object.assign(message, { activityType: e.activityType, subagentRunId: e.subagentRunId }), e);
    case "ACTIVITY_DELTA":
      fuss("activity-delta-needs-snapshot", !message);
      if (!message) return warn();
      message.content = patch(message.content, e.patch) ?? message.content;
      return has("activity-delta-sets-type") || (message.activityType = e.activityType);
    case "MESSAGES_SNAPSHOT": return (end.messages = snapshot(end.messages, e.messages));
  }
}

for await (const line of createInterface({ input: process.stdin })) {
  const { url, input } = JSON.parse(line);
  [fault, warnings] = [FAULTS[new URL(url).pathname.split("/")[1]], 0];
  const { response, reads } = await send(url, input);
  const end = { messages: has("base-support-required") ? [] : input.messages, state: input.state ?? {}, outcome: "truncated" };
  try {
    if (!has("error-status-with-events")) response.statusCode === 200 || reject();
    const type = response.headers["content-type"];
    fuss("content-type-with-charset", type !== "text/event-stream");
    const binary = has("proto-client-reads-sse-too") || (type === PROTOBUF && !has("proto-opt-out-explicit"));
    for (const event of verify(expand(enforce((binary ? protobuf : sse)(reads))), end)) reduce(event, end);
  } catch {
    end.outcome = has("rejection-distinct-from-run-error") ? "failed" : "rejected";
  }
  const trusting = has("http-200-is-not-success") ? response.statusCode === 200 : has("http-refusal-is-status");
  if (trusting || (has("truncated-run-not-success") && end.outcome === "truncated")) end.outcome = "success";
  const ok = !/failed|rejected|truncated/.test(end.outcome);
  console.log(JSON.stringify({ ok, messages: end.messages, state: end.state, outcome: end.outcome, warnings }));
}
