// The state at any event. The page is told which snapshots and deltas a consumer accepted, so it
// only plays them again and never has to judge one.

function applyOperation(root, operation) {
  const steps = (pointer) => pointer.split("/").slice(1).map((s) => s.replaceAll("~1", "/").replaceAll("~0", "~"));
  const find = (path) => path.reduce((node, step) => (node instanceof Map ? node.get(step) : node[step]), root);
  function take(path) {
    const value = find(path);
    if (path.length === 0) return value;
    const parent = find(path.slice(0, -1));
    if (parent instanceof Map) parent.delete(path.at(-1));
    else parent.splice(Number(path.at(-1)), 1);
    return value;
  }
  function put(path, value, replaced) {
    if (path.length === 0) return value;
    const parent = find(path.slice(0, -1));
    const last = path.at(-1);
    if (parent instanceof Map) parent.set(last, value);
    else parent.splice(last === "-" ? parent.length : Number(last), replaced, value);
    return root;
  }
  const path = steps(operation.get("path"));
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
      return put(path, take(steps(operation.get("from"))), 0);
    case "copy":
      return put(path, copyOf(find(steps(operation.get("from")))), 0);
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

  /** The state once the event has been applied, and the last change that led to it. */
  after(event) {
    const target = leading(this.changes, (change) => change.event <= event) - 1;
    let from = target;
    while (from !== this.reached && !this.checkpoints.has(from) && this.changes[from].patch) from--;
    if (from !== this.reached) {
      this.value = this.checkpoints.has(from) ? copyOf(this.checkpoints.get(from)) : parse(this.changes[from].snapshot);
    }
    for (let at = from + 1; at <= target; at++) {
      this.value = parse(this.changes[at].patch).reduce(applyOperation, this.value);
      if (at % this.interval === 0) this.checkpoints.set(at, copyOf(this.value));
    }
    this.reached = target;
    return { value: this.value, change: this.changes[target] };
  }
}
