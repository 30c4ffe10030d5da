// The archive's works: adding files, and saying what each work is.

import { byId, element, report, tell } from "./dom.js";
import { ask } from "./forms.js";
import { get, post, upload } from "./server.js";

const TEXTS = { title: "Title", date: "Date", edition: "Edition", rights: "Rights" };
const TIES = {
  amends: "Its errata change",
  supersedes: "It is a later edition of",
  companions: "It came in one box with",
};

export class Works {
  constructor(app) {
    this.app = app;
    byId("files").onchange = ({ target }) => target.files.length && this.upload([...target.files]);
    addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
    addEventListener("drop", (event) => {
      if (!hasFiles(event)) return;
      event.preventDefault();
      const dropped = [...event.dataTransfer.items].filter((item) => item.kind === "file");
      const found = Promise.all(dropped.map(filesOf));
      app.waitFor(async () => this.takeDropped((await found).flat()));
    });
  }

  load({ works, loose, kinds }) {
    Object.assign(this, { works, kinds });
    const button = (label, task) =>
      element("button", { onclick: () => this.app.waitFor(task) }, label);
    const row = ({ id, title, files, publish, trouble }) =>
      element(
        "li",
        {},
        element(
          "p",
          {},
          title,
          !publish && " (withheld)",
          element("span", { className: trouble ? "error" : "quiet" }, trouble ?? files.join(", ")),
        ),
        element(
          "div",
          { className: "keys" },
          button("Review", () => this.app.open(id)),
          button("Details", () => this.describe(id)),
          button("Replace", () => this.replace(id, title, files)),
          button("Export", () => this.export(id, title)),
          button("Remove", () => this.remove(id, title)),
        ),
      );
    const stray = element(
      "li",
      {},
      element("p", {}, `In raw/, but in no work: ${loose.join(", ")}`),
      button("Add them", () => this.add({})),
    );
    byId("work-list").replaceChildren(...(loose.length ? [stray] : []), ...works.map(row));
  }

  /** While the Replace form is open, dropped files go into it. */
  takeDropped(files) {
    const chooser = byId("dialog").querySelector("[open] [type=file]");
    if (!chooser) return this.upload(files);
    const chosen = new DataTransfer();
    for (const file of files) chosen.items.add(file);
    chooser.files = chosen.files;
  }

  upload(files) {
    if (!files.length) return tell("There are no files in it, so nothing was added.", true);
    this.app.show(this);
    return this.app.waitFor(async () => {
      const { batch, refused } = await sendAll(files);
      byId("files").value = "";
      const lacksPart = refused.length && byId("together").checked;
      if (refused.length < files.length && !lacksPart) await this.add({ batch }, refused);
      else report("Nothing was added.", { told: [], warnings: refused });
    });
  }

  async add(request, refused = []) {
    tell("Adding…");
    const { added, warnings } = await post("add", { ...request, together: byId("together").checked });
    await this.app.listWorks();
    const summary = added.length ? `Added ${added.join(", ")}.` : "Nothing was added.";
    report(summary, { told: [], warnings: [...refused, ...warnings] });
  }

  replace(id, title, files) {
    const chooser = element("input", { type: "file", multiple: true, required: true });
    const now = files.length > 1 ? `all ${files.length} of its files` : (files[0] ?? "its files");
    const help = [
      element(
        "p",
        { className: "quiet" },
        `What you give takes the place of ${now}. Its details and decisions carry over, `,
        "and nothing is deleted.",
      ),
      element("label", {}, "Drop or choose a revised version or a better scan", chooser),
    ];
    const save = async () => {
      const { batch, refused } = await sendAll([...chooser.files]);
      tell("");
      if (refused.length) throw new Error(refused.join(" "));
      const { added, warnings } = await post("add", { batch, replaces: id });
      if (!added.length) throw new Error(warnings.join(" "));
      if (this.app.work?.id === id) this.app.forgetWork();
      await this.app.listWorks();
      const told = ["Any decision that no longer matches is in its queue."];
      report(`Replaced the source of ${id}.`, { told, warnings });
    };
    ask({ title: `Replace the source of ${title}`, help, fields: [], why: null, verb: "Replace", save });
  }

  remove(id, title) {
    const help = "Its files and decisions move to the archive's set-aside folder. Nothing is deleted.";
    const save = async () => {
      const outcome = await post(`remove?${new URLSearchParams({ work: id })}`);
      await this.app.listWorks();
      report(`Removed ${id}.`, outcome);
    };
    ask({ title: `Remove ${title}`, help, fields: [], why: null, verb: "Remove", save });
  }

