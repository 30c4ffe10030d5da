// One paragraph at a time. The trail is in the URL (?p=021&p=045), so Back and reload both work.
// A step into another work is written <work>/<anchor>.
"use strict";

{
  const { anchorOf, card, element, isModified, load, panel, root } = Rulebinder;
  const input = document.getElementById("_number");
  const stage = document.getElementById("_paragraph");
  const trailBar = document.querySelector(".rb-trail");
  const prompt = [...stage.childNodes];
  const here = new URL(".", location.href);
  const companions = JSON.parse(stage.dataset.companions);
  let latest = 0;

  const trail = () => new URLSearchParams(location.search).getAll("p");
  const searchOf = (steps) => `?${new URLSearchParams(steps.map((step) => ["p", step]))}`;
  const plain = (number) =>
    number
      .normalize("NFKC")
      .toLowerCase()
      .replace(/[^\p{L}\d.]/gu, "")
      .replace(/\.+$/, "")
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
  const matching = (numbers, typed) => {
    for (const form of [String, plain, digits]) {
      const wanted = form === digits ? plain(typed) : form(typed);
      const found = numbers.filter(({ number }) => wanted && form(number) === wanted);
      if (found.length) return found;
    }
    return [];
  };

  /** What a work numbers. One from the same box is named, so that a choice can be told apart. */
  const numbersOf = async (work) => {
    const { title, paragraphs, rules } = await load("cards", work ? urlOf(`${work}/`) : here);
    const entry = ([number, anchor]) => ({
      number,
      step: work ? `${work}/${anchor}` : anchor,
      name: work ? `${anchor} (${title})` : anchor,
    });
    return { paragraphs: paragraphs.map(entry), rules: rules.map(entry) };
  };

  /** The booklet's own paragraphs come first; then its rules, and all in the rest of the box. */
  const numbered = async (typed) => {
    const own = await numbersOf();
    const found = matching(own.paragraphs, typed);
    if (found.length) return found;
    const others = await Promise.all(companions.map(numbersOf));
    const rest = others.flatMap(({ paragraphs, rules }) => [...paragraphs, ...rules]);
    return matching([...own.rules, ...rest], typed);
  };

  const contentOf = async (step) => {
    const found = step.includes("/") ? [] : await numbered(step);
    if (found.length > 1) {
      const choice = ({ step, name }) =>
        element("li", {}, element("a", { className: "rb-ref", href: urlOf(step) }, name));
      return [
        remark(`More than one paragraph is numbered ${step}.`),
        element("ul", { className: "rb-chips" }, ...found.map(choice)),
      ];
    }
    const url = urlOf(found[0]?.step ?? step);
    const shown = await card(url);
    if (!shown) return [remark(`There is no paragraph ${step} in this booklet.`)];
    return [shown.content, remark(element("a", { href: url }, `Read it in “${shown.title}”`))];
  };

  const show = async () => {
    const [steps, mine] = [trail(), ++latest];
    const failed = () => [remark("The paragraphs could not be loaded. Check the connection.")];
    const nodes = steps.length ? await contentOf(steps.at(-1)).catch(failed) : prompt;
    if (mine !== latest) return;
    panel.close();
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

  /** How many of the entries behind this one in the history are the trail's earlier steps. */
  const stepsBehind = () =>
    // A browser forgets the oldest entries of a long history.
    Math.min(history.state?.behind ?? 0, window.navigation?.currentEntry?.index ?? Infinity);

  const advance = (step) => {
    history.pushState({ behind: stepsBehind() + 1 }, "", searchOf([...trail(), step]));
    return show();
  };

  /** As the browser's Back does. A trail that came in a link has no history to go back in. */
  const retreat = (count) => {
    if (!count) return;
    if (count <= stepsBehind()) return history.go(-count);
    history.replaceState(null, "", searchOf(trail().slice(0, -count)));
    show();
  };

  input.form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const typed = input.value.trim();
    if (!typed) return;
    input.value = "";
    if (matchMedia("(hover: none)").matches) input.blur(); // the keyboard would hide the paragraph
    const found = await numbered(typed).catch(() => []);
    const step = found.length === 1 ? found[0].number : typed;
    if (step !== trail().at(-1)) advance(step);
  });
  stage.addEventListener("click", async (event) => {
    const reference = event.target.closest("a:is(.rb-ref, .rb-unresolved)");
    if (!reference || isModified(event)) return;
    event.preventDefault();
    await advance(await stepOf(new URL(reference.href)));
    input.form.scrollIntoView({ block: "nearest" });
  });
  trailBar.addEventListener("click", (event) => {
    const link = event.target.closest("a");
    if (event.target.closest("button")) retreat(1);
    if (!link || isModified(event)) return;
    event.preventDefault();
    retreat(trail().length - new URL(link.href).searchParams.getAll("p").length);
  });
  addEventListener("popstate", show);
  show();
}
