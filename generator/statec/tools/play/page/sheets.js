// The two forms of the picture: Graphviz's drawing, and nested boxes. Both have the same ids and
// classes, and a handle on each state that can be folded.

import { make } from "./dom.js";

export function drawing(machine) {
  const svg = new DOMParser().parseFromString(machine.svg, "image/svg+xml").documentElement;
  const { width, height } = svg.viewBox.baseVal;
  svg.setAttribute("width", width);
  svg.setAttribute("height", height);
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", `Diagram of ${machine.name}`);
  return make("div", { className: "drawing" }, svg);
}

export function outline(machine) {
  const top = make("div", { className: "outline inside" });
  const insides = new Map([["", top]]);
  for (const { name, parent, title, shape, rows } of machine.outline) {
    if (!name && !rows.length) continue;
    const inside = make("div", { className: "inside" });
    const heading = make("h3", {}, title, shape !== "state" && make("small", {}, ` ${shape}`));
    const properties = { id: `state-${name}`, className: `state ${name ? shape : "any"}` };
    insides.get(parent ?? "").append(make("div", properties, heading, ...rows.map(line), inside));
    if (name) insides.set(name, inside);
  }
  return top;
}

function line({ text, numbers, target }) {
  const className = numbers.map((number) => `transition transition-${number}`).join(" ");
  return make("p", { className }, text, target && make("b", {}, ` → ${target}`));
}

// The state must be in the document, since a handle in the drawing is placed by measuring.
export function addHandle(state, handle) {
  if (state instanceof HTMLElement) return state.prepend(handle);
  const { x, y } = state.getBBox();
  const { e, f } = state.parentNode.transform.baseVal.consolidate().matrix; // Graphviz's shift
  Object.assign(handle.style, { left: `${x + e}px`, top: `${y + f}px` });
  state.closest(".drawing").append(handle);
}
