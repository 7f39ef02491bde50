// The page's address names the selection, so that it can be linked to and Back undoes a move.

// Browsers refuse a page that rewrites its address as fast as a held key repeats.
const MOST_ENTRIES = 25;
const WITHIN_MILLIS = 10_000;

class Address {
  /** `open` is called with the address whenever the reader, and not the page, has changed it. */
  constructor(open) {
    this.added = [];
    addEventListener("hashchange", () => {
      clearTimeout(this.waiting);
      open(location.hash);
    });
  }

  /** Names the selection without a new entry in the browser's history. */
  replace(hash) {
    history.replaceState(null, "", hash);
  }

  /** Adds an entry to the history. Of those that are only passed through, it adds the last. */
  visit(hash, passing) {
    clearTimeout(this.waiting);
    const add = () => hash !== location.hash && history.pushState(null, "", hash);
    this.added = this.added.filter((time) => time > performance.now() - WITHIN_MILLIS);
    if (passing || this.added.length >= MOST_ENTRIES) {
      this.waiting = setTimeout(add, 200);
    } else {
      this.added.push(performance.now());
      add();
    }
  }
}
