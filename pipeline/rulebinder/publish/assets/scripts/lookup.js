// One paragraph at a time. The trail is in the URL (?p=021&p=045), so Back and reload both work.
// A step into another work is written <work>/<anchor>.
"use strict";

{
  const { anchorOf, card, element, isModified, load, root } = Rulebinder;
  const input = document.getElementById("_number");
  const stage = document.getElementById("_paragraph");
  const trailBar = document.querySelector(".rb-trail");
  const prompt = [...stage.childNodes];
  const here = new URL(".", location.href);
  let latest = 0;

  const trail = () => new URLSearchParams(location.search).getAll("p");
  const searchOf = (steps) => `?${new URLSearchParams(steps.map((step) => ["p", step]))}`;
  const plain = (number) =>
    number
      .toLowerCase()
      .replace(/[^\p{L}\d.]/gu, "")
      .replace(/(^|[^\d.])0+(?=\d)/g, "$1");
  const digits = (number) => plain(number).replace(/^\D+/, "");
  const remark = (...words) => element("p", { className: "rb-remark" }, ...words);

  const urlOf = (step) => {
    const [anchor, work] = step.split("/").reverse().map(encodeURIComponent);
    return new URL(`index.html#${anchor}`, work ? new URL(`works/${work}/`, root) : here);
  };

  /** A paragraph's number where that is its alone, and otherwise its anchor. */
  const stepOf = async (url) => {
    const [work, anchor] = [decodeURIComponent(url.pathname.split("/").at(-2)), anchorOf(url)];
    if (new URL(".", url).href !== here.href) return `${work}/${anchor}`;
    const { paragraphs } = await load("cards");
    const number = paragraphs.find((each) => each[1] === anchor)?.[0];
    const isAlone = paragraphs.filter((each) => each[0] === number).length === 1;
    return isAlone ? number : `${work}/${anchor}`;
  };

  /** 21 finds 021, and e021 too if nothing is numbered 21. */
  const numbered = async (typed) => {
    const { paragraphs } = await load("cards");
    for (const form of [String, plain, digits]) {
      const found = paragraphs.filter(
        ([number]) => form(number) === (form === digits ? plain(typed) : form(typed)),
      );
      if (found.length) return found;
    }
    return [];
  };

  const contentOf = async (step) => {
    const found = step.includes("/") ? [] : await numbered(step);
    if (found.length > 1) {
      const choice = ([, anchor]) =>
        element("a", { className: "rb-ref", href: urlOf(anchor) }, anchor);
      const choices = found.map((each) => element("li", {}, choice(each)));
      return [
        remark(`More than one paragraph is numbered ${step}.`),
        element("ul", { className: "rb-chips" }, ...choices),
      ];
    }
    const url = urlOf(found[0]?.[1] ?? step);
    const shown = await card(url);
    if (!shown) return [remark(`There is no paragraph ${step} in this booklet.`)];
    return [shown.content, remark(element("a", { href: url }, `Read it in “${shown.title}”`))];
  };

  const show = async () => {
    const [steps, mine] = [trail(), ++latest];
    const failed = () => [remark("The paragraphs could not be loaded. Check the connection.")];
    const nodes = steps.length ? await contentOf(steps.at(-1)).catch(failed) : prompt;
    if (mine !== latest) return;
    stage.replaceChildren(...nodes);
    const crumbs = steps.map((step, index) => {
      const link = element(
        "a",
        { href: searchOf(steps.slice(0, index + 1)) },
        step.split("/").at(-1),
      );
      link.ariaCurrent = index === steps.length - 1 ? "step" : null;
      return element("li", {}, link);
    });
    trailBar.hidden = steps.length < 2;
    trailBar.lastElementChild.replaceChildren(...crumbs);
    trailBar.lastElementChild.scrollLeft = trailBar.lastElementChild.scrollWidth;
  };

  const go = (steps) => {
    history.pushState(null, "", searchOf(steps));
    return show();
  };

  input.form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const typed = input.value.trim();
    if (!typed) return;
    input.value = "";
    if (matchMedia("(hover: none)").matches) input.blur(); // the keyboard would hide the paragraph
    const found = await numbered(typed).catch(() => []);
    const step = found.length === 1 ? found[0][0] : typed;
    if (step !== trail().at(-1)) go([...trail(), step]);
  });
  stage.addEventListener("click", async (event) => {
    const reference = event.target.closest("a.rb-ref");
    if (!reference || isModified(event)) return;
    event.preventDefault();
    await go([...trail(), await stepOf(new URL(reference.href))]);
    input.form.scrollIntoView({ block: "nearest" });
  });
  trailBar.addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (event.target.closest("button")) go(trail().slice(0, -1));
    if (!link || isModified(event)) return;
    event.preventDefault();
    go(new URL(link.href).searchParams.getAll("p"));
  });
  addEventListener("popstate", show);
  show();
}
