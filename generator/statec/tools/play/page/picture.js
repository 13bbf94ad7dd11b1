// The machine's picture: Graphviz's drawing, or nested boxes. Both have the same ids and classes.

import { byId, fill, make, showText } from "./dom.js";

const FULL_SIZE = 4 / 3; // pixels for each of the drawing's points
let machine;
let run;

const isPressed = (id) => byId(id).ariaPressed === "true";

export function build(next) {
  machine = next;
  const isOutline = isPressed("view") || !machine.svg;
  byId("picture").replaceChildren(isOutline ? outline() : drawing());
  byId("picture").classList.toggle("full-size", isPressed("zoom"));
  byId("view").hidden = !machine.svg;
  byId("zoom").hidden = isOutline;
  showText(byId("no-svg"), machine.svg ? "" : `This is an outline. ${machine.whyNoSvg}.`);
}

export function update(next) {
  run = next;
  light("active", run.active.map((name) => `#state-${name}`));
  light("covered", run.stack.map((name) => `#state-${name}`));
  light("taken", run.taken.map((number) => `.transition-${number}`));
  const idle = run.halted ? "halted" : "not running";
  fill(byId("active"), run.active.length ? run.active : [idle], (name) =>
    make("span", { className: run.active.length ? "chip on" : "chip" }, name),
  );
}

function light(className, selectors) {
  const picture = byId("picture");
  const wanted = new Set(selectors.length ? picture.querySelectorAll(selectors.join()) : []);
  for (const element of new Set([...picture.querySelectorAll(`.${className}`), ...wanted])) {
    element.classList.toggle(className, wanted.has(element));
  }
}

function drawing() {
  const svg = new DOMParser().parseFromString(machine.svg, "image/svg+xml").documentElement;
  const { width, height } = svg.viewBox.baseVal;
  const frame = make("div", { className: "drawing" }, svg);
  frame.style.setProperty("--width", `${width * FULL_SIZE}px`);
  frame.style.setProperty("--height", `${height * FULL_SIZE}px`);
  svg.setAttribute("role", "img");
  svg.setAttribute("aria-label", `Diagram of ${machine.name}`);
  return frame;
}

function outline() {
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

function line({ text, number, target }) {
  const className = number === null ? "" : `transition transition-${number}`;
  return make("p", { className }, text, target && make("b", {}, ` → ${target}`));
}

for (const id of ["view", "zoom"]) {
  byId(id).addEventListener("click", () => {
    byId(id).ariaPressed = String(!isPressed(id));
    build(machine);
    update(run);
  });
}
