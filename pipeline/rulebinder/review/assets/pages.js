// The page view: the source beside its text, where any word, cell or boundary can be corrected.

import { buttons, byId, crop, element, figure, outline, tell } from "./dom.js";
import { askHead, askPlaces, askRuling, askTable, askWords } from "./forms.js";
import { decide, get, post } from "./server.js";
import { askErratum } from "./settle.js";

const BLANK = { start: 0, end: 0, gap: "", printed: "", text: "", states: ["blank"], notes: [] };

// A fraction of the page. What a misread table lost stands just outside it.
const CHART_MARGIN = 0.05;

const NO_SOURCE =
  "This kind of file has no page to show. To proofread it, open it from the work's folder in raw/.";

const spelt = (words, layer = "printed") =>
  words.map((word, nth) => (nth ? word.gap : "") + word[layer]).join("");

export class Pages {
  constructor(app) {
    this.app = app;
    this.index = 0;
    this.words = [];
    this.anchor = this.focus = 0;
  }

  /** `wanted` is a record, and perhaps a spot in it, to select. */
  async load(work, index = this.index, wanted = index === this.index ? this.place() : {}) {
    index = Math.max(0, Math.min(index, work.sheets.length - 1));
    const sheet = work.sheets.length ? await get("sheet", { work: work.id, page: index }) : null;
    Object.assign(this, { work, index, sheet, words: [] });
    this.drawOriginal();
    byId("records").replaceChildren(...(sheet?.records ?? []).map((r) => this.drawRecord(r)));
    const own = this.words.filter((word) => word.record.id === wanted.record);
    const { field, row, column, start } = wanted.spot ?? {};
    const inPart = ({ part }) => part.field === field && part.row === row && part.column === column;
    const isHere = (word) => word.places?.length;
    const word = own.find((one) => inPart(one) && one.end > start) ?? own.find(isHere);
    this.select(this.words.indexOf(word ?? this.words.find(isHere)));
  }

  place() {
    const [word] = this.selection;
    return word ? { record: word.record.id, spot: this.spot() } : {};
  }

  get selection() {
    return this.words.slice(
      Math.min(this.anchor, this.focus),
      Math.max(this.anchor, this.focus) + 1,
    );
  }

  spot() {
    const { selection } = this;
    const { field, row, column } = selection[0].part;
    return { field, row, column, start: selection[0].start, end: selection.at(-1).end };
  }

  drawOriginal() {
    const { picture, source = [] } = this.sheet ?? {};
    if (!picture && !source.length) {
      byId("original").replaceChildren(element("p", {}, NO_SOURCE));
    } else if (!picture) {
      for (const word of source) {
        const isIt = (place) => place.file === word.file && overlaps(place, word);
        word.node = element("span", { onclick: () => this.selectWhere(isIt) }, word.text);
      }
      byId("original").replaceChildren(
        element(
          "pre",
          {},
          source.map((w) => [w.gap, w.node]),
        ),
      );
    } else if (byId("original").querySelector("img")?.getAttribute("src") !== picture.url) {
      const image = element("img", { src: picture.url, alt: "The page" });
      const page = element("div", { className: "sheet" }, image);
      page.style.aspectRatio = picture.width / picture.height;
      page.onclick = (event) => {
        const frame = page.getBoundingClientRect();
        const x = (event.clientX - frame.left) / frame.width;
        const y = (event.clientY - frame.top) / frame.height;
        this.selectWhere(
          ({ box }) => box && box[0] <= x && x <= box[2] && box[1] <= y && y <= box[3],
        );
      };
      byId("original").replaceChildren(page);
    }
  }

  drawRecord(record) {
    const draw = (part) =>
      (part.words.length ? part.words : [{ ...BLANK }]).map((word) =>
        this.drawWord(word, part, record),
      );
    const [number, title, body, ...cells] = record.parts;
    const head = element("h2", {}, draw(number), " ", draw(title));
    head.append(element("span", { className: "tag", title: record.id }, record.kind));
    const text =
      !(cells.length && !body.words.length) && element("p", { className: "text" }, draw(body));
    const rows = rowsOf(record).map((row) =>
      element(
        "tr",
        {},
        row.map((c) => element("td", {}, draw(c))),
      ),
    );
    const section = element("section", { className: `record ${record.kind}` }, head, text);
    if (rows.length) section.append(element("table", {}, rows));
    section.append(...record.rulings.map((words) => element("p", { className: "quiet" }, words)));
    section.dataset.record = record.id;
    return section;
  }

