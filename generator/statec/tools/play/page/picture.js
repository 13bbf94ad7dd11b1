// The machine's picture: lighting its states, folding them, and finding one by name.

import * as camera from "./camera.js";
import { byId, fill, make, onPress, onSubmit, setText, showText } from "./dom.js";
import "./gestures.js";
import { request } from "./link.js";
import { addHandle, drawing, outline } from "./sheets.js";
import { toast } from "./toast.js";

let machine;
let run;
let parents; // of each state, by name
let folded; // with the changes that the tool has yet to draw
let found = ""; // the state that the search last came to
let innermost = []; // the active states with no active child, the latest to be entered first

const stateElement = (name) => byId(`state-${name}`);
const lineage = (name) => (name ? [name, ...lineage(parents.get(name))] : []);
// The state itself, or the folded one that hides it.
const shownAs = (name) => lineage(name).map(stateElement).find(Boolean);
const foldable = () => new Set([...parents.values()].filter(Boolean));

export function build(next) {
  machine = next;
  parents = new Map(machine.parents);
  folded = new Set(machine.folded);
  const focused = document.activeElement.id;
  const isOutline = byId("view").ariaPressed === "true" || !machine.svg;
  const sheet = isOutline ? outline(machine) : drawing(machine);
  sheet.style.transform = byId("picture").firstChild?.style.transform ?? "";
  byId("picture").replaceChildren(sheet);
  for (const name of foldable()) if (stateElement(name)) addHandle(stateElement(name), handle(name));
  if (focused.startsWith("fold-")) byId(focused)?.focus();
  byId("view").hidden = !machine.svg;
  byId("all-folds").hidden = !foldable().size;
  setText(byId("all-folds"), folded.size ? "Unfold all" : "Fold all");
  fill(byId("state-names"), [...parents.keys()], (value) => make("option", { value }));
  showText(byId("no-svg"), machine.svg ? "" : `This is an outline. ${machine.whyNoSvg}.`);
}

export function update(next) {
  run = next;
  light("active", run.active.map(shownAs));
  light("covered", run.stack.map(shownAs));
  light("found", [shownAs(found)]);
  light("taken", run.taken.flatMap((n) => [...document.getElementsByClassName(`transition-${n}`)]));
  const idle = run.halted ? "halted" : "not running";
  fill(byId("active"), run.active.length ? run.active : [idle], (name) =>
    make("span", { className: run.active.length ? "chip on" : "chip" }, name),
  );
  const outer = new Set(run.active.map((name) => parents.get(name)));
  const now = run.active.filter((name) => !outer.has(name));
  const stayed = innermost.filter((name) => now.includes(name));
  innermost = [...now.filter((name) => !stayed.includes(name)), ...stayed];
  camera.follow(innermost.map(shownAs));
}

function light(className, elements) {
  const wanted = new Set(elements.filter(Boolean));
  for (const element of [...byId("picture").querySelectorAll(`.${className}`), ...wanted]) {
    element.classList.toggle(className, wanted.has(element));
  }
}

// Resolves once the new picture is up.
function fold(names) {
  folded = new Set(names);
  return request({ do: "fold", names: [...folded] }, "fold");
}

function handle(name) {
  const isFolded = folded.has(name);
  const title = `${isFolded ? "Unfold" : "Fold"} ${name}`;
  const onclick = async () => {
    await fold(isFolded ? [...folded].filter((each) => each !== name) : [...folded, name]);
    if (!camera.isFollowing() && shownAs(name)) camera.goTo(shownAs(name));
  };
  const properties = { id: `fold-${name}`, className: "handle", title, ariaLabel: title, onclick };
  return make("button", properties, isFolded ? "+" : "−");
}

// A whole name comes first. Searching again goes on to the next state that matches.
async function find() {
  const text = byId("find").value.trim();
  const wanted = text.toLowerCase();
  const matches = [...parents.keys()].filter((name) => wanted && name.toLowerCase().includes(wanted));
  matches.sort((a, b) => (b.length === wanted.length) - (a.length === wanted.length));
  found = matches[(matches.indexOf(found) + 1) % matches.length] ?? "";
  if (text && !found) toast(`No state's name has “${text}” in it.`, "bad");
  const around = lineage(found).slice(1);
  if (around.some((name) => folded.has(name))) {
    await fold([...folded].filter((name) => !around.includes(name)));
  }
  update(run);
  if (shownAs(found)) camera.goTo(shownAs(found));
}

onSubmit(byId("search"), find);
byId("find").addEventListener("input", ({ inputType }) => {
  found = "";
  if (inputType === "insertReplacementText" || !inputType) find(); // chosen from the list
});
byId("find").addEventListener("keydown", ({ key }) => key === "Escape" && byId("picture").focus());
onPress("all-folds", async () => {
  await fold(folded.size ? [] : foldable());
  camera.setFollowing(true);
});
onPress("view", () => {
  byId("view").ariaPressed = String(byId("view").ariaPressed !== "true");
  build(machine);
  update(run);
  camera.setFollowing(true);
});
