// Requests go one after another, so decisions reach the file in the order they were made.

import { byId, element, report, tell } from "./dom.js";

let last = Promise.resolve();
let unsaved = 0;

// The id is stored only while the page is away. A reload keeps it, and a duplicated tab, which
// copies the storage, gets its own.
export const TAB = sessionStorage.getItem("tab") ?? crypto.randomUUID();
addEventListener("pageshow", () => sessionStorage.removeItem("tab"));
addEventListener("pagehide", () => sessionStorage.setItem("tab", TAB));

/** Nothing more can be answered until the server is back, as it would not be saved. */
function halt() {
  const main = document.querySelector("main");
  if (main.inert) return;
  main.inert = true;
  const words = "The server does not answer, so nothing more can be saved. ";
  const advice = "Run `rulebinder review` again, and open the address that it prints. ";
  const line = element("p", { className: "error" }, words, advice);
  const resume = () => {
    main.inert = false;
    line.remove();
    tell("");
  };
  const retry = () => get("works").then(resume, (error) => tell(error.message, true));
  line.append(element("button", { onclick: retry }, "Try again"));
  byId("warnings").append(line);
}

function inTurn(path, options) {
  const answer = last.then(async () => {
    const response = await fetch(`api/${path}`, options).catch(() => {
      halt();
      throw new Error("The server does not answer.");
    });
    const value = await response.json();
    if (!response.ok) throw new Error(value.error);
    return value;
  });
  last = answer.catch(() => {});
  return answer;
}

export const get = (path, query = {}) => inTurn(`${path}?${new URLSearchParams(query)}`);

export async function post(path, value = {}) {
  const headers = { "Content-Type": "application/json" };
  unsaved += 1;
  try {
    return await inTurn(path, { method: "POST", headers, body: JSON.stringify(value) });
  } finally {
    unsaved -= 1;
  }
}

export function upload(batch, file) {
  const headers = { "Content-Type": "application/octet-stream" };
  const query = new URLSearchParams({ batch, name: file.name });
  return inTurn(`upload?${query}`, { method: "POST", headers, body: file });
}

/** The step that a long request has reached. It does not wait for its turn. */
export async function progress() {
  const doing = await fetch("api/progress").then(
    (response) => response.json(),
    () => null,
  );
  return Array.isArray(doing) ? `${doing[0]}: ${doing[1]} of ${doing[2]}` : "";
}

export async function decide(request) {
  tell("Saving…");
  const saving = post("decide", { by: byId("by").value, tab: TAB, ...request });
  saving.catch(() => tell("Not saved.", true));
  report("Saved in fixes.toml.", await saving);
}

addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
