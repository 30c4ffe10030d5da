// A work's past decisions, each with its own undo.

import { byId, element } from "./dom.js";
import { decide } from "./server.js";

export class History {
  constructor(app) {
    this.app = app;
  }

  load({ history, version }) {
    const row = ({ says, line, by, when, why }) => {
      const undo = async () => {
        await decide({ version, action: "remove", line }).finally(() => this.app.refresh());
      };
      const onclick = (event) => event.detail > 1 || this.app.waitFor(undo);
      return element(
        "li",
        {},
        element("p", {}, says, element("span", { className: "quiet" }, ` ${by}, ${when}. ${why}`)),
        element("button", { onclick, ariaLabel: `Undo: ${says}` }, "Undo"),
      );
    };
    const empty = element("li", {}, "Nothing has been decided in this work.");
    byId("history").replaceChildren(element("ol", {}, history.length ? history.map(row) : empty));
  }
}
