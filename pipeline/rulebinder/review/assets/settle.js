// The form that settles an errata entry. New words can be typed only for words that are selected.

import { change, element, figure } from "./dom.js";
import { ask, control } from "./forms.js";
import { overlaps, preview, Selectable, wordsAt } from "./selecting.js";
import { get } from "./server.js";

const ABOUT = ["rule", "chart", "counter", "card", "map", "other"];
const TYPING_PAUSE = 200; // milliseconds

const button = (onclick, ...label) => element("button", { type: "button", onclick }, ...label);

export async function askErratum(work, record, target, decide, withProposal = false) {
  const entry = await get("entry", { work, entry: record, target: target ?? "" });
  const form = new Settling(record, entry);
  if (withProposal) form.takeProposal();
  ask({
    title: "Settle the erratum",
    help: form.node,
    fields: [],
    wide: true,
    guarded: true,
    holds: (given) => [form.edits, given.get("why")],
    first: entry.target ? form.rule.node : form.query,
    save: ({ why, verdict, about }) => {
      const settlement = { verdict, about, target: form.target, was: entry.target };
      const request = { action: "erratum", version: entry.version, record, why };
      return decide({ ...request, settlement: { ...settlement, edits: form.edits } });
    },
  });
  form.draw();
  if (!entry.target) form.search();
}

class Settling {
  constructor(record, entry) {
    Object.assign(this, { record, entry, rules: entry.rules, edits: entry.edits, chosen: null });
    this.target = entry.edits[0]?.record ?? entry.target;
    if (entry.edits.some((edit) => edit.record === entry.target)) this.target = entry.target;
    this.rule = new Selectable((range) => this.choose(range));
    if (this.rules[this.target]) this.rule.show(this.rules[this.target]);

    const finder = control({ name: "query", label: "Find the rule, by number or by words" });
    this.query = finder.querySelector("input");
    this.query.type = "search";
    this.query.value = entry.target ? "" : (entry.number ?? "");
    this.query.oninput = () => {
      clearTimeout(this.pause);
      this.pause = setTimeout(() => this.search(), TYPING_PAUSE);
    };
    this.query.onkeydown = (event) => {
      if (event.key !== "Enter" || event.ctrlKey || event.metaKey) return;
      event.preventDefault();
      this.search().then(() => this.found.querySelector("button")?.focus());
    };
    this.found = element("div", { className: "found", ariaLive: "polite" });

    const typing = control({ name: "new", label: "The selected words should read", lines: 2 });
    this.words = typing.querySelector("textarea");
    // Once words are selected, typing replaces them.
    this.rule.node.addEventListener("keydown", ({ key, ctrlKey, metaKey }) => {
      const isTyped = (key.length === 1 || key === "Backspace") && !ctrlKey && !metaKey;
      if (!isTyped || !this.chosen) return;
      this.words.focus();
      this.words.select();
    });
    this.words.oninput = () => this.type(this.words.value);

    const isHeld = entry.standing === "held" && entry.settled;
    const isAttached = ["attached", "components", "withdrawn"].includes(entry.standing);
    this.verdicts = control({
      name: "verdict",
      label: "Verdict",
      value: isHeld ? "hold" : isAttached ? "attach" : "apply",
      choices: [
        ["apply", entry.adds_rule ? "Apply it, and add the rule" : "Apply these edits"],
        ["hold", "Hold it: the rule says that a correction is not applied"],
        ["attach", ""],
      ],
    });
    this.verdicts.onchange = () => this.draw();

    this.caption = element("span");
    this.tools = element("div", { className: "keys" });
    this.list = element("ul", { className: "edits", ariaLabel: "Edits" });
    this.preview = element("div", { className: "rule preview" });
    const standing = `${entry.label}. ${entry.reason}`;
    this.node = element(
      "div",
      { className: "settling" },
      element(
        "div",
        {},
        figure("The entry", element("p", { className: "text entry" }, entry.wording)),
        element("p", { className: "quiet" }, standing),
        finder,
        this.found,
        (this.figure = figure(this.caption, this.rule.node)),
        this.tools,
      ),
      element(
        "div",
        {},
        typing,
        this.list,
        figure("In force after saving", this.preview),
        this.verdicts,
        control({ name: "about", label: "What it corrects", options: ABOUT, value: entry.about }),
      ),
    );
  }

  async search() {
    clearTimeout(this.pause);
    const q = this.query.value.trim();
    await this.trying(async () => {
      const hits = q ? await get("targets", { version: this.entry.version, q }) : [];
      if (q !== this.query.value.trim()) return;
      const option = ({ id, name, hint }) =>
        button(() => this.open(id), element("strong", {}, name), " ", element("small", {}, hint));
      const none = q && !hits.length ? ["No rule matches. Try other words."] : [];
      this.found.replaceChildren(...hits.map(option), ...none);
    });
  }

