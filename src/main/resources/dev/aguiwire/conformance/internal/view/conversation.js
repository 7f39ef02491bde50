const ROLE_NAMES = new Map([
  ["user", "User"],
  ["assistant", "Assistant"],
  ["system", "System"],
  ["developer", "Developer"],
  ["tool", "Tool result"],
  ["reasoning", "Reasoning"],
  ["activity", "Activity"],
]);

const ENDINGS = new Map([
  ["failed", "The run failed"],
  ["interrupted", "The run waits for an answer"],
  ["cancelled", "The run was cancelled"],
  ["truncated", "The run was cut off"],
]);

const MESSAGES_AT_A_TIME = 60;

function notice(tone, title, text, link) {
  return element("div", `notice ${tone}`, element("div", "byline", line("", title, "b"), link), text && prose(text));
}

/** Draws the first of a message's parts or calls, and a button for the next. */
function appendSome(view, items, draw) {
  view.append(...items.slice(0, MESSAGES_AT_A_TIME).map(draw));
  const rest = items.slice(MESSAGES_AT_A_TIME);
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

/** The messages that a consumer ends with. A long conversation is drawn a stretch at a time. */
class Conversation {
  constructor(box, recording) {
    Object.assign(this, { box, recording, drawn: new Map() });
    this.calls = new Map(recording.toolCalls.map((call) => [call.id, call]));
    this.endings = new Map();
    let reached = -1;
    const order = recording.messages.map((message) => (reached = Math.max(reached, message.event ?? -1)));
    const stop = recording.rejection?.event ?? Infinity;
    for (const run of recording.runs.filter((each) => ENDINGS.has(each.outcome) && each.last < stop)) {
      const before = leading(order, (event) => event <= run.last);
      if (!this.endings.has(before)) this.endings.set(before, []);
      this.endings.get(before).push(run);
    }
    this.draw(0);
  }

  draw(from) {
    const all = this.recording.messages.length;
    const first = Math.max(0, from);
    const end = Math.min(all, first + MESSAGES_AT_A_TIME);
    const turnTo = (start) => () => {
      this.draw(start);
      this.box.scrollTop = start < first ? this.box.scrollHeight : 0;
      this.box.focus();
    };
    const endingsBefore = (position) =>
      (this.endings.get(position) ?? [])
        .slice(0, MESSAGES_AT_A_TIME)
        .map((run) => notice(run.outcome, ENDINGS.get(run.outcome), run.detail, linkTo(run.last)));
    const nodes = [];
    this.drawn.clear();
    if (first > 0) nodes.push(moreButton(`${count(first, "earlier message")}`, turnTo(first - MESSAGES_AT_A_TIME)));
    for (let position = first; position < end; position++) {
      this.drawn.set(position, this.messageView(this.recording.messages[position]));
      nodes.push(...endingsBefore(position), this.drawn.get(position));
    }
    if (end < all) nodes.push(moreButton(`${count(all - end, "later message")}`, turnTo(end)));
    else nodes.push(...endingsBefore(all));
    const { rejection } = this.recording;
    if (end === all && rejection) {
      const link = rejection.event !== undefined && linkTo(rejection.event);
      nodes.push(notice("error", "A consumer stops here", rejection.message, link));
      nodes.push(element("p", "empty note", "If ", element("code", "", "agui repair"), " can mend this, view its output to see the rest."));
    }
    this.box.replaceChildren(...(nodes.length > 0 ? nodes : [element("p", "empty", "No messages.")]));
  }

  messageView({ json, event, owner }) {
    const message = parse(json);
    const role = message.get("role");
    const content = message.get("content");
    const about = message.get("name") ?? message.get("activityType") ?? this.calls.get(message.get("toolCallId"))?.name;
    const view = element(
      "article",
      ROLE_NAMES.has(role) ? `message from-${role}` : "message",
      element(
        "div",
        "byline",
        line("", ROLE_NAMES.get(role) ?? String(role), "b"),
        about && line("", String(about)),
        owner > 0 && line("badge subagent", this.recording.owners[owner]),
        event === undefined ? line("", "from the request") : linkTo(event),
      ),
    );
    if (Array.isArray(content)) appendSome(view, content, partView);
    else if (content instanceof Map) view.append(element("div", "card", jsonView(content, new Set(), 200)));
    else if (content) view.append(role === "tool" ? element("div", "card", payloadView(content)) : prose(content));
    if (message.has("error")) view.append(notice("error", "The tool failed", message.get("error")));
    appendSome(view, message.get("toolCalls") ?? [], (call) => {
      const start = this.calls.get(call.get("id"))?.event;
      const name = line("", call.get("function").get("name"), "b");
      const title = element("div", "byline", name, start !== undefined && start !== event && linkTo(start));
      return element("div", "card", title, payloadView(call.get("function").get("arguments")));
    });
    return view;
  }

  /** Marks the message at a position, or none for -1, and brings it into sight. */
  select(position) {
    this.box.querySelector(".current")?.classList.remove("current");
    if (position < 0) return;
    if (!this.drawn.has(position)) this.draw(position - MESSAGES_AT_A_TIME / 2);
    const view = this.drawn.get(position);
    view.classList.add("current");
    const above = view.offsetTop - this.box.scrollTop;
    if (above + view.offsetHeight < 40 || above > this.box.clientHeight - 40) this.box.scrollTop = view.offsetTop - 40;
  }
}
