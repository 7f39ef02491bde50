// Puts the panels together around one selected event.

const recording = JSON.parse(byId("recording").textContent);
const { events, types, owners, findings, spans } = recording;
const SEVERITIES = ["error", "warning", "info"];
const TABS = ["event", "state", "usage"];

const stateHistory = new StateHistory(recording.initialState, recording.stateChanges);
const conversation = new Conversation(byId("conversation"), recording);
const search = new Search(recording);
const address = new Address((hash) => open(hash));
const findingsByEvent = new Map();
for (const finding of findings) {
  if (!findingsByEvent.has(finding.near)) findingsByEvent.set(finding.near, []);
  findingsByEvent.get(finding.near).push(finding);
}

let current = -1;
let chosen;
let tab = "event";
// True while a key is held or the slider dragged: what is passed then stays out of the history.
let passing = false;

const gravestOf = (some) => SEVERITIES.map((severity) => some.find((finding) => finding.severity === severity)).find(Boolean);
const along = (index) => `${(100 * index) / Math.max(1, events.length - 1)}%`;

const eventList = new List(byId("events"), {
  rowHeight: 26,
  empty: events.length > 0 ? "No event passes the filters." : "No events.",
  choose: (index) => visit(index),
  draw(index) {
    const event = events[index];
    const worst = gravestOf(findingsByEvent.get(index) ?? [])?.severity;
    return [
      element("span", "index", String(index)),
      line(`type ${familyOf(types[event.type])}`, types[event.type]),
      line("summary", summaryOf(event)),
      event.owner > 0 && line("badge subagent", owners[event.owner]),
      worst && element("span", `badge ${worst}`, worst),
    ];
  },
});

const timeline = new List(byId("timeline"), {
  rowHeight: 24,
  empty: "No runs, steps, tool calls or subagents.",
  choose: (span) => visit(span.first),
  draw(span) {
    const took = span.millis > 0 && element("span", "note", duration(span.millis));
    const status = span.status && element("span", `note status ${span.status}`, span.status);
    const label = element("span", "label", span.kind === "run" && element("b", "", "Run"), line("", span.label), status || took);
    label.style.paddingLeft = `${Math.min(6, span.depth) * 12}px`;
    const unfinished = span.status === "open" || span.status === "truncated";
    const bar = element("span", `span ${span.status === "failed" ? "failed" : span.kind}${unfinished ? " unfinished" : ""}`);
    bar.style.left = along(span.first);
    bar.style.width = along(span.last - span.first);
    label.title = bar.title = `${span.kind} ${visible(span.label)}: events ${span.first} to ${span.last}`;
    return [label, element("span", "track", bar)];
  },
});

const findingList = new List(byId("findings"), {
  rowHeight: 50,
  empty: "No findings.",
  choose: (finding) => visit(finding.near, finding),
  draw(finding) {
    const where = finding.event in events ? `event ${finding.event}` : finding.line ? `line ${finding.line}` : "link";
    const place = Object.assign(link(where, addressOf(finding.near, finding)), { tabIndex: -1 });
    const severity = element("span", `badge ${finding.severity}`, finding.severity);
    return [element("div", "byline", severity, line("", finding.rule), place), line("", finding.message)];
  },
});

function showDetails(nodes) {
  for (const name of TABS) {
    byId(`tab-${name}`).setAttribute("aria-selected", name === tab);
    byId(`tab-${name}`).tabIndex = name === tab ? 0 : -1;
  }
  byId("details").setAttribute("aria-labelledby", `tab-${tab}`);
  byId("details").replaceChildren(...nodes.filter(Boolean));
  byId("details").scrollTop = 0;
  const mark = byId("details").querySelector("mark");
  bringIntoSight(mark, mark?.closest(".scrolls"));
}

function showTab(name) {
  tab = name;
  if (name === "state") showDetails(stateDetails(recording, stateHistory, current));
  else if (name === "usage") showDetails(usageDetails(recording, current));
  else showDetails(eventDetails(recording, current, chosen, findingsByEvent.get(current) ?? []));
}

/** Where an event is among those that pass the filters, or -1. */
function rowOf(index) {
  const position = leading(eventList.items, (other) => other < index);
  return eventList.items[position] === index ? position : -1;
}

/** The row of the timeline that an event belongs to, or -1. */
function barOf(index) {
  const { owner, item, type } = events[index];
  const covers = (span) => span.first <= index && index <= span.last;
  const kind = { RUN: "run", STEP: "step", SUBAGENT: "subagent", TOOL: "tool" }[types[type].split("_")[0]];
  const isOwn = (span) =>
    kind === "tool" ? span.first <= index && events[span.first].item === item : span.first === index || (span.last === index && span.status !== "open");
  const own = timeline.items.findLastIndex((span) => span.kind === kind && isOwn(span));
  return own >= 0 ? own : timeline.items.findLastIndex((span) => span.kind !== "tool" && span.owner === owner && covers(span));
}

