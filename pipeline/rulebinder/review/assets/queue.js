// The queue. An answer moves on at once, and the file is written behind it.

import { buttons, byId, change, crop, element, figure, tell } from "./dom.js";
import { ask, askWords } from "./forms.js";
import { decide } from "./server.js";
import { askErratum } from "./settle.js";

const NAMES = { fix: "Proposed fix", doubt: "Doubtful reading", erratum: "Erratum" };
const LISTED = 60; // items on each side of the current one

export class Queue {
  constructor(app) {
    this.app = app;
    this.items = [];
    this.at = 0;
    this.coversLike = false;
    this.why = "";
  }

  get item() {
    return this.items[this.at];
  }

  get like() {
    const { likeness, code, decision } = this.item;
    const isKin = (other) => code && !decision && other.code === code;
    return this.items.filter((other) => other.likeness === likeness || isKin(other));
  }

  load(work, wanted = this.item?.id) {
    const found = work.items.findIndex((item) => item.id === wanted);
    this.at = found < 0 ? Math.max(0, Math.min(this.at, work.items.length - 1)) : found;
    this.items = work.items;
    this.version = work.version;
    this.draw();
  }

  go(at) {
    this.at = (at + this.items.length) % this.items.length || 0;
    this.coversLike = false;
    this.why = "";
    this.draw();
  }

  /** Binds the item as it is now, as the queue may be refreshed while a dialog is open. */
  answerer() {
    const { item, version } = this;
    const covered = new Set((this.coversLike ? this.like : [item]).map((one) => one.id));
    const scope = !this.coversLike ? "here" : item.code ? "everywhere" : "like";
    const request = { version, item: item.id, scope };
    return (answer, waits = false) => {
      const saving = decide({ ...request, ...answer, why: answer.why || this.why });
      const moveOn = () => {
        const earlier = this.items.slice(0, this.at).filter((one) => covered.has(one.id)).length;
        this.items = this.items.filter((one) => !covered.has(one.id));
        this.go(this.at - earlier);
        this.app.refreshSoon();
      };
      if (waits) return saving.then(moveOn);
      const taken = this.items.filter((one) => covered.has(one.id));
      moveOn();
      saving.catch(async (error) => {
        this.items = [...taken, ...this.items.filter((one) => !covered.has(one.id))];
        this.go(0);
        await this.app.refresh(item.id).catch(() => {});
        tell(`Not saved. ${error.message}`, true);
      });
    };
  }

  answers() {
    const { item } = this;
    const answer = this.answerer();
    const key = (key, label, action, more) => ({
      key,
      label,
      run: () => answer({ action }),
      ...more,
    });
    const editing = (run) => ({ key: "E", label: "Edit", run });
    const words = () => {
      const text = item.kind === "fix" ? item.other : item.context[1];
      const save = (given) => answer({ action: "accept", ...given });
      askWords({ text, help: evidence(item) }, save);
    };
    if (item.kind === "fix") {
      return [key("A", "Accept", "accept"), key("R", "Reject", "reject"), editing(words)];
    }
    if (item.kind === "doubt") {
      const label = item.other ? `It reads ${item.other}` : "No other reading";
      const rival = key("R", label, "reject", { disabled: !item.other });
      return [key("A", `It reads ${item.context[1]}`, "accept"), rival, editing(words)];
    }
    if (item.kind === "erratum") {
      // An entry may have other rows in the queue, so the whole queue is read again.
      const save = async (given) => {
        await decide({ version: this.version, item: item.id, why: this.why, ...given });
        await this.app.refresh().catch((error) => tell(error.message, true));
        this.go(this.at);
      };
      const waiting = (task) => ({ run: () => this.app.waitFor(task) });
      const settle = (withProposal) => () =>
        askErratum(this.app.work.id, item.record, item.target, save, withProposal);
      const kept = item.target ? "Keep it held" : "It stands alone";
      return [
        {
          key: "A",
          label: item.is_partial ? "Start from this" : "Apply",
          ...waiting(item.is_partial ? settle(true) : () => save({ action: "accept" })),
          disabled: !item.can_apply,
        },
        { key: "E", label: item.target ? "Edit" : "Find its rule", ...waiting(settle(false)) },
        { key: "R", label: kept, ...waiting(() => save({ action: "reject" })) },
      ];
    }
    const dismiss = () => {
      const why = { label: "Why it is no fault", value: this.why, required: true };
      const save = (given) => answer({ action: "accept", ...given });
      ask({ title: "Dismiss the finding", help: item.summary, fields: [], why, save });
    };
    const mend = { ...editing(() => this.app.showPage(item)), disabled: item.sheet === null };
    if (item.code === "moved-decision") {
      return [
        key("A", "Take the new id", "follow"),
        key("R", "Remove the decision", "remove"),
        mend,
      ];
    }
    if (item.decision) return [mend, key("R", "Remove the decision", "remove")];
    return [mend, { key: "R", label: "Dismiss", run: dismiss }];
  }