  drawWord(word, part, record) {
    const index = this.words.push(Object.assign(word, { part, record })) - 1;
    word.node = element("span", { className: ["word", ...word.states].join(" ") }, word.text);
    word.node.title = word.notes.join("\n");
    word.node.dataset.field = part.field;
    word.node.onpointerdown = (event) => {
      this.isTouch = event.pointerType === "touch";
      if (!this.isTouch) this.select(index, event.shiftKey);
    };
    word.node.onpointerenter = (event) => {
      if (event.pointerType !== "touch" && event.buttons === 1) this.select(index, true);
    };
    word.node.onclick = () => this.isTouch && this.tap(index);
    word.node.ondblclick = () => this.edit();
    return [word.gap, word.node];
  }

  /** A finger that drags scrolls, so a second tap ends the range that the first began. */
  tap(index) {
    const word = this.words[index];
    const grows = this.tapped?.part === word.part;
    this.select(index, grows);
    this.tapped = grows ? null : word;
  }

  selectWhere(isIt) {
    const index = this.words.findIndex((word) => word.places?.some(isIt));
    if (index >= 0) this.select(index);
  }

  /** A selection grows only within one field or cell. */
  select(index, grows = false) {
    index = Math.max(0, Math.min(index, this.words.length - 1));
    if (grows && this.words[index]?.part !== this.words[this.anchor]?.part) return;
    this.focus = index;
    this.tapped = null;
    if (!grows) this.anchor = index;
    for (const old of byId("pages").querySelectorAll(".chosen")) old.classList.remove("chosen");
    for (const old of byId("original").querySelectorAll(".box")) old.remove();
    const places = this.selection.flatMap((word) => word.places ?? []);
    const boxes = places.filter((place) => place.box).map((place) => outline(place.box));
    byId("original")
      .querySelector(".sheet")
      ?.append(...boxes);
    const isChosen = (word) => places.some((p) => p.file === word.file && overlaps(p, word));
    const originals = (this.sheet?.source ?? []).filter(isChosen);
    for (const word of [...this.selection, ...originals]) word.node.classList.add("chosen");
    this.drawTools();
    for (const node of [boxes[0], originals[0]?.node, this.words[index]?.node]) {
      node?.scrollIntoView({ block: "nearest", inline: "nearest" });
    }
  }

  selectLine(step) {
    const from = this.words[this.focus].node.getBoundingClientRect();
    let index = this.focus;
    while (this.words[index + step]) {
      const to = this.words[(index += step)].node.getBoundingClientRect();
      const distance = step * (to.top - from.top);
      const isLevel = step > 0 ? to.right >= from.left : to.left <= from.left;
      if (distance > from.height * 2 || (distance > from.height / 2 && isLevel)) break;
    }
    this.select(index);
  }

  drawTools() {
    const choice = element("select", { id: "sheet", ariaLabel: "Page" });
    for (const { label, proofread, waiting } of this.work.sheets) {
      const state = proofread ? " ✓" : waiting ? ` (${waiting} waiting)` : "";
      choice.append(element("option", {}, label + state));
    }
    choice.selectedIndex = this.index;
    choice.onchange = () => this.turn(choice.selectedIndex);
    byId("tools").replaceChildren(choice, ...buttons(this.commands()));
  }

  turn(index) {
    return this.app.waitFor(() => this.load(this.work, index));
  }

  commands() {
    const record = this.selection[0]?.record;
    const { proofread } = this.work?.sheets[this.index] ?? { proofread: true };
    const last = (this.work?.sheets.length ?? 0) - 1;
    const on = (key, label, run) => ({ key, label, run, disabled: !record });
    const save = this.saver();
    const zoom = () => {
      byId("original").classList.toggle("zoomed");
      this.select(this.focus);
    };
    const done = async () => {
      const isBlind = !this.sheet.picture && !this.sheet.source.length;
      if (isBlind && !confirm("Have you read these words against the file itself?")) return;
      await save({ action: "proofread", sheet: this.index });
      if (this.index < last) await this.load(this.work, this.index + 1);
    };
    const settle = () => this.app.waitFor(() => askErratum(this.work.id, record.id, null, save));
    return [
      { key: "B", label: "Back", run: () => this.turn(this.index - 1), disabled: !this.index, repeats: true },
      {
        key: "N",
        label: "Next",
        run: () => this.turn(this.index + 1),
        disabled: this.index >= last,
        repeats: true,
      },
      { ...on("E", "Fix words", () => this.edit()), primary: true },
      on("H", "Heading", () => this.head(record, save)),
      on("S", "Split here", () => this.split(record, save)),
      on("M", "Merge up", () => this.app.waitFor(() => save({ action: "merge" }))),
      on("T", "Table", () => this.table(record, save)),
      on("R", "Ruling", () => askRuling(record.name, save)),
      ...(record?.kind === "erratum" ? [on("X", "Erratum", settle)] : []),
      ...(this.sheet?.picture ? [{ key: "Z", label: "Zoom", run: zoom }] : []),
      {
        key: "D",
        label: proofread ? "Proofread ✓" : "Mark proofread",
        run: () => this.app.waitFor(done),
        disabled: proofread,
      },
    ];
  }