/** Selects an event with one of its findings, by default the gravest, and lifts the filters if they hide it. */
function select(index, finding) {
  current = index;
  chosen = finding ?? gravestOf(findingsByEvent.get(index) ?? []);
  byId("alert").hidden = true;
  findingList.select(numberOf.get(chosen) ?? -1);
  if (index in events) {
    if (rowOf(index) < 0) clearFilters();
    eventList.select(rowOf(index));
    timeline.select(barOf(index));
    conversation.select(index);
    byId("position").value = index;
    byId("position-label").textContent = `At event ${index}`;
    byId("timeline").style.setProperty("--position", along(index));
  }
  showTab(finding ? "event" : tab);
}

const numberOf = new Map(findings.map((finding, i) => [finding, i]));

function addressOf(index, finding) {
  const implied = !finding || (finding.event in events && finding === gravestOf(findingsByEvent.get(index)));
  return implied ? `#event-${index}` : `#finding-${numberOf.get(finding)}`;
}

/** Selects at the reader's request, so that Back returns to what was selected before. */
function visit(index, finding) {
  select(index, finding);
  address.visit(addressOf(index, finding), passing);
  if (finding) byId("inspector-panel").scrollIntoView({ block: "nearest" });
}

/** The event and the finding that an address names, or undefined. */
function selectionAt(hash) {
  const [, kind, digits] = /^#(event|finding)-(\d+)$/.exec(hash) ?? [];
  const index = Number(digits);
  if (kind === "finding" && index in findings) return [findings[index].near, findings[index]];
  return kind === "event" && index in events ? [index] : undefined;
}

/** Selects what an address names, or else the first error. */
function open(hash) {
  const named = selectionAt(hash);
  const error = findings.find((finding) => finding.severity === "error");
  const selection = named ?? (error ? [error.near, error] : [Math.min(0, events.length - 1)]);
  select(...selection);
  if (named) {
    // In a narrow window the panels stand one below another.
    byId(named[1] ? "inspector-panel" : "events-panel").scrollIntoView({ block: isNarrow() ? "start" : "nearest" });
  } else if (hash) {
    const last = events.length > 0 ? `Its last event is ${events.length - 1}.` : "It has no events.";
    byId("alert").textContent = `This recording has no ${hash.slice(1, 60).replace("-", " ")}. ${last}`;
    byId("alert").hidden = false;
    scrollTo(0, 0);
  } else if (error || events.length > 0) {
    address.replace(addressOf(...selection));
  }
}

const isNarrow = () => getComputedStyle(document.querySelector("main")).display !== "grid";

function applyFilters() {
  const type = Number(byId("type").value);
  const owner = Number(byId("owner").value);
  const found = byId("search").value.trim() ? search.find(byId("search").value) : undefined;
  const shown = [];
  events.forEach((event, index) => {
    if ((type >= 0 && event.type !== type) || (owner >= 0 && event.owner !== owner)) return;
    if (!found || found.events.has(index)) shown.push(index);
  });
  eventList.show(shown);
  eventList.select(rowOf(current));
  timeline.show(owner < 0 ? spans : spans.filter((span) => span.owner === owner));
  if (current in events) timeline.select(barOf(current));
  if (found?.inRequest.length > 0) conversation.selectMessage(found.inRequest[0]);
  const all = count(events.length, "event");
  byId("shown").textContent = [
    shown.length === events.length ? all : `${number(shown.length)} of ${all}`,
    found?.inRequest.length > 0 && `${count(found.inRequest.length, "message")} of the request`,
    found?.elsewhereInRequest && "the request's state or answers",
  ]
    .filter(Boolean)
    .join(" · ");
}

function clearFilters() {
  byId("type").value = byId("owner").value = "-1";
  byId("search").value = "";
  applyFilters();
}

function fillFilter(key, everything, names) {
  const counts = names.map(() => 0);
  for (const event of events) counts[event[key]]++;
  const options = names.map((name, i) => new Option(`${visible(name.slice(0, 60))} (${number(counts[i])})`, i));
  if (key === "type") options.sort((a, b) => a.text.localeCompare(b.text));
  for (const option of [new Option(everything, -1), ...options]) byId(key).append(option);
  byId(key).addEventListener("change", applyFilters);
}

function stepThroughEvents(forwards) {
  const passed = leading(eventList.items, (index) => (forwards ? index <= current : index < current));
  eventList.moveTo(forwards ? passed : passed - 1);
}