  open(id) {
    return this.trying(async () => {
      const { entry, record } = this;
      this.rules[id] ??= await get("rule", { version: entry.version, entry: record, target: id });
      Object.assign(this, { target: id, chosen: null });
      this.found.replaceChildren();
      this.rule.show(this.rules[id]);
      this.draw();
      this.rule.node.focus();
    });
  }

  async trying(task) {
    try {
      await task();
    } catch (error) {
      this.found.replaceChildren(element("p", { className: "error" }, error.message));
    }
  }

  /** A selection takes in the edits that it touches, so that typing over it loses none. */
  choose(range) {
    const touched = this.edits.filter((edit) => overlaps(edit, range));
    const start = Math.min(range.start, ...touched.map((edit) => edit.start));
    const end = Math.max(range.end, ...touched.map((edit) => edit.end));
    const letters = [...this.old((this.chosen = { ...range, start, end }))];
    for (const edit of touched.sort((a, b) => b.start - a.start)) {
      letters.splice(edit.start - start, edit.end - edit.start, edit.words);
    }
    this.words.value = letters.join("");
    this.draw();
  }

  old(range) {
    return wordsAt(this.rules[range.record], range);
  }

  type(words) {
    const { chosen } = this;
    const own = words.trim() === this.old(chosen) ? [] : [{ ...chosen, words }];
    this.rule.release();
    this.edit([...this.edits.filter((edit) => !overlaps(edit, chosen)), ...own]);
  }

  edit(edits) {
    this.edits = edits;
    if (edits.length) this.verdicts.querySelector("[value=apply]").checked = true;
    this.draw();
  }

  takeProposal() {
    const { proposal } = this.entry;
    const others = this.edits.filter((edit) => !proposal.some((one) => overlaps(one, edit)));
    this.chosen = null;
    this.edit([...others, ...proposal]);
  }

  draw() {
    const rule = this.rules[this.target];
    const { chosen, edits, words } = this;
    this.figure.hidden = !rule;
    this.caption.textContent = `${rule?.name}. Select the words to change: drag, or tap the first and the last.`;
    this.rule.mark(chosen, edits);
    words.disabled = !chosen;
    words.placeholder = chosen ? "Empty: they are deleted" : "Select words of the rule first";
    if (!chosen) words.value = "";
    const hasBody = rule?.passages.some(({ field }) => field === "text");
    this.tools.replaceChildren(
      ...[
        this.entry.proposal.length && button(() => this.takeProposal(), "Take the proposal"),
        hasBody && button(() => this.rule.selectBody(), "Select the whole rule"),
        rule?.near.length && this.nearby(rule),
      ].filter(Boolean),
    );
    this.list.replaceChildren(...edits.map((edit) => this.drawEdit(edit)));
    this.verdicts.querySelector("[value=attach]").nextSibling.data = this.target
      ? "No edit: only show it beside the rule"
      : "It stands alone: sign it off with no rule";
    this.drawPreview();
  }

  nearby({ near }) {
    const options = [{ id: "", name: "Above and under it…" }, ...near];
    const select = element(
      "select",
      { ariaLabel: "Above and under it", onchange: () => select.value && this.open(select.value) },
      options.map(({ id, name }) => element("option", { value: id }, name)),
    );
    return select;
  }

  drawEdit(edit) {
    const remove = () => {
      this.chosen = null;
      this.edit(this.edits.filter((other) => other !== edit));
    };
    const words = change({ before: this.old(edit), after: edit.words });
    return element("li", {}, words, button(remove, "Remove"));
  }

  drawPreview() {
    const applies = this.verdicts.querySelector(":checked").value === "apply";
    const edits = applies ? this.edits : [];
    const ids = new Set([this.target, ...edits.map((edit) => edit.record)]);
    const rules = [...ids].map((id) => this.rules[id]).filter(Boolean);
    const drawn = rules.map((rule) => [
      rules.length > 1 && element("p", { className: "quiet" }, rule.name),
      preview(rule, edits),
    ]);
    const none = element("p", { className: "quiet" }, "No rule is chosen.");
    this.preview.replaceChildren(element("div", {}, rules.length ? drawn : none));
    const marks = [...this.preview.querySelectorAll("ins, del")];
    const shown = marks.find((mark) => mark.textContent === this.words.value) ?? marks[0];
    if (shown) this.preview.scrollTop = shown.offsetTop - this.preview.clientHeight / 3;
  }
}
