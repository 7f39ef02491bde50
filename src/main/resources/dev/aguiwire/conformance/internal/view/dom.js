// Every piece of a recording reaches the page through `element`, as a text node.

const byId = (id) => document.getElementById(id);

function element(tag, className, ...children) {
  const node = document.createElement(tag);
  if (className) node.className = className;
  node.append(...children.filter(Boolean));
  return node;
}

const number = (n) => n.toLocaleString("en-US");
const count = (n, noun) => `${number(n)} ${noun}${n === 1 ? "" : "s"}`;

function duration(millis) {
  if (millis < 1000) return `${millis} ms`;
  if (millis < 120_000) return `${(millis / 1000).toFixed(1)} s`;
  return `${number(Math.round(millis / 60_000))} min`;
}

/** Spells out the characters that would hide or reorder the text around them. */
function visible(text) {
  return text.replace(
    /[\u0000-\u001f\u007f-\u009f\u200e\u200f\u2028-\u202e\u2066-\u2069]/g,
    (c) => ({ "\n": "\\n", "\r": "\\r", "\t": "\\t" })[c] ?? "\\u" + c.charCodeAt(0).toString(16).padStart(4, "0"),
  );
}

/** One line of text that ends in an ellipsis where there is no more room. */
const line = (className, text, tag = "span") => element(tag, `cut ${className}`, visible(text.slice(0, 300)));

function link(text, hash) {
  return Object.assign(element("a", "", text), { href: hash });
}

const linkTo = (index) => link(`event ${index}`, `#event-${index}`);

function moreButton(label, action) {
  const button = element("button", "more", label);
  button.addEventListener("click", action);
  return button;
}

const PROSE_AT_FIRST = 20_000;

function prose(text) {
  const node = element("div", "prose", text.slice(0, PROSE_AT_FIRST));
  if (text.length > PROSE_AT_FIRST) {
    node.append(moreButton(`Show all ${number(text.length)} characters`, () => node.replaceChildren(text)));
  }
  return node;
}

function notice(tone, title, text, link) {
  return element("div", `notice ${tone}`, element("div", "byline", line("", title, "b"), link), text && prose(text));
}

/** Scrolls a box, and never the page, until a node in it is in sight, or as much of it as fits. */
function bringIntoSight(node, box) {
  if (!node) return;
  const { top, height } = node.getBoundingClientRect();
  const above = top - box.getBoundingClientRect().top;
  if (above < 0 || above + height > box.clientHeight) box.scrollTop += above - Math.max(0, (box.clientHeight - height) / 2);
}

/** How many leading items of a sorted list pass the test. */
function leading(items, test) {
  let low = 0;
  let high = items.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (test(items[middle])) low = middle + 1;
    else high = middle;
  }
  return low;
}