function stepThroughFindings(forwards) {
  let next = findingList.selected + (forwards ? 1 : -1);
  if (findingList.selected < 0) {
    next = forwards ? findings.findIndex((f) => f.near >= current) : findings.findLastIndex((f) => f.near < current);
    if (next < 0) next = forwards ? 0 : -1;
  }
  findingList.moveTo((next + findings.length) % findings.length);
}

function switchTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
}

const KEYS = new Map([
  ["j", () => stepThroughEvents(true)],
  ["k", () => stepThroughEvents(false)],
  ["n", () => stepThroughFindings(true)],
  ["p", () => stepThroughFindings(false)],
  ["e", () => showTab("event")],
  ["s", () => showTab("state")],
  ["u", () => showTab("usage")],
  ["t", switchTheme],
  ["/", () => byId("search").focus()],
  ["?", () => byId("keys").showModal()],
  ["Escape", clearFilters],
]);

function press(key) {
  if (key.altKey || key.ctrlKey || key.metaKey || byId("keys").open) return;
  if (key.target.matches("select, #search") && key.key !== "Escape") {
    if (key.key === "Enter" && key.target.id === "search") {
      byId("events").focus();
      if (rowOf(current) < 0) eventList.moveTo(0);
    }
    return;
  }
  if (key.target.matches("[role=tab]") && (key.key === "ArrowLeft" || key.key === "ArrowRight")) {
    showTab(TABS.at((TABS.indexOf(tab) + (key.key === "ArrowLeft" ? -1 : 1)) % TABS.length));
    byId(`tab-${tab}`).focus();
  } else if (KEYS.has(key.key)) {
    key.preventDefault();
    KEYS.get(key.key)();
    if (key.key === "Escape") byId("events").focus();
  }
}

function showSummary() {
  const { conforms, findingCounts, omittedFindings } = recording;
  document.title = `${recording.source} · agui view`;
  byId("source").textContent = visible(recording.source);
  byId("verdict").textContent = conforms ? "Conforms" : recording.unchecked ? "Not checked to the end" : "Does not conform";
  byId("verdict").classList.add(conforms ? "good" : "error");
  const spansOf = (kind, noun) => [spans.filter((span) => span.kind === kind).length, noun];
  const figures = [[events.length, "event"], spansOf("run", "run"), spansOf("tool", "tool call"), spansOf("subagent", "subagent")];
  const listed = (counts) => counts.filter(([n]) => n > 0).map(([n, noun]) => count(n, noun)).join(" · ");
  byId("figures").textContent = listed(figures);
  byId("conversation-note").textContent = count(recording.messages.length, "message");
  const nouns = ["error", "warning", "note"];
  const omitted = omittedFindings > 0 ? ` · ${number(omittedFindings)} not listed` : "";
  byId("findings-note").textContent = listed(SEVERITIES.map((severity, i) => [findingCounts[severity], nouns[i]])) + omitted;
  byId("events").style.setProperty("--digits", `${String(events.length).length}ch`);
  byId("previous-finding").disabled = byId("next-finding").disabled = findings.length === 0;
  byId("position").max = Math.max(0, events.length - 1);
  byId("position").disabled = events.length === 0;

  // One mark for each stretch of the axis, the gravest on top.
  for (const severity of SEVERITIES.toReversed()) {
    const placed = findings.filter((finding) => finding.severity === severity && finding.near in events);
    for (const stretch of new Set(placed.map((finding) => Math.round(3 * parseFloat(along(finding.near)))))) {
      byId("marks").appendChild(element("i", severity)).style.left = `${stretch / 3}%`;
    }
  }
}

showSummary();
fillFilter("type", "All types", types);
fillFilter("owner", "All owners", owners);
findingList.show(findings);
applyFilters();
for (const name of TABS) byId(`tab-${name}`).addEventListener("click", () => showTab(name));
byId("search").addEventListener("input", applyFilters);
byId("position").addEventListener("input", () => visit(byId("position").valueAsNumber));
byId("position").addEventListener("pointerdown", () => (passing = true));
document.addEventListener("keydown", (key) => (passing = key.repeat), { capture: true });
for (const release of ["keyup", "pointerup"]) document.addEventListener(release, () => (passing = false));
byId("previous-finding").addEventListener("click", KEYS.get("p"));
byId("next-finding").addEventListener("click", KEYS.get("n"));
byId("theme").addEventListener("click", switchTheme);
byId("show-keys").addEventListener("click", KEYS.get("?"));
document.addEventListener("keydown", press);
document.addEventListener("click", (click) => {
  const selection = selectionAt(click.target.closest("a")?.hash);
  if (!selection || click.ctrlKey || click.metaKey) return;
  click.preventDefault();
  visit(...selection);
  if (isNarrow() && !selection[1]) byId("events-panel").scrollIntoView();
});

history.scrollRestoration = "manual";
open(location.hash);
byId("events").focus({ preventScroll: true });
