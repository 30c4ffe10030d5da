// On screen, a grid lays pictures and notes between the runs of the rule that they interrupt.
// A browser that breaks that grid over pages prints them on top of the text, so on paper each run
// is copied to its place among them. Without this script they follow the rule's whole text.
"use strict";

{
  const { element } = Rulebinder;

  const removeCopies = () => {
    for (const copy of document.querySelectorAll(".rb-print-run")) copy.remove();
  };

  const copyRuns = (rule) => {
    const [runs, inserts] = [":scope > .rb-words > *", ":scope > div[style]"].map((selector) => [
      ...rule.querySelectorAll(selector),
    ]);
    runs.forEach((run, nth) => {
      const copy = element("div", { className: "rb-words rb-print-run" }, run.cloneNode(true));
      rule.insertBefore(copy, inserts[nth] ?? null);
    });
  };

  addEventListener("beforeprint", () => {
    removeCopies();
    document.querySelectorAll(".rb-interrupted").forEach(copyRuns);
  });
  addEventListener("afterprint", removeCopies);
}
