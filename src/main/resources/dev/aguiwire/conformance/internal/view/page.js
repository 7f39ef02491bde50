// Puts the panels together around one selected event.

const recording = JSON.parse(byId("recording").textContent);
const { events, types, owners, findings, spans } = recording;
const SEVERITIES = ["error", "warning", "info"];
const TABS = ["event", "state", "usage"];

const stateHistory = new StateHistory(recording.initialState, recording.stateChanges);
const conversation = new Conversation(byId("conversation"), recording);
const findingsByEvent = new Map();
for (const finding of findings) {
  if (!findingsByEvent.has(finding.event)) findingsByEvent.set(finding.event, []);
  findingsByEvent.get(finding.event).push(finding);
}

let current = -1;
let tab = "event";

const worstOf = (some) => SEVERITIES.find((severity) => some.some((finding) => finding.severity === severity));
const along = (index) => `${(100 * index) / Math.max(1, events.length - 1)}%`;

const eventList = new List(byId("events"), {
  rowHeight: 26,
  empty: events.length > 0 ? "No event passes the filters." : "No events.",
  choose: select,
  draw(index) {
    const event = events[index];
    const worst = worstOf(findingsByEvent.get(index) ?? []);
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
  choose: (span) => reveal(span.first),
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
  choose(finding) {
    tab = "event";
    if (finding.event in events) reveal(finding.event);
    else showDetails([findingView(finding)]);
  },
  draw(finding) {
    const place = finding.event in events ? linkTo(finding.event) : finding.line && line("", `line ${finding.line}`);
    if (place) place.tabIndex = -1;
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
  byId("details").replaceChildren(...nodes);
}

function showTab(name) {
  tab = name;
  if (name === "state") showDetails(stateDetails(recording, stateHistory, current));
  else if (name === "usage") showDetails(usageDetails(recording, current));
  else showDetails(eventDetails(recording, current, findingsByEvent.get(current) ?? []));
}

/** Where an event is among those that pass the filters, or -1. */
function rowOf(index) {
  const position = leading(eventList.items, (other) => other < index);
  return eventList.items[position] === index ? position : -1;
}

function select(index) {
  current = index;
  eventList.select(rowOf(index));
  const { owner } = events[index];
  timeline.select(timeline.items.findLastIndex((span) => span.owner === owner && span.first <= index && index <= span.last));
  findingList.select(findings.findIndex((finding) => finding.event === index));
  conversation.select(events[index].message ?? -1);
  byId("position").value = index;
  byId("position-label").textContent = `At event ${index}`;
  byId("timeline").style.setProperty("--position", along(index));
  showTab(tab);
  rememberSoon();
}

let remembering;

// Browsers refuse a page that rewrites its address as fast as a held key repeats.
function rememberSoon() {
  clearTimeout(remembering);
  remembering = setTimeout(() => history.replaceState(null, "", `#event-${current}`), 200);
}

/** Selects an event, and lifts the filters if they hide it. */
function reveal(index) {
  if (rowOf(index) < 0) clearFilters();
  select(index);
}

function applyFilters() {
  const type = Number(byId("type").value);
  const owner = Number(byId("owner").value);
  const sought = byId("search").value.toLowerCase();
  const passing = [];
  events.forEach((event, index) => {
    if ((type >= 0 && event.type !== type) || (owner >= 0 && event.owner !== owner)) return;
    if (!sought || (event.json ?? event.text).toLowerCase().includes(sought)) passing.push(index);
  });
  eventList.show(passing);
  eventList.select(rowOf(current));
  timeline.show(owner < 0 ? spans : spans.filter((span) => span.owner === owner));
  const all = count(events.length, "event");
  byId("shown").textContent = passing.length === events.length ? all : `${number(passing.length)} of ${all}`;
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
    next = forwards ? findings.findIndex((f) => !(f.event < current)) : findings.findLastIndex((f) => f.event < current);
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

function eventAt(hash) {
  const index = Number(/^#event-(\d+)$/.exec(hash)?.[1]);
  return index in events ? index : undefined;
}

function showSummary() {
  const { conforms, findingCounts, omittedFindings } = recording;
  document.title = `${recording.source} · agui view`;
  byId("source").textContent = visible(recording.source);
  byId("verdict").textContent = conforms ? "Conforms" : "Does not conform";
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
  byId("position").max = Math.max(0, events.length - 1);
  byId("position").disabled = events.length === 0;

  // One mark for each stretch of the axis, the gravest on top.
  for (const severity of SEVERITIES.toReversed()) {
    const placed = findings.filter((finding) => finding.severity === severity && finding.event in events);
    for (const stretch of new Set(placed.map((finding) => Math.round(3 * parseFloat(along(finding.event)))))) {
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
byId("position").addEventListener("input", () => select(byId("position").valueAsNumber));
byId("theme").addEventListener("click", switchTheme);
byId("show-keys").addEventListener("click", KEYS.get("?"));
document.addEventListener("keydown", press);
document.addEventListener("click", (click) => {
  const index = eventAt(click.target.closest("a")?.hash);
  if (index === undefined) return;
  click.preventDefault();
  if (index !== current) reveal(index);
});
addEventListener("hashchange", () => eventAt(location.hash) !== undefined && reveal(eventAt(location.hash)));

const firstFault = findings.find((finding) => finding.severity === "error" && finding.event in events);
if (events.length > 0) select(eventAt(location.hash) ?? firstFault?.event ?? 0);
else showTab("event");
byId("events").focus({ preventScroll: true });