  commands() {
    if (!this.item) return [];
    const answers = this.answers();
    const first = answers.find((answer) => !answer.disabled);
    const others = this.like.length - 1;
    const toggle = () => {
      this.coversLike = !this.coversLike;
      this.draw();
    };
    const like = `Also ${others} like ${others === 1 ? "case" : "cases"}`;
    const page = () => this.app.showPage(this.item);
    return [
      ...answers.map((answer) => ({ ...answer, primary: answer === first })),
      { key: "S", label: "Skip", run: () => this.go(this.at + 1), repeats: true },
      ...(others ? [{ key: "L", label: like, run: toggle, pressed: this.coversLike }] : []),
      { key: "P", label: "See the page", run: page, disabled: this.item.sheet === null },
    ];
  }

  otherKeys() {
    return {
      ArrowDown: () => this.go(this.at + 1),
      ArrowUp: () => this.go(this.at - 1),
      W: () => byId("why")?.focus(),
    };
  }

  draw() {
    byId("count").textContent = this.items.length;
    const first = Math.max(0, this.at - LISTED);
    const rows = this.items.slice(first, this.at + LISTED).map((item, nth) => {
      const button = element(
        "button",
        { onclick: () => this.go(first + nth), tabIndex: item === this.item ? 0 : -1 },
        element("span", { className: `tag ${item.kind}` }, item.number ? "number" : item.kind),
        element("span", { className: "summary" }, item.summary),
      );
      if (item === this.item) button.ariaCurrent = "true";
      return element("li", {}, button);
    });
    byId("items").replaceChildren(...rows);
    rows[this.at - first]?.scrollIntoView({ block: "nearest" });
    const wasTyping = document.activeElement === byId("why");
    byId("card").replaceChildren(...(this.item ? this.card() : finished()));
    if (wasTyping) byId("why")?.focus();
    const next = this.items[this.at + 1]?.evidence?.url;
    if (next) new Image().src = next;
  }

  card() {
    const { item } = this;
    const why = element("input", { id: "why", value: this.why, autocomplete: "off" });
    why.oninput = () => (this.why = why.value);
    why.addEventListener("keydown", ({ key }) => ["Enter", "Escape"].includes(key) && why.blur());
    const { wording: words } = this.app.errata.entry(item.kind === "erratum" && item.record) ?? {};
    const entry = words && figure("The entry", element("p", { className: "text" }, words));
    const where = [
      `${this.at + 1} of ${this.items.length}`,
      NAMES[item.kind] ?? item.code,
      item.name,
    ];
    return [
      element("p", { className: "quiet" }, where.filter(Boolean).join(" · ")),
      element("h2", {}, item.summary),
      element("p", {}, item.reason),
      element("div", { className: "keys" }, buttons(this.commands())),
      item.suggested?.length > 0 && element("p", {}, `It may mean ${item.suggested.join(", or ")}.`),
      this.coversLike && places(this.like.filter((other) => other !== item)),
      element(
        "div",
        { className: "beside" },
        entry ? [entry, wording(item), evidence(item)] : [evidence(item), wording(item)],
      ),
      element("label", { className: "why" }, element("kbd", {}, "W"), " Why (optional)", why),
    ].filter(Boolean);
  }
}

/** What else the next answer covers, each beside its source. */
function places(items) {
  const place = (item) =>
    element(
      "li",
      {},
      element("p", {}, [item.name, item.code && item.summary].filter(Boolean).join(": ")),
      element("div", { className: "beside" }, evidence(item), wording(item)),
    );
  return element("ol", { className: "places", ariaLabel: "Like cases", tabIndex: 0 }, items.map(place));
}

function evidence({ evidence }) {
  if (!evidence) return null;
  if (evidence.url) return figure(evidence.caption, crop(evidence));
  const [left, words, right] = evidence.lines;
  return figure(evidence.caption, element("pre", {}, left, element("mark", {}, words), right));
}

function wording(item) {
  const text = (...pieces) => element("p", { className: "text" }, pieces);
  if (item.decision) return figure("fixes.toml", element("pre", {}, item.decision));
  if (item.rule?.length) {
    const proposal = item.is_partial ? "A guess at a part of it" : "The rule, if it is applied";
    const caption = item.can_apply ? proposal : "The rule";
    const marked = (pieces) =>
      text(pieces.map(([tag, words]) => element(tag || "span", {}, words)));
    return figure(caption, element("div", {}, item.rule.map(marked), item.changes.map(change)));
  }
  if (!item.context) return null;
  const [left, words, right] = item.context;
  const fix = [element("del", {}, words), " ", element("ins", {}, item.other)];
  return figure(
    "The text",
    text(left, item.kind === "fix" ? fix : element("mark", {}, words), right),
  );
}

function finished() {
  return [
    element("h2", {}, "Nothing waits in this work"),
    element("p", {}, "Read it against its source under Pages, or choose another work."),
  ];
}
