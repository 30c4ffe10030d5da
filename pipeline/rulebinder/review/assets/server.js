// Requests go one after another, so decisions reach the file in the order they were made.

import { byId, report, tell } from "./dom.js";

let last = Promise.resolve();
let unsaved = 0;

function inTurn(path, options) {
  const answer = last.then(async () => {
    const response = await fetch(`api/${path}`, options).catch(() => {
      throw new Error("The server does not answer. Run `rulebinder review` again.");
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

export async function decide(request) {
  tell("Saving…");
  const saving = post("decide", { by: byId("by").value, ...request });
  saving.catch(() => tell("Not saved.", true));
  report("Saved in fixes.toml.", await saving);
}

addEventListener("beforeunload", (event) => unsaved && event.preventDefault());
