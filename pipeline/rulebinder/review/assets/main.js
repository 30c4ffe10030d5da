// The frame: which work and view are shown, the keys, undo and the build.

import { byId, element, report, tell } from "./dom.js";
import { Errata } from "./errata.js";
import { History } from "./history.js";
import { Pages } from "./pages.js";
import { Queue } from "./queue.js";
import { get, post, progress, TAB } from "./server.js";
import { Works } from "./works.js";

const VIEWS = ["works", "queue", "errata", "pages", "history"];
const IDLE_BEFORE_REFRESH = 2000; // milliseconds; quick answers in a row share one refresh
const BETWEEN_PROGRESS = 700; // milliseconds; a shorter request shows no progress

/** Editions often share a title, and then only their ids tell them apart. */
function named(id, title, works) {
  const isTwin = (other) => other.id !== id && other.title.toLowerCase() === title.toLowerCase();
  return works.some(isTwin) ? `${id}: ${title}` : title;
}

class App {
  constructor() {
    this.queue = new Queue(this);
    this.pages = new Pages(this);
    this.errata = new Errata(this);
    this.history = new History(this);
    this.works = new Works(this);
    this.view = this.queue;
    this.answers = 0;
    this.waits = 0;
  }

  async start() {
    const { works, editor, first, has_site: hasSite } = await this.listWorks();
    byId("by").value = sessionStorage.getItem("editor") ?? editor;
    byId("site").hidden = !hasSite;
    const place = JSON.parse(sessionStorage.getItem("place") ?? "{}");
    const wanted = [decodeURIComponent(location.hash.slice(1)), first, works[0]?.id];
    const id = wanted.find((id) => works.some((work) => work.id === id));
    if (!id) return this.show(this.works);
    await this.open(id).catch((error) => {
      this.show(this.works);
      throw error;
    });
    if (place.work !== id) return;
    this.show(this[place.view]);
    if (this.view === this.pages) await this.pages.load(this.work, place.page);
  }

  async listWorks() {
    const [listing, chosen] = [await get("works"), byId("work").value];
    const option = ({ id, title }) => element("option", { value: id }, named(id, title, listing.works));
    const options = listing.works.map(option);
    byId("work").replaceChildren(...options);
    if (listing.works.some(({ id }) => id === chosen)) byId("work").value = chosen;
    else this.forgetWork();
    for (const name of ["show-queue", "show-errata", "show-pages", "show-history", "build"]) {
      byId(name).disabled = !options.length;
    }
    this.works.load(listing);
    return listing;
  }

  /** A reload comes back to the same view and page. */
  keepPlace() {
    const view = VIEWS.find((name) => this[name] === this.view);
    const place = { work: this.work?.id, view, page: this.pages.index };
    sessionStorage.setItem("place", JSON.stringify(place));
  }

  forgetWork() {
    clearTimeout(this.timer);
    this.work = null;
    this.queue.at = 0;
    this.queue.load({ items: [] });
    for (const name of ["card", "count", "progress"]) byId(name).replaceChildren();
    this.pages.index = 0;
  }

  async open(id, item) {
    tell("Reading the work…");
    byId("work").value = id;
    history.replaceState(null, "", `#${encodeURIComponent(id)}`);
    this.forgetWork();
    this.show(this.queue);
    await this.refresh(item);
    tell("");
  }

  /** What comes back is dropped if the editor has answered again meanwhile. */
  async refresh(item) {
    clearTimeout(this.timer);
    const [answers, id] = [this.answers, byId("work").value];
    const work = await get("work", { work: id });
    if (id !== byId("work").value || (answers !== this.answers && !item)) return;
    this.work = work;
    byId("work").selectedOptions[0].textContent = named(id, work.title, this.works.works);
    const { done, total, unit } = work.proofread;
    byId("progress").textContent = `${done}/${total}`;
    byId("show-pages").title = `${done} of ${total} ${unit}s proofread`;
    const options = work.records.map(({ id, name }) => element("option", { value: id }, name));
    byId("record-ids").replaceChildren(...options);
    this.errata.load(work);
    this.history.load(work);
    this.queue.load(work, item || undefined);
    if (this.view === this.pages) await this.pages.load(work);
  }

  refreshSoon() {
    this.answers += 1;
    clearTimeout(this.timer);
    const refresh = () => this.refresh().catch((error) => tell(error.message, true));
    this.timer = setTimeout(refresh, IDLE_BEFORE_REFRESH);
  }

  /** Keys rest until the task is done, so that none lands on something not yet seen. */
  async waitFor(task) {
    document.body.ariaBusy = ++this.waits > 0;
    const showProgress = async () => (byId("doing").textContent = await progress());
    const timer = setInterval(showProgress, BETWEEN_PROGRESS);
    try {
      await task();
    } catch (error) {
      tell(error.message, true);
    } finally {
      clearInterval(timer);
      byId("doing").textContent = "";
      document.body.ariaBusy = --this.waits > 0;
    }
  }

  show(view) {
    this.view = view;
    for (const name of VIEWS) {
      byId(name).hidden = view !== this[name];
      byId(`show-${name}`).ariaPressed = view === this[name];
    }
  }

  showPage(item) {
    return this.waitFor(async () => {
      await this.refresh();
      this.show(this.pages);
      await this.pages.load(this.work, item?.sheet, item);
    });
  }

  showAfresh(view) {
    return this.waitFor(async () => {
      await this.refresh();
      this.show(view);
    });
  }

  undo() {
    return this.waitFor(async () => {
      const { work, item, undone, ...outcome } = await post(`undo?tab=${TAB}`);
      await (work === byId("work").value ? this.refresh(item) : this.open(work, item));
      report(`Undone: ${undone}.`, outcome);
    });
  }

  build() {
    return this.waitFor(async () => {
      tell("Building…");
      const { warnings } = await post("build");
      byId("site").hidden = false;
      tell(["The site is built.", ...warnings].join(" "), warnings.length > 0);
    });
  }

  press(event) {
    const isTyping = event.target.closest("input, textarea, select") || byId("dialog").open;
    const isResting = this.waits || document.querySelector("main").inert;
    if (isTyping || isResting || event.ctrlKey || event.metaKey || event.altKey) return;
    const key = event.key.length === 1 ? event.key.toUpperCase() : event.key;
    if (event.repeat && key.length === 1) return;
    const command = this.view.commands?.().find((one) => one.key === key && !one.disabled);
    const click = (name) => () => byId(name).click();
    const own = { U: click("undo"), Q: click("show-queue"), P: click("show-pages") };
    const run = command?.run ?? this.view.otherKeys?.()[key] ?? own[key];
    if (!run) return;
    event.preventDefault();
    run(event);
  }
}

const app = new App();
byId("work").onchange = ({ target }) => {
  target.blur();
  app.waitFor(() => app.open(target.value));
};
byId("show-works").onclick = () => app.waitFor(() => app.listWorks().then(() => app.show(app.works)));
byId("show-queue").onclick = () => app.showAfresh(app.queue);
byId("show-errata").onclick = () => app.showAfresh(app.errata);
byId("show-history").onclick = () => app.showAfresh(app.history);
byId("by").oninput = ({ target }) => sessionStorage.setItem("editor", target.value);
addEventListener("pagehide", () => app.keepPlace());
byId("show-pages").onclick = () => app.showPage();
byId("undo").onclick = (event) => event.detail > 1 || app.undo();
byId("build").onclick = () => app.build();
addEventListener("keydown", (event) => app.press(event));
app.waitFor(() => app.start());
