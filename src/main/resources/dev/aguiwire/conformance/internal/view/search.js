// Finds text as the page shows it: decoded, indented, and joined across deltas.

/** Matches the text in any case, with any spacing between words and around JSON's punctuation. */
function patternOf(sought) {
  const tokens = sought.match(/[{}[\]:,]|[^\s{}[\]:,]+/g) ?? [];
  const isWord = (token) => !/^[{}[\]:,]$/.test(token);
  const gapBefore = (i) => (i === 0 ? "" : isWord(tokens[i - 1]) && isWord(tokens[i]) ? "\\s+" : "\\s*");
  return new RegExp(tokens.map((token, i) => gapBefore(i) + token.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&")).join(""), "gi");
}

/** JSON text, followed by the other spellings that the page gives its strings. */
function spellings(json) {
  if (!json.includes("\\")) return json;
  const texts = [json];
  for (const waiting = [parse(json)]; waiting.length > 0; ) {
    const value = waiting.pop();
    if (typeof value === "string") {
      texts.push(value, visible(JSON.stringify(value)), embeddedSpellings(value));
    } else if (!(value instanceof Literal)) {
      for (const [name, member] of value.entries()) waiting.push(member, ...(value instanceof Map ? [name] : []));
    }
  }
  return texts.join("\0");
}

const embeddedSpellings = (text) => (embeddedJson(text) ? spellings(text) : "");

class Search {
  constructor(recording) {
    this.recording = recording;
  }

  /** Reads the whole recording, so it waits for the first search. */
  index() {
    const { events, types, messages } = this.recording;
    this.texts = events.map((event) => (event.json === undefined ? event.text : spellings(event.json)));
    this.messages = messages.map((message) => spellings(message.json));
    this.streams = [];
    const latest = new Map();
    events.forEach((event, index) => {
      const [, family, part] = /^(.*)_(START|CONTENT|ARGS|CHUNK)$/.exec(types[event.type]) ?? [];
      const key = `${family} ${event.item ?? event.owner}`;
      if (part === "START") latest.delete(key);
      const delta = part && JSON.parse(event.json).delta;
      if (typeof delta !== "string" || delta === "") return;
      if (!latest.has(key)) {
        latest.set(key, { text: "", pieces: [] });
        this.streams.push(latest.get(key));
      }
      const stream = latest.get(key);
      stream.pieces.push({ index, start: stream.text.length });
      stream.text += delta;
    });
    for (const stream of this.streams) stream.decoded = embeddedSpellings(stream.text);
  }

  /** The events that hold the text or a part of it, and where else it is. */
  find(sought) {
    if (!this.texts) this.index();
    const { events, owners, findings, messages, initialState, answers } = this.recording;
    const pattern = patternOf(sought);
    const holds = (text) => text.search(pattern) >= 0;
    const named = owners.map((owner, number) => number > 0 && holds(owner));
    const found = new Set();
    this.texts.forEach((text, index) => (named[events[index].owner] || holds(text)) && found.add(index));
    for (const { text, decoded, pieces } of this.streams) {
      for (const match of text.matchAll(pattern)) {
        const end = match.index + match[0].length;
        let piece = leading(pieces, ({ start }) => start <= match.index) - 1;
        for (; pieces[piece]?.start < end; piece++) found.add(pieces[piece].index);
      }
      if (!holds(text) && holds(decoded)) pieces.forEach(({ index }) => found.add(index));
    }
    for (const finding of findings) {
      if (finding.near in events && [finding.rule, finding.message].some(holds)) found.add(finding.near);
    }
    const inRequest = messages.flatMap((message, position) => (message.event === undefined && holds(this.messages[position]) ? [position] : []));
    const saved = [initialState, ...answers.filter(({ event }) => event < 0).map(({ payload }) => payload ?? "")];
    return { events: found, inRequest, elsewhereInRequest: saved.some((json) => holds(spellings(json))) };
  }
}
