// Browsers cap an element's height, so the scroll bar of a very long list stands for more rows.
const TALLEST = 8_000_000;

/** A list box of rows of one height, of which only those in sight exist. */
class List {
  constructor(box, { rowHeight, draw, choose, empty }) {
    Object.assign(this, { box, rowHeight, draw, choose, items: [], selected: -1 });
    this.rows = element("div", "rows");
    this.extent = element("div", "extent", this.rows);
    this.empty = element("p", "empty", empty);
    box.append(this.extent, this.empty);
    box.tabIndex = 0;
    box.setAttribute("role", "listbox");
    box.addEventListener("scroll", () => this.render());
    box.addEventListener("keydown", (key) => this.press(key));
    new ResizeObserver(() => this.render()).observe(box);
  }

  show(items) {
    this.items = items;
    this.selected = -1;
    this.empty.hidden = items.length > 0;
    this.extent.style.height = `${Math.min(TALLEST, items.length * this.rowHeight)}px`;
    this.box.scrollTop = 0;
    this.render();
  }

  /** Pixels of rows for each pixel scrolled. */
  get scale() {
    const height = this.items.length * this.rowHeight;
    return height > TALLEST ? (height - this.box.clientHeight) / (TALLEST - this.box.clientHeight) : 1;
  }

  /** Marks a row, or none for -1, and brings it into sight. */
  select(position) {
    this.selected = position;
    if (position >= 0) {
      const top = position * this.rowHeight;
      const slack = this.box.clientHeight - this.rowHeight;
      const above = top - this.box.scrollTop * this.scale;
      const near = above > -2 * this.rowHeight && above < slack + 2 * this.rowHeight;
      const wanted = near ? Math.max(0, Math.min(slack, above)) : slack / 2;
      if (wanted !== above) this.box.scrollTop = (top - wanted) / this.scale;
    }
    this.render();
  }

  moveTo(position) {
    if (this.items.length === 0) return;
    const within = Math.max(0, Math.min(this.items.length - 1, position));
    this.choose(this.items[within]);
    this.select(within);
  }

  press(key) {
    if (key.altKey || key.ctrlKey || key.metaKey) return;
    const page = Math.max(1, Math.floor(this.box.clientHeight / this.rowHeight) - 1);
    const all = this.items.length;
    const step = { ArrowDown: 1, ArrowUp: -1, PageDown: page, PageUp: -page, End: all, Home: -all, Enter: 0 }[key.key];
    if (step === undefined) return;
    key.preventDefault();
    this.moveTo(this.selected + step);
  }

  render() {
    const scrolled = this.box.scrollTop;
    const offset = scrolled * this.scale;
    const first = Math.max(0, Math.floor(offset / this.rowHeight) - 3);
    const end = Math.min(this.items.length, Math.ceil((offset + this.box.clientHeight) / this.rowHeight) + 3);
    const rows = [];
    this.box.removeAttribute("aria-activedescendant");
    for (let position = first; position < end; position++) {
      const row = element("div", "row", ...this.draw(this.items[position]));
      row.id = `${this.box.id}-row-${position}`;
      row.style.height = `${this.rowHeight}px`;
      row.setAttribute("role", "option");
      row.setAttribute("aria-posinset", position + 1);
      row.setAttribute("aria-setsize", this.items.length);
      row.setAttribute("aria-selected", position === this.selected);
      row.addEventListener("click", () => this.moveTo(position));
      if (position === this.selected) this.box.setAttribute("aria-activedescendant", row.id);
      rows.push(row);
    }
    this.rows.style.top = `${scrolled + first * this.rowHeight - offset}px`;
    this.rows.replaceChildren(...rows);
  }
}
