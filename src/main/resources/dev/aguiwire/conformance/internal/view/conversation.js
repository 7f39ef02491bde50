const ENDINGS = new Map([
  ["failed", "The run failed"],
  ["interrupted", "The run waits for an answer"],
  ["cancelled", "The run was cancelled"],
  ["truncated", "The run was cut off"],
]);

const ENTRIES_AT_A_TIME = 60;

/** What happened between the messages, in order: endings, answers, and subagents that failed. */
function noticesOf({ runs, answers, failures, owners, rejection }) {
  const stop = rejection?.event ?? Infinity;
  return [
    ...answers.map(({ event, status, interrupt, payload }) => ({
      event,
      tone: status === "cancelled" ? "cancelled" : "info",
      title: `${status === "cancelled" ? "Not answered" : "Answered"}: ${interrupt}`,
      text: payload,
    })),
    ...failures.map(({ event, owner, message }) => ({ event, tone: "failed", title: `Subagent ${owners[owner]} failed`, text: message })),
    ...runs
      .filter((run) => ENDINGS.has(run.outcome) && run.last < stop)
      .map((run) => ({ event: run.last, tone: run.outcome, title: ENDINGS.get(run.outcome), text: run.detail })),
  ].sort((a, b) => a.event - b.event);
}

/** The messages that a consumer ends with. A long conversation is drawn a stretch at a time. */
class Conversation {
  constructor(box, recording) {
    Object.assign(this, { box, recording, drawn: new Map(), entries: [], entryOfMessage: [], entryAtEvent: new Map() });
    const { messages, events, rejection } = recording;
    const resultsIn = (message) => (message.calls ?? []).flatMap((call) => call.results);
    const paired = new Set(messages.flatMap(resultsIn));
    const notices = noticesOf(recording);

    // From the end, so that a notice follows the last message that had arrived before it.
    for (let position = messages.length - 1; position >= 0; position--) {
      if (paired.has(position)) continue;
      while (notices.at(-1)?.event >= messages[position].arrival) this.entries.push(notices.pop());
      this.entries.push({ position });
    }
    this.entries = [...notices, ...this.entries.reverse()];
    if (rejection && recording.unchecked) {
      this.entries.push({ event: rejection.event, tone: "error", title: "The recording is incomplete", text: rejection.message });
    } else if (rejection) {
      const text = `${rejection.message}\n\nIf "agui repair" can fix this, view its output to see the rest.`;
      this.entries.push({ event: rejection.event, tone: "error", title: "A consumer stops here", text });
    }

    this.entries.forEach(({ position, event }, entry) => {
      if (position === undefined) return this.entryAtEvent.set(event, entry);
      for (const held of [position, ...resultsIn(messages[position])]) this.entryOfMessage[held] = entry;
    });
    const arrivals = new Map(messages.map((message, position) => [message.arrival, this.entryOfMessage[position]]));
    let latest = arrivals.get(-1) ?? 0;
    this.entryNear = events.map(
      (event, index) => (latest = this.entryAtEvent.get(index) ?? this.entryOfMessage[event.message] ?? arrivals.get(index) ?? latest),
    );
    this.draw(0);
  }

  draw(from) {
    const all = this.entries.length;
    const first = Math.max(0, from);
    const end = Math.min(all, first + ENTRIES_AT_A_TIME);
    const turnTo = (start) => () => {
      this.draw(start);
      this.box.scrollTop = start < first ? this.box.scrollHeight : 0;
      this.box.focus();
    };
    this.drawn.clear();
    for (let entry = first; entry < end; entry++) {
      const { position, event, tone, title, text } = this.entries[entry];
      const link = event >= 0 && linkTo(event);
      this.drawn.set(entry, position === undefined ? notice(tone, title, text, link) : messageView(position, this.recording));
    }
    const nodes = [
      first > 0 && moreButton(`${number(first)} earlier`, turnTo(first - ENTRIES_AT_A_TIME)),
      ...this.drawn.values(),
      end < all && moreButton(`${number(all - end)} later`, turnTo(end)),
      all === 0 && element("p", "empty", "No messages."),
    ];
    this.box.replaceChildren(...nodes.filter(Boolean));
  }

  /** Marks what an event is about and brings it into sight, or else what came last before it. */
  select(index) {
    const { message, item } = this.recording.events[index];
    const view = this.viewOf(this.entryNear[index], message);
    if (!view) return;
    const isCall = this.recording.types[this.recording.events[index].type].startsWith("TOOL_CALL_");
    const part = (isCall && [...view.querySelectorAll(".call")].find((card) => card.dataset.call === item)) || view;
    if (message !== undefined || this.entryAtEvent.has(index)) part.classList.add("current");
    bringIntoSight(part, this.box);
  }

  /** Marks a message that no event is about, and brings it into sight. */
  selectMessage(position) {
    const view = this.viewOf(this.entryOfMessage[position], position);
    view.classList.add("current");
    bringIntoSight(view, this.box);
  }

  viewOf(entry, position) {
    this.box.querySelector(".current")?.classList.remove("current");
    if (!(entry in this.entries)) return undefined;
    if (!this.drawn.has(entry)) this.draw(entry - ENTRIES_AT_A_TIME / 2);
    const view = this.drawn.get(entry);
    return view.querySelector(`[data-message="${position}"]`) ?? view;
  }
}
