// Elements are built from text nodes only, so no word of a source can become markup.

export const byId = (id) => document.getElementById(id);

export function element(name, properties = {}, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children.flat(Infinity).filter((child) => child || child === ""));
  return made;
}

export function tell(message, isError = false) {
  byId("status").textContent = message;
  byId("status").className = isError ? "error" : "";
}

/** Says what is in force. A warning stays until it is dismissed, as answers may follow fast. */
export function report(done, { told, warnings }) {
  tell([done, ...told].join(" "));
  for (const warning of warnings) {
    const line = element("p", { className: "error" }, warning, " ");
    line.append(element("button", { onclick: () => line.remove() }, "Understood"));
    byId("warnings").append(line);
  }
}

export function figure(caption, content) {
  return element("figure", {}, element("figcaption", {}, caption), content);
}

/** A change of words, as an erratum lists it. */
export function change({ before, after }) {
  const sides = [before && element("del", {}, before), " ", after && element("ins", {}, after)];
  return element("p", { className: "text" }, sides);
}

/** Buttons for commands: {key, label, run, disabled, primary, repeats}. */
export function buttons(commands) {
  return commands.map(({ key, label, run, disabled, primary, pressed, repeats }) => {
    // The second half of a double click would land on the next item, unseen.
    const onclick = (event) => (event.detail > 1 && !repeats) || run(event);
    const properties = { onclick, disabled: !!disabled, className: primary ? "primary" : "" };
    const button = element("button", properties, element("kbd", {}, key), " ", label);
    if (pressed !== undefined) button.ariaPressed = pressed;
    return button;
  });
}

export function outline(box) {
  const mark = element("div", { className: "box" });
  const [left, top, right, bottom] = box.map((edge) => edge * 100);
  Object.assign(mark.style, {
    left: `${left}%`,
    top: `${top}%`,
    width: `${right - left}%`,
    height: `${bottom - top}%`,
  });
  return mark;
}

/** The part of a page around a box, cut from the one picture that the browser has cached. */
export function crop({ url, width, height, box, caption }) {
  const [left, top, right, bottom] = box ?? [0, 0, 1, 1];
  const across = Math.min(1, Math.max(right - left + 0.06, 280 / width));
  const down = Math.min(1, bottom - top + 64 / height);
  const from = (middle, extent) => Math.min(Math.max(middle - extent / 2, 0), 1 - extent);
  const sheet = element("div", { className: "sheet" }, element("img", { src: url, alt: caption }));
  if (box) sheet.append(outline(box));
  Object.assign(sheet.style, {
    width: `${100 / across}%`,
    aspectRatio: width / height,
    left: `${(-100 * from((left + right) / 2, across)) / across}%`,
    top: `${(-100 * from((top + bottom) / 2, down)) / down}%`,
  });
  const frame = element("div", { className: "crop" }, sheet);
  frame.style.aspectRatio = (across * width) / (down * height);
  return frame;
}
