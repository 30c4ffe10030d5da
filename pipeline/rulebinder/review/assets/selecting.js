// A rule whose words are selected by mouse, touch or keys, and the same rule with edits made.
// Ranges count code points, as the server's do.

import { element } from "./dom.js";

const sameSlot = (one, other) =>
  ["record", "field", "row", "column"].every((key) => one[key] === other[key]);

export const overlaps = (one, other) =>
  sameSlot(one, other) &&
  (one.start === other.start || (one.start < other.end && other.start < one.end));

/** The words of a range. */
export function wordsAt(rule, range) {
  const passage = rule.passages.find((each) => sameSlot({ ...each, record: rule.id }, range));
  return [...passage.tokens.join("")].slice(range.start, range.end).join("");
}

/** The title, body and table of a rule, each passage filled by `draw`. */
function laidOut(rule, draw) {
  const blocks = [];
  const rows = [];
  for (const { tokens, ...slot } of rule.passages) {
    const content = draw(tokens, { ...slot, record: rule.id });
    if (slot.field === "table") (rows[slot.row] ??= []).push(element("td", {}, content));
    else blocks.push(element("p", { className: `text ${slot.field}-passage` }, content));
  }
  const table = rows.filter(Boolean).map((cells) => element("tr", {}, cells));
  return [blocks, table.length > 0 && element("table", {}, table)];
}

export function preview(rule, edits) {
  return laidOut(rule, (tokens, slot) => {
    const letters = [...tokens.join("")];
    const cut = (start, end) => letters.slice(start, end).join("");
    const own = edits.filter((edit) => sameSlot(edit, slot)).sort((a, b) => a.start - b.start);
    const pieces = own.map(({ start, end, words }, nth) => [
      cut(own[nth - 1]?.end ?? 0, start),
      end > start && element("del", {}, cut(start, end)),
      words.trim() && element("ins", {}, words),
    ]);
    return [pieces, cut(own.at(-1)?.end ?? 0)];
  });
}

export class Selectable {
  /** `onSelect` gets a range of one passage. */
  constructor(onSelect) {
    this.onSelect = onSelect;
    this.words = [];
    this.node = element("div", { className: "rule", tabIndex: 0, role: "group" });
    this.node.ariaLabel = "The rule. The arrow keys select a word, and with Shift several.";
    this.node.onkeydown = (event) => {
      const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
      if (!step) return;
      event.preventDefault();
      this.select(this.focus < 0 ? 0 : this.focus + step, event.shiftKey);
    };
  }

  show(rule) {
    this.words = [];
    this.anchor = this.focus = -1;
    const draw = (tokens, slot) => {
      let end = 0;
      return (tokens.length ? tokens : [""]).map((token) => {
        const start = end;
        end += [...token].length;
        return /\s/.test(token) ? token : this.drawWord(token, { ...slot, start, end });
      });
    };
    this.node.replaceChildren(element("div", {}, laidOut(rule, draw)));
  }

  drawWord(token, range) {
    const node = element("span", { className: token ? "word" : "word blank" }, token);
    const index = this.words.push({ node, range }) - 1;
    node.dataset.field = range.field;
    node.onpointerdown = (event) => {
      this.isTouch = event.pointerType === "touch";
      if (!this.isTouch) this.select(index, event.shiftKey);
    };
    node.onpointerenter = (event) => {
      if (event.pointerType !== "touch" && event.buttons === 1) this.select(index, true);
    };
    // A finger that drags scrolls, so a second tap ends the range that the first began.
    node.onclick = () => this.isTouch && this.select(index, this.anchor === this.focus);
    return node;
  }

  /** A selection grows only within one passage. */
  select(index, grows) {
    const word = this.words[index];
    if (!word) return;
    const from = this.words[this.anchor];
    if (!(grows && from && sameSlot(from.range, word.range))) this.anchor = index;
    this.focus = index;
    const [first, last] = [this.anchor, index].sort((a, b) => a - b);
    word.node.scrollIntoView({ block: "nearest" });
    this.onSelect({ ...this.words[first].range, end: this.words[last].range.end });
  }

  selectBody() {
    const isBody = ({ range }) => range.field === "text";
    this.anchor = this.words.findIndex(isBody);
    this.select(this.words.findLastIndex(isBody), true);
  }

  /** The next tap starts a new selection. */
  release() {
    this.anchor = -1;
  }

  mark(chosen, edits) {
    for (const { node, range } of this.words) {
      node.classList.toggle("chosen", !!chosen && overlaps(chosen, range));
      node.classList.toggle(
        "proposed",
        edits.some((edit) => overlaps(edit, range)),
      );
    }
  }
}
