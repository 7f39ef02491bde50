// JSON.parse rounds long numbers and reorders numeric keys, and a recording must be shown as it is.
// Here an object is a Map, and a number, true, false or null is a Literal that keeps its spelling.
// An object with a repeated name also keeps all its members, as `recorded`.

class Literal {
  constructor(text) {
    this.text = text;
  }
}

/** Reads text that is known to be JSON. */
function parse(text) {
  const token = /[\s,:]*([{}[\]"]|[^\s,:{}[\]"]+)/y;
  const quoteOrEscape = /["\\]/g;
  const next = () => token.exec(text)[1];
  function string() {
    const start = token.lastIndex - 1;
    quoteOrEscape.lastIndex = token.lastIndex;
    while (quoteOrEscape.exec(text)[0] !== '"') quoteOrEscape.lastIndex++;
    token.lastIndex = quoteOrEscape.lastIndex;
    return JSON.parse(text.slice(start, token.lastIndex));
  }
  function value(first) {
    if (first === '"') return string();
    if (first === "{") {
      const members = new Map();
      const recorded = [];
      while (next() !== "}") recorded.push([string(), value(next())]);
      for (const [name, member] of recorded) members.set(name, member);
      if (recorded.length > members.size) members.recorded = recorded;
      return members;
    }
    if (first === "[") {
      const items = [];
      for (let item = next(); item !== "]"; item = next()) items.push(value(item));
      return items;
    }
    return new Literal(first);
  }
  return value(next());
}

/** The object or array that a text holds, or undefined if it holds anything else. */
function embeddedJson(text) {
  if (!/^\s*[{[]/.test(text)) return undefined;
  try {
    JSON.parse(text);
    return parse(text);
  } catch {
    return undefined;
  }
}

function copyOf(value) {
  if (value instanceof Map) return new Map(Array.from(value, ([name, member]) => [name, copyOf(member)]));
  return Array.isArray(value) ? value.map(copyOf) : value;
}

/** The start of a value's JSON on one line, about `room` characters of it. */
function compact(value, room = 200) {
  if (value instanceof Literal) return value.text;
  if (typeof value === "string") return JSON.stringify(value.slice(0, room));
  const named = value instanceof Map;
  let text = "";
  for (const [name, member] of value.entries()) {
    if (text) text += ", ";
    if (text.length >= room || room < 2) return `${named ? "{" : "["}${text}…`;
    text += (named ? `${name}: ` : "") + compact(member, room - text.length - 1);
  }
  return named ? `{${text}}` : `[${text}]`;
}

const stepsOf = (pointer) => pointer.split("/").slice(1).map((s) => s.replaceAll("~1", "/").replaceAll("~0", "~"));
const pointerTo = (parent, key) => `${parent}/${String(key).replaceAll("~", "~0").replaceAll("/", "~1")}`;

/** As much of a JSON Pointer as leads somewhere: a missing member is shown by what lacks it. */
function nearest(root, pointer) {
  let reached = "";
  let value = root;
  for (const step of stepsOf(pointer)) {
    value = value instanceof Map ? value.get(step) : Array.isArray(value) ? value[Number(step)] : undefined;
    if (value === undefined) break;
    reached = pointerTo(reached, step);
  }
  return reached;
}

const VALUES_AT_FIRST = 1500;

/** Indented, coloured JSON, with the values at the given JSON Pointers marked. A long value is cut around them. */
function jsonView(root, marked = new Set(), allowance = VALUES_AT_FIRST) {
  const view = element("pre");
  const longest = allowance * 10;
  const leadsToMark = new Set();
  for (const pointer of [...marked].slice(0, allowance)) {
    for (let way = pointer; way; way = way.slice(0, way.lastIndexOf("/"))) leadsToMark.add(way);
  }
  let left = allowance;
  let leftInMarks = allowance;
  let shortened = false;
  function write(parent, name, value, pointer, indent, inMark) {
    const into = marked.has(pointer) ? parent.appendChild(element("mark")) : parent;
    inMark ||= marked.has(pointer);
    if (inMark) leftInMarks--;
    else left--;
    if (name !== undefined) into.append(element("span", "key", visible(JSON.stringify(name))), ": ");
    if (value instanceof Literal) return into.append(element("span", "literal", value.text));
    if (typeof value === "string") {
      shortened ||= value.length > longest;
      const text = visible(JSON.stringify(value.slice(0, longest)));
      return into.append(element("span", "string", value.length > longest ? `${text.slice(0, -1)}…` : text));
    }
    const named = value instanceof Map;
    let separator = "";
    let skipping = false;
    into.append(named ? "{" : "[");
    for (const [key, member] of value.recorded ?? value.entries()) {
      const skipped = (inMark ? leftInMarks : left) <= 0 && !leadsToMark.has(pointerTo(pointer, key));
      if (skipped && skipping) continue;
      into.append(`${separator}\n${indent}  ${skipped ? "…" : ""}`);
      separator = ",";
      skipping = skipped;
      if (skipped) shortened = true;
      else write(into, named ? key : undefined, member, pointerTo(pointer, key), `${indent}  `, inMark);
    }
    into.append((separator ? `\n${indent}` : "") + (named ? "}" : "]"));
  }
  write(view, undefined, root, "", "", false);
  if (shortened) view.append("\n", moreButton("Show more", () => view.replaceWith(jsonView(root, marked, allowance * 10))));
  return view;
}