  otherKeys() {
    if (!this.words.length) return {};
    return {
      ArrowRight: (event) => this.select(this.focus + 1, event.shiftKey),
      ArrowLeft: (event) => this.select(this.focus - 1, event.shiftKey),
      ArrowDown: () => this.selectLine(1),
      ArrowUp: () => this.selectLine(-1),
    };
  }

  saver() {
    const request = { version: this.sheet?.version, record: this.selection[0]?.record.id };
    return async (answer) => {
      await decide({ ...request, ...answer });
      await this.app.refresh().catch((error) => tell(error.message, true));
    };
  }

  edit() {
    const [{ selection }, spot, save] = [this, this.spot(), this.saver()];
    const { version } = this.sheet;
    const isFixed = selection.some((word) => word.states.includes("fixed"));
    const isScan = selection.some((word) => word.scanned ?? this.sheet.picture);
    const box = selection[0].places?.[0]?.box;
    const help = [
      box && crop({ ...this.sheet.picture, box, caption: "The words on the page" }),
      selection
        .flatMap((word) => word.notes)
        .map((note) => element("p", { className: "quiet" }, note)),
    ];
    const kind = isScan && !isFixed ? "misreading" : "misprint";
    askWords({ text: spelt(selection, "text"), kind, help }, async ({ everywhere, ...given }) => {
      const change = { action: "change", ...spot, ...given };
      if (!everywhere) return save(change);
      const wide = { ...change, scope: "everywhere", version, record: selection[0].record.id };
      askPlaces(await post("preview", wide), ({ why }) => save({ ...wide, why: why || wide.why }));
    });
  }

  opening(words) {
    return words
      .slice(0, 14)
      .map((word) => word.printed)
      .join(" ");
  }

  head(record, save) {
    const [number, title] = record.parts.map((part) => spelt(part.words, "text"));
    const opening = this.opening(record.parts.flatMap((part) => part.words));
    const now = { ...record, number, title, opening };
    askHead(`Correct ${record.name}`, now, (given) => save({ action: "set", ...given }));
  }

  split(record, save) {
    const spot = this.spot();
    const now = {
      ...record,
      opening: this.opening(this.words.slice(Math.min(this.anchor, this.focus))),
    };
    askHead("Start a new record here", now, (given) =>
      save({ action: "split", ...spot, ...given }),
    );
  }

  /** A table is dealt again. In a body, it is made of the selection, or of all from the word on. */
  table(record, save) {
    const rows = rowsOf(record).map((row) =>
      row.map((cell) => spelt(cell.words).replace(/\s+/g, " ")),
    );
    if (rows.length) {
      const text = rows.map((row) => row.join(" | ")).join("\n");
      const source = this.sourceOf(record.parts.flatMap((part) => part.words));
      askTable(spelt(record.parts[1].words), text, source, (given) =>
        save({ action: "table", ...given }),
      );
      return;
    }
    const [{ selection }, spot] = [this, this.spot()];
    const rest = selection[0].part.words.filter((word) => word.start >= spot.start);
    const words = selection.length > 1 ? selection : rest;
    const text = spelt(words).replace(/\n+/g, "\n");
    askTable("", text, this.sourceOf(words), (given) =>
      save({ action: "table", ...spot, ...given }),
    );
  }

  /** The part of the page, or of the source's text, that holds these words. */
  sourceOf(words) {
    const { picture, source } = this.sheet;
    const places = words.flatMap((word) => word.places ?? []);
    if (picture) {
      const boxes = places.map((place) => place.box).filter(Boolean);
      const box = boxes.length ? around(boxes) : null;
      return figure("The page", crop({ ...picture, box, caption: "The chart as printed" }));
    }
    const isHeld = (word) => places.some((p) => p.file === word.file && overlaps(p, word));
    const held = source.slice(source.findIndex(isHeld), source.findLastIndex(isHeld) + 1);
    return figure("The source", element("pre", {}, held.map((w) => w.gap + w.text).join("")));
  }
}

function around(boxes) {
  const edges = (nth) => boxes.map((box) => box[nth]);
  const near = (nth) => Math.max(Math.min(...edges(nth)) - CHART_MARGIN, 0);
  const far = (nth) => Math.min(Math.max(...edges(nth)) + CHART_MARGIN, 1);
  return [near(0), near(1), far(2), far(3)];
}

function overlaps(place, word) {
  return place.start < word.end && word.start < place.end;
}

function rowsOf(record) {
  const rows = [];
  for (const cell of record.parts.slice(3)) (rows[cell.row] ??= []).push(cell);
  return rows.filter(Boolean);
}
