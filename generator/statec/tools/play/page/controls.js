// The side panel: a control for each input, event, phase and result, and the machine's live values.

import { byId, fill, make, onSubmit, showText } from "./dom.js";
import { hasWaiting, request } from "./link.js";
import { frameLength } from "./transport.js";

const TEXT_KINDS = ["text", "chars"];
const LIST_ITEM = /(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|\{[^}]*\}|[^,])+/g;
const NARROW_BOX = 11; // characters that fit
const WIDE_BOX = 28;

let machine;
let refreshers = []; // each brings one control up to date with a run

export function build(next) {
  const focused = document.activeElement.id;
  machine = next;
  refreshers = [];
  section("inputs", group("input").map(inputRow));
  section("data", group("data").map(dataRow));
  section("events", machine.events.map((each) => stepForm("event", each)));
  section("phases", machine.phases.map((each) => stepForm("phase", each)));
  section("results", machine.results.map(resultRow));
  if (focused) byId(focused)?.focus();
}

export function update(run) {
  for (const refresh of refreshers) refresh(run);
  const flags = machine.flags.map((name) => [name, run.show.includes(name)]);
  const childFlags = group("show").map(({ name }) => [name, run.fields[name] === "true"]);
  readout("flags", [...flags, ...childFlags], lamp);
  const own = machine.stateData.filter((name) => Object.hasOwn(run.fields, name));
  readout("state-data", own.map((name) => [name, run.fields[name]]), ([name, value]) =>
    row(make("span", {}, name), make("code", {}, value)),
  );
  const sequences = Object.entries(machine.sequences)
    .filter(([name]) => run.active.includes(name))
    .map(([name, steps]) => [name, steps.map((s) => [s.split(".").at(-1), run.active.includes(s)])]);
  readout("sequences", sequences, ([name, steps]) =>
    make("div", { className: "chips" }, name, ...steps.map(lamp)),
  );
  readout("stack", run.stack, (name) => make("span", { className: "chip covered" }, name));
  readout("timers", run.timers, ({ state, label, left }) =>
    row(make("span", {}, state, make("small", {}, ` ${label}`)), make("code", {}, left)),
  );
}

const group = (name) => machine.fields.filter((field) => field.group === name);
const row = (...parts) => make("div", { className: "row" }, ...parts);
const unseen = (text) => make("span", { className: "unseen" }, text);
const labelFor = (control, text) => make("label", { htmlFor: control.id }, text);

function lamp([name, on]) {
  return make("span", { className: on ? "chip on" : "chip" }, name, unseen(on ? " on" : " off"));
}

function section(id, rows) {
  byId(id).replaceChildren(...rows);
  byId(id).parentElement.hidden = !rows.length;
}

function readout(id, items, draw) {
  fill(byId(id), items, draw);
  byId(id).parentElement.hidden = !items.length;
}

// A box that follows the machine, except while the user is changing it.
function textBox(id, hint, read, commit) {
  const box = make("input", { id, title: hint, autocomplete: "off", spellcheck: false });
  let editing = false;
  box.addEventListener("input", () => (editing = true));
  box.addEventListener("blur", () => (editing = false));
  box.addEventListener("change", async () => {
    await commit(box.value);
    editing = false;
  });
  refreshers.push((run) => {
    if (!editing && box.value !== read(run)) box.value = read(run);
  });
  return box;
}

// A long value widens its box, which stays wide so that the panel does not jump about. One that is
// longer still is written out below.
function valueRow(label, box, ...more) {
  const whole = make("code", { className: "whole", hidden: true });
  refreshers.push(() => {
    if (box.value.length > NARROW_BOX) box.classList.add("wide");
    showText(whole, box.value.length > WIDE_BOX ? box.value : "");
  });
  return row(labelFor(box, label), box, whole, ...more);
}

function fieldBox({ name, hint }) {
  const commit = (value) => request({ do: "set", name, value });
  return textBox(`field-${name}`, hint, (run) => run.fields[name] ?? "", commit);
}

function inputRow(field) {
  if (field.kind === "bool") return switchRow(field);
  const box = fieldBox(field);
  box.readOnly = !field.writable;
  return valueRow(field.name, box, field.range && slider(field));
}

function switchRow({ name }) {
  const key = `field-${name}`;
  const box = make("input", { id: key, type: "checkbox", role: "switch" });
  box.addEventListener("change", () => request({ do: "set", name, value: `${box.checked}` }, key));
  refreshers.push((run) => hasWaiting(key) || (box.checked = run.fields[name] === "true"));
  const tap = make("button", { id: `tap-${name}`, title: "True for one frame" }, "Tap");
  tap.ariaLabel = `Tap ${name}`;
  tap.addEventListener("click", () => request({ do: "tap", name, dt: frameLength() }));
  return row(labelFor(box, name), make("span", { className: "cluster" }, tap, box));
}

function slider({ name, kind, range: [min, max] }) {
  const step = kind === "integer" ? 1 : 10 ** Math.floor(Math.log10((max - min || 1) / 100));
  const id = `slider-${name}`;
  const control = make("input", { id, type: "range", min, max, step, ariaLabel: `${name} slider` });
  control.addEventListener("input", () => request({ do: "set", name, value: control.value }, id));
  refreshers.push((run) => hasWaiting(id) || (control.value = run.fields[name]));
  return control;
}

function dataRow(field) {
  const box = fieldBox(field);
  refreshers.push((run) => {
    box.readOnly = !field.writable || run.active.length > 0;
    box.tabIndex = box.readOnly ? -1 : 0;
  });
  return valueRow(field.name, box);
}

function resultRow({ name, kind, hint }) {
  const box = textBox(
    `result-${name}`,
    `${hint}, or several with commas: each in turn, then the last again`,
    (run) => (Object.hasOwn(run.results, name) ? run.results[name].join(", ") : ""),
    (text) => request({ do: "returns", name, values: text.match(LIST_ITEM) ?? [] }),
  );
  box.placeholder = firstValue({ kind });
  return valueRow(`${name}()`, box);
}

function firstValue({ kind, range }) {
  if (range) return String(range[0]);
  if (TEXT_KINDS.includes(kind)) return '""';
  return { bool: "false", pointer: "NULL", opaque: "{0}" }[kind] ?? "0";
}

// It keeps what it held before the spec was edited.
function argumentBox(id, parameter) {
  const old = byId(id);
  if (parameter.kind === "bool") {
    return make("input", { id, type: "checkbox", role: "switch", checked: old?.checked });
  }
  const value = old?.type === "text" ? old.value : firstValue(parameter);
  return make("input", { id, value, title: parameter.hint, autocomplete: "off" });
}

const argumentText = (box) => (box.type === "checkbox" ? `${box.checked}` : box.value);

function stepForm(kind, { name, doc, parameters }) {
  const [action, prefix] = kind === "event" ? ["send", "argument"] : ["phase", "phase-argument"];
  const boxes = parameters.map((each) => argumentBox(`${prefix}-${name}.${each.name}`, each));
  const form = make(
    "form",
    { className: boxes.length ? "event wide" : "event" },
    make("button", { id: `${kind}-${name}`, title: doc }, name),
    ...boxes.map((box, i) => make("label", { className: "quiet" }, parameters[i].name, box)),
  );
  return onSubmit(form, () => request({ do: action, name, values: boxes.map(argumentText) }));
}
