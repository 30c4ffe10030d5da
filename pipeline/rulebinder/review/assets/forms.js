// The dialogs. Each stays open, with the server's message, until its decision is saved.

import { byId, element } from "./dom.js";

const MOST_UNFOLDED = 5; // ticks in a group; more would push Save off the screen
const KINDS = "section rule paragraph erratum table footnote note figure furniture".split(" ");

export function control({
  name,
  label,
  value = "",
  options,
  choices,
  lines,
  checkbox,
  ids,
  required,
  group,
}) {
  if (group) {
    const ticked = group.filter((one) => one.value).length;
    const summary = element("summary", {}, label, ticked > 0 && ` (${ticked})`);
    return element("details", { open: ticked > 0 || group.length <= MOST_UNFOLDED }, summary, group.map(control));
  }
  if (choices) {
    const radio = ([choice, text]) => {
      const properties = { type: "radio", name, value: choice, checked: choice === value };
      return element("label", { className: "choice" }, element("input", properties), text);
    };
    return element("fieldset", {}, element("legend", {}, label), choices.map(radio));
  }
  if (checkbox) {
    const box = element("input", { type: "checkbox", name, checked: !!value });
    return element("label", { className: "choice" }, box, label);
  }
  const made = element(options ? "select" : lines ? "textarea" : "input", { name });
  if (options) made.append(...options.map((option) => element("option", {}, option)));
  if (lines) made.rows = lines;
  if (ids) made.setAttribute("list", "record-ids");
  Object.assign(made, { value, required: !!required, autocomplete: "off" });
  return element("label", {}, label, made);
}

/**
 * `save` gets the form's values, and closes the dialog unless it throws. `beside` is shown next to
 * the form. A `guarded` form asks before it discards typing, or the state that `holds` gives.
 */
export function ask({ title, help, fields, save, why = {}, wide = false, first, beside, guarded, holds, verb = "Save" }) {
  const dialog = byId("dialog");
  const problem = element("p", { className: "error", role: "alert" });
  const submit = element("button", { className: "primary" }, verb);
  const cancel = element("button", { type: "button", onclick: () => leave() }, "Cancel");
  const form = element(
    "form",
    {},
    element("h2", { id: "dialog-title" }, title),
    help,
    [...fields, ...(why ? [{ name: "why", label: "Why (optional)", ...why }] : [])].map(control),
    problem,
    element("div", { className: "keys" }, submit, cancel),
  );
  const typed = () => JSON.stringify(holds ? holds(new FormData(form)) : [...new FormData(form)]);
  const atFirst = typed();
  const wouldLose = () => guarded && dialog.open && typed() !== atFirst;
  const leave = () => {
    if (!wouldLose() || confirm("Discard what you typed?")) dialog.close();
  };
  dialog.oncancel = (event) => {
    event.preventDefault();
    leave();
  };
  // A browser lets a page refuse `cancel` only once in a row, so the key is taken before it.
  dialog.onkeydown = (event) => {
    if (guarded && event.key === "Escape" && !event.isComposing) dialog.oncancel(event);
  };
  window.onbeforeunload = (event) => {
    if (wouldLose()) event.preventDefault();
  };
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (submit.disabled) return;
    submit.disabled = true;
    try {
      await save(Object.fromEntries(new FormData(form)));
      if (form.isConnected) dialog.close();
    } catch (error) {
      problem.textContent = error.message;
      problem.scrollIntoView({ block: "nearest" });
      submit.disabled = false;
    }
  };
  form.onkeydown = (event) => {
    const isPlain = event.target.name === "words" && !event.shiftKey && !event.isComposing;
    if (event.key !== "Enter" || !(isPlain || event.ctrlKey || event.metaKey)) return;
    event.preventDefault();
    form.requestSubmit();
  };
  dialog.replaceChildren(beside ? element("div", { className: "with-source" }, beside, form) : form);
  dialog.classList.toggle("wide", wide);
  dialog.showModal();
  first ??= form.querySelector("input, textarea, select") ?? cancel;
  // On a phone, focus would scroll the dialog's opening out of sight.
  first.focus({ preventScroll: true });
  dialog.scrollTop = 0;
  if (first.name === "words") first.select();
}

const note = (text) => element("p", { className: "quiet" }, text);

/** Only what the editor changed is sent, so the decision says no more than was meant. */
export function askHead(title, now, save) {
  const fields = [
    { name: "number", label: "Number" },
    { name: "title", label: "Title" },
    { name: "kind", label: "Kind", options: KINDS },
    { name: "parent", label: "Parent's id (empty: the top level)", ids: true },
    { name: "follows", label: "Move to just after this record", ids: true },
  ].map((field) => ({ ...field, value: now[field.name] ?? "" }));
  ask({
    title,
    help: note(`The number and title are taken from its first words: ${now.opening}`),
    fields,
    save: (given) => {
      const changed = fields.filter(({ name, value }) => given[name] !== value);
      const values = Object.fromEntries(changed.map(({ name }) => [name, given[name]]));
      return save({ values, why: given.why });
    },
  });
}

export function askTable(title, text, source, save) {
  ask({
    beside: source,
    wide: true,
    guarded: true,
    title: "Make a table",
    help: note(
      "Give each row a line, with | between cells. Keep every word; fix words afterwards.",
    ),
    fields: [
      { name: "rows", label: "Rows, the header first", value: text, lines: 12 },
      { name: "title", label: "Title, from the same words", value: title },
    ],
    save: (given) => {
      const lines = given.rows.split("\n").filter((line) => line.trim());
      const rows = lines.map((line) => line.split("|").map((cell) => cell.trim()));
      const values = given.title === title ? { rows } : { rows, title: given.title };
      return save({ values, why: given.why });
    },
  });
}

export function askRuling(name, save) {
  const choices = [
    ["ruling", "A ruling: how we read the rule"],
    ["house-rule", "A house rule: we play it otherwise"],
  ];
  ask({
    title: `Our own ruling on ${name}`,
    help: note("It is shown as unofficial, under the editor's name."),
    fields: [
      { name: "text", label: "The ruling", lines: 4, required: true },
      { name: "kind", label: "What it is", value: "ruling", choices },
      { name: "date", label: "Its date (empty: today)" },
    ],
    why: null,
    guarded: true,
    save: ({ text, ...values }) => save({ action: "ruling", words: text, values }),
  });
}

/** A change in many places is saved only once they have been seen. */
export function askPlaces(places, save) {
  const items = places.map((place) => element("li", {}, place));
  ask({
    title: `It changes ${places.length} ${places.length === 1 ? "record" : "records"}`,
    help: element("ol", { className: "places", tabIndex: 0 }, items),
    fields: [],
    save,
  });
}

export function askWords({ text, kind, help }, save) {
  const kinds = [
    ["misreading", "Misread: this is what the source says"],
    ["misprint", "Misprint: the source itself is wrong"],
  ];
  ask({
    title: "Fix the words",
    help,
    fields: [
      { name: "words", label: "They should read", value: text, lines: 2 },
      ...(kind ? [{ name: "kind", label: "What went wrong", value: kind, choices: kinds }] : []),
      ...(kind ? [{ name: "everywhere", label: "Everywhere in this work", checkbox: true }] : []),
    ],
    save,
  });
}
