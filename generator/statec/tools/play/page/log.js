// The log. Choosing a row goes back to its moment.

import { byId, make, showText } from "./dom.js";
import { seek } from "./transport.js";

let shown = new Map(); // list items, by their row

export function showLog({ log, quietUntil, callsCutAt }) {
  const list = byId("log");
  const hadFocus = list.contains(document.activeElement);
  const items = new Map();
  for (const row of log.toReversed()) {
    let key = JSON.stringify(row);
    while (items.has(key)) key += "+";
    items.set(key, shown.get(key) ?? item(row));
  }
  // Items that stay are not moved, so that a click or the focus on one survives.
  for (const [key, element] of shown) if (!items.has(key)) element.remove();
  let next = list.firstChild;
  for (const element of items.values()) {
    if (element === next) next = next.nextSibling;
    else list.insertBefore(element, next);
  }
  shown = items;
  list.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
  list.querySelector("button")?.setAttribute("tabindex", "0");
  if (hadFocus && !list.contains(document.activeElement)) list.querySelector("button")?.focus();
  const notes = [
    log[0]?.frame < quietUntil && `Before frame ${quietUntil}, host calls and transitions that stay are left out.`,
    log[0]?.moment <= callsCutAt && "Only the latest host calls are listed.",
  ];
  showText(byId("abridged"), notes.filter(Boolean).join(" "));
}

function item({ moment, frame, kind, text, why, place, entered, times }) {
  const reasons = [why, place.replace(" ", "\u00a0"), entered.length && `enters\u00a0${entered.join(", ")}`];
  const reason = reasons.filter(Boolean).join(" · ");
  const button = make(
    "button",
    { tabIndex: -1, title: "Go back to this moment", onclick: () => seek(moment) },
    make("span", { className: "frame" }, `${frame}`),
    make("span", { className: "what" }, text, times > 1 && make("small", {}, ` ×${times}`)),
    reason && make("span", { className: "why" }, reason),
  );
  return make("li", { className: kind }, button);
}

byId("log").addEventListener("keydown", (event) => {
  const side = { ArrowDown: "nextSibling", ArrowUp: "previousSibling" }[event.key];
  if (!side) return;
  event.preventDefault();
  event.target.closest("li")?.[side]?.firstChild.focus();
});
