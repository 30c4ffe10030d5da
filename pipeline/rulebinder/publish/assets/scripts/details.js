// Opens a fix to its log entry, and a record to its source, permalink and citations.
"use strict";

{
  const { cite, element, fragment, isModified, load, panel, root } = Rulebinder;

  const copyButton = (label, text) => {
    const button = element("button", { type: "button" }, label);
    button.addEventListener("click", async () => {
      try {
        await navigator.clipboard.writeText(text());
        button.textContent = "Copied";
      } catch {
        button.textContent = "Select the text to copy it";
      }
      setTimeout(() => (button.textContent = label), 2000);
    });
    return button;
  };

  const citation = async (address, ...actions) => {
    const { title, url, formats } = await cite(address);
    const shown = element("div", { className: "rb-citation" }, formats.Text);
    const choices = Object.keys(formats).map((name) =>
      element("button", { type: "button", ariaPressed: name === "Text" }, name),
    );
    for (const choice of choices) {
      choice.addEventListener("click", () => {
        for (const other of choices) other.ariaPressed = other === choice;
        shown.textContent = formats[choice.textContent];
      });
    }
    const copy = copyButton("Copy", () => shown.textContent);
    return [
      element("h2", {}, title),
      element(
        "p",
        { className: "rb-actions" },
        ...actions,
        copyButton("Copy link", () => url),
      ),
      element("p", { className: "rb-formats" }, element("span", {}, "Cite"), ...choices, copy),
      shown,
    ];
  };

  const record = ({ href }) => {
    const hasSource = new URL(href).pathname.endsWith("/source.html");
    const source = element("a", { href }, "See it in the source");
    return citation(href, ...(hasSource ? [source] : []));
  };

  const fix = async ({ dataset }) => {
    const [work, id] = dataset.fix.split("/");
    const entries = await load("fixes", new URL(`works/${encodeURIComponent(work)}/`, root));
    return [fragment(entries[id])];
  };

  const OPENERS = [
    [".rb-tools", "Source and citation", record],
    ["[data-cite]", "Citation", ({ dataset }) => citation(new URL(dataset.cite, location.href))],
    ["[data-fix]:not(.rb-ref *)", "Provenance", fix],
  ];

  document.addEventListener("click", async (event) => {
    if (isModified(event)) return;
    for (const [selector, name, build] of OPENERS) {
      const trigger = event.target.closest(selector);
      if (!trigger) continue;
      event.preventDefault();
      const isOpen = await panel.open(trigger, name, () => build(trigger), { pin: true });
      if (!isOpen && trigger.href) location.href = trigger.href;
      return;
    }
  });
}