  export(id, title) {
    const switches = {
      marks: ["Mark the changes", true],
      tracked: ["In Word, mark them as tracked changes", false],
      rulings: ["Include the club's own rulings", true],
      changed: ["Only the rules that changed", false],
    };
    const fields = [
      { name: "to", label: "Format", value: "pdf", options: ["pdf", "docx"] },
      { name: "paper", label: "Paper", value: "a4", options: ["a4", "letter"] },
      { name: "only", label: "Only these sections: a number or title on each line", lines: 2 },
      ...Object.entries(switches).map(([name, [label, value]]) => ({
        name,
        label,
        value,
        checkbox: true,
      })),
    ];
    const save = async ({ to, paper, only, ...ticked }) => {
      const wanted = Object.fromEntries(Object.keys(switches).map((key) => [key, key in ticked]));
      wanted.tracked &&= to === "docx" && wanted.marks;
      wanted.only = only.split("\n").map((line) => line.trim()).filter(Boolean);
      const address = `export?${new URLSearchParams({ work: id })}`;
      const { name, content, warnings } = await post(address, { to, paper, ...wanted });
      const bytes = Uint8Array.from(atob(content), (character) => character.charCodeAt(0));
      element("a", { href: URL.createObjectURL(new Blob([bytes])), download: name }).click();
      report(`Exported ${name}.`, { told: [], warnings });
    };
    ask({ title: `Export ${title}`, fields, why: null, verb: "Export", save });
  }

  async describe(id) {
    tell("Reading the work…");
    const { stated, detected } = await get("details", { work: id });
    tell("");
    const others = this.works.filter((work) => work.id !== id);
    const tie = (key) => (other) => ({
      name: `${key}:${other.id}`,
      label: `${other.title} (${other.id})`,
      checkbox: true,
      value: stated[key].includes(other.id),
    });
    const text = ([name, label]) => ({ name, label, value: stated[name] || detected[name] || "" });
    const kind = stated.kind ?? detected.kind;
    const ties = Object.entries(TIES).map(([key, label]) => ({ label, group: others.map(tie(key)) }));
    const fields = [
      ...Object.entries(TEXTS).map(text),
      { name: "kind", label: "Kind", value: kind, options: [...new Set([kind, ...this.kinds])] },
      ...(others.length ? ties : []),
      { name: "withhold", label: "Keep it off the site", checkbox: true, value: !stated.publish },
    ];
    const save = async (given) => {
      // What is left as it was detected is not pinned.
      const changed = fields.filter(({ name, value, checkbox }) => name && !checkbox && given[name] !== value);
      const details = Object.fromEntries(changed.map(({ name }) => [name, given[name].trim()]));
      for (const key of Object.keys(TIES)) {
        const absent = stated[key].filter((name) => !others.some((other) => other.id === name));
        const ticked = others.map((other) => other.id).filter((name) => given[`${key}:${name}`]);
        details[key] = [...absent, ...ticked];
      }
      details.publish = !given.withhold;
      const outcome = await post(`details?${new URLSearchParams({ work: id })}`, details);
      await this.app.listWorks();
      report("Saved in work.toml.", outcome);
    };
    ask({ title: `Details of ${id}`, fields, why: null, guarded: true, save });
  }
}

/** Uploads the files as one batch. `refused` has a message for each that the server refused. */
async function sendAll(files) {
  const [batch, refused] = [crypto.randomUUID(), []];
  for (const file of files) {
    tell(`Sending ${file.name}…`);
    await upload(batch, file).catch((error) => refused.push(error.message));
  }
  return { batch, refused };
}

/** A dropped folder stands for its files, as it does for `add`. */
function filesOf(item) {
  const entry = item.webkitGetAsEntry();
  return entry?.isDirectory ? filesUnder(entry) : [item.getAsFile()];
}

async function filesUnder(entry) {
  if (entry.isFile) return [await new Promise((resolve, reject) => entry.file(resolve, reject))];
  const [reader, files] = [entry.createReader(), []];
  const next = () => new Promise((resolve, reject) => reader.readEntries(resolve, reject));
  for (let some = await next(); some.length; some = await next()) {
    const shown = some.filter(({ name }) => !name.startsWith("."));
    files.push(...(await Promise.all(shown.map(filesUnder))).flat());
  }
  return files;
}

const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
