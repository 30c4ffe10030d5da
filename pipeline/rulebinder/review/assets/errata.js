// A sheet's entries, each with what came of it. Those that are right are signed off together.

import { byId, change, element, tell } from "./dom.js";
import { decide } from "./server.js";
import { askErratum } from "./settle.js";

const OUTCOMES = ["applied", "held", "attached", "components", "unplaced"];

const isSigned = ({ rows }) => rows.every((row) => row.settled);
const canConfirm = (entry) => !isSigned(entry) && !entry.rows.some((row) => row.waiting);

export class Errata {
  constructor(app) {
    this.app = app;
    this.entries = [];
    this.ticked = new Set();
  }

  entry(record) {
    return this.entries.find((entry) => entry.record === record);
  }

  load(work) {
    const { entries, tally } = work.errata;
    const open = entries.filter(canConfirm).map((entry) => entry.record);
    this.ticked = new Set(open.filter((record) => this.ticked.has(record)));
    Object.assign(this, { work, entries, tally });
    byId("show-errata").hidden = !entries.length;
    byId("signed").textContent = `${tally.signed_off}/${entries.length}`;
    this.draw();
  }

  async save(request) {
    await decide({ version: this.work.version, ...request });
    await this.app.refresh().catch((error) => tell(error.message, true));
  }

  draw() {
    const { entries, tally } = this;
    const plain = entries.filter((entry) => entry.asks_nothing);
    const tickPlain = () => {
      for (const { record } of plain) this.ticked.add(record);
      this.draw();
    };
    const confirm = () => this.save({ action: "confirm", entries: [...this.ticked] });
    const counts = OUTCOMES.map((outcome) => `${tally[outcome]} ${outcome}`).join(", ");
    this.button = element("button", { className: "primary" });
    this.button.onclick = () => this.app.waitFor(confirm);
    const tools = element(
      "div",
      { className: "keys" },
      element("p", {}, `${counts}. ${tally.signed_off} of ${entries.length} signed off.`),
      element(
        "button",
        { onclick: tickPlain, disabled: !plain.length },
        `Tick all that ask for no edit (${plain.length})`,
      ),
      this.button,
    );
    const list = element(
      "ol",
      {},
      entries.map((entry) => this.drawEntry(entry)),
    );
    const scrolled = byId("errata").querySelector("ol")?.scrollTop;
    byId("errata").replaceChildren(tools, list);
    list.scrollTop = scrolled;
    this.count();
  }

  count() {
    this.button.textContent = `Confirm ${this.ticked.size} ticked`;
    this.button.disabled = !this.ticked.size;
  }

  drawEntry(entry) {
    const { record, wording, rows } = entry;
    const box = element("input", { type: "checkbox", disabled: !canConfirm(entry) });
    box.checked = this.ticked.has(record);
    box.onchange = () => {
      this.ticked[box.checked ? "add" : "delete"](record);
      this.count();
    };
    const words = element("label", {}, box, element("span", { className: "text" }, wording));
    const outcomes = element(
      "div",
      {},
      rows.map((row) => this.drawRow(record, row)),
    );
    const item = element("li", {}, words, outcomes);
    item.dataset.entry = record;
    return item;
  }

  drawRow(record, { standing, label, target, name, rule, changes, settled }) {
    const settle = () => askErratum(this.work.id, record, target, (given) => this.save(given));
    const signed = settled && ["Signed off", settled.by, settled.when].filter(Boolean).join(", ");
    return [
      element(
        "p",
        { className: "keys" },
        element("span", { className: `tag ${standing}` }, label),
        signed && element("span", { className: "quiet", title: settled.why }, signed),
        element("button", { onclick: () => this.app.waitFor(settle) }, "Settle"),
      ),
      standing === "applied" && changes.map(change),
      name &&
        element(
          "details",
          {},
          element("summary", {}, name),
          element("p", { className: "text" }, rule),
        ),
    ];
  }
}
