// The state at any event. The page is told which snapshots and deltas a consumer accepted, so it
// only plays them again and never has to judge one.

/** The places that a patch has written so far, as a tree that follows the elements that it shifts. */
class Written {
  whole = false;
  inside = new Map();

  at(path) {
    return path.reduce((node, step) => node.inside.get(step) ?? node.inside.set(step, new Written()).get(step), this);
  }

  shift(from, by) {
    this.inside = new Map(Array.from(this.inside, ([step, node]) => [step >= from ? String(Number(step) + by) : step, node]));
  }

  pointers(prefix = "") {
    return this.whole ? [prefix] : [...this.inside].flatMap(([step, node]) => node.pointers(pointerTo(prefix, step)));
  }
}

/** Returns the new root, and notes the places in `written` if there is one. */
function applyOperation(root, operation, written) {
  const find = (path) => path.reduce((node, step) => (node instanceof Map ? node.get(step) : node[step]), root);
  function take(path) {
    const value = find(path);
    if (path.length === 0) return value;
    const parent = find(path.slice(0, -1));
    if (parent instanceof Map) parent.delete(path.at(-1));
    else parent.splice(Number(path.at(-1)), 1);
    const siblings = written?.at(path.slice(0, -1));
    siblings?.inside.delete(path.at(-1));
    if (Array.isArray(parent)) siblings?.shift(Number(path.at(-1)), -1);
    return value;
  }
  function put(path, value, replaced) {
    const parent = find(path.slice(0, -1));
    const above = path.slice(0, -1);
    let last = path.at(-1);
    if (path.length === 0) {
      root = value;
    } else if (parent instanceof Map) {
      parent.set(last, value);
    } else {
      if (last === "-") last = String(parent.length);
      if (!replaced && last < parent.length) written?.at(above).shift(Number(last), 1);
      parent.splice(Number(last), replaced, value);
    }
    if (written) written.at(path.length === 0 ? [] : [...above, last]).whole = true;
    return root;
  }
  const path = stepsOf(operation.get("path"));
  switch (operation.get("op")) {
    case "add":
      return put(path, copyOf(operation.get("value")), 0);
    case "replace":
      return put(path, copyOf(operation.get("value")), 1);
    case "remove":
      take(path);
      return path.length === 0 ? new Literal("null") : root;
    case "move":
      if (operation.get("from") === operation.get("path")) return root;
      return put(path, take(stepsOf(operation.get("from"))), 0);
    case "copy":
      return put(path, copyOf(find(stepsOf(operation.get("from")))), 0);
    default:
      return root;
  }
}

const MOST_CHECKPOINTS = 32;

class StateHistory {
  /** `changes` are in order, each an `event` with the JSON text of a `snapshot` or of a `patch`. */
  constructor(initial, changes) {
    this.changes = [{ event: -1, snapshot: initial }, ...changes];
    this.interval = Math.max(500, Math.ceil(changes.length / MOST_CHECKPOINTS));
    this.checkpoints = new Map();
    this.reached = -1;
  }

  /** The state once the event has been applied, the last change that led to it, and where that wrote. */
  after(event) {
    const target = leading(this.changes, (change) => change.event <= event) - 1;
    if (target !== this.reached) this.written = new Written();
    // The last patch is played even where a checkpoint has its result, to learn what it writes.
    let from = target !== this.reached && this.changes[target].patch ? target - 1 : target;
    while (from !== this.reached && !this.checkpoints.has(from) && this.changes[from].patch) from--;
    if (from !== this.reached) {
      this.value = this.checkpoints.has(from) ? copyOf(this.checkpoints.get(from)) : parse(this.changes[from].snapshot);
    }
    for (let at = from + 1; at <= target; at++) {
      const written = at === target ? this.written : undefined;
      this.value = parse(this.changes[at].patch).reduce((root, operation) => applyOperation(root, operation, written), this.value);
      if (at % this.interval === 0) this.checkpoints.set(at, copyOf(this.value));
    }
    this.reached = target;
    return { value: this.value, change: this.changes[target], written: this.written.pointers() };
  }
}
