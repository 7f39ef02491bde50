// How one message is drawn.

const ROLE_NAMES = new Map([
  ["user", "User"],
  ["assistant", "Assistant"],
  ["system", "System"],
  ["developer", "Developer"],
  ["tool", "Tool result"],
  ["reasoning", "Reasoning"],
  ["activity", "Activity"],
]);

const PARTS_AT_A_TIME = 60;

/** Draws the first of a message's parts or calls, and a button for the next. */
function appendSome(view, items, draw) {
  view.append(...items.slice(0, PARTS_AT_A_TIME).map(draw));
  const rest = items.slice(PARTS_AT_A_TIME);
  if (rest.length === 0) return;
  const more = moreButton(`${number(rest.length)} more`, () => {
    more.remove();
    appendSome(view, rest, draw);
  });
  view.append(more);
}

function partView(part) {
  if (part.get("type") === "text") return prose(part.get("text"));
  const source = part.get("source");
  if (!(source instanceof Map)) return element("div", "card", jsonView(part));
  const inline = source.get("type") === "data";
  // Only formats that can hold no script or link are drawn; an address is shown and never fetched.
  if (inline && /^image\/(png|jpeg|gif|webp)$/.test(source.get("mimeType"))) {
    const image = element("img");
    image.alt = "An attached image";
    image.src = `data:${source.get("mimeType")};base64,${source.get("value")}`;
    return image;
  }
  const about = [source.get("mimeType"), inline ? "inline data" : source.get("value")].filter(Boolean).join(" · ");
  return element("div", "card", element("div", "byline", line("", String(part.get("type")), "b"), line("", about)));
}

/** Arguments and results are text, which is nearly always JSON and reads better as such. */
function payloadView(text) {
  const json = embeddedJson(text);
  return json ? jsonView(json, new Set(), 200) : text && prose(text);
}

function originOf({ event, owner }, owners) {
  return [owner > 0 && line("badge subagent", owners[owner]), event === undefined ? line("", "from the request") : linkTo(event)];
}

function appendContent(view, message) {
  const content = message.get("content");
  if (Array.isArray(content)) appendSome(view, content, partView);
  else if (content instanceof Map) view.append(element("div", "card", jsonView(content, new Set(), 200)));
  else if (content) view.append(message.get("role") === "tool" ? payloadView(content) : prose(content));
  if (message.has("error")) view.append(notice("error", "The tool failed", message.get("error")));
}

/** A call's card: its name, its arguments, and the results that answer it. */
function callView(call, { event, results }, shownIn, recording) {
  const name = line("", call.get("function").get("name"), "b");
  const title = element("div", "byline", name, event !== undefined && event !== shownIn.event && linkTo(event));
  const card = element("div", "card call", title, payloadView(call.get("function").get("arguments")));
  card.dataset.call = call.get("id");
  appendSome(card, results, (position) => {
    const result = recording.messages[position];
    const view = element("div", "result", element("div", "byline", line("", "Result", "b"), ...originOf(result, recording.owners)));
    view.dataset.message = position;
    appendContent(view, parse(result.json));
    return view;
  });
  return card;
}

function messageView(position, recording) {
  const held = recording.messages[position];
  const message = parse(held.json);
  const role = message.get("role");
  const about = message.get("name") ?? message.get("activityType") ?? message.get("toolCallId");
  const title = [line("", ROLE_NAMES.get(role) ?? String(role), "b"), about && line("", String(about))];
  const byline = element("div", "byline", ...title, ...originOf(held, recording.owners));
  const view = element("article", ROLE_NAMES.has(role) ? `message from-${role}` : "message", byline);
  view.dataset.message = position;
  appendContent(view, message);
  const calls = (held.calls ?? []).map((about, i) => [message.get("toolCalls")[i], about]);
  appendSome(view, calls, ([call, about]) => callView(call, about, held, recording));
  return view;
}
