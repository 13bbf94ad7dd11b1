// Hands each answer from the tool to the parts of the page.

import * as controls from "./controls.js";
import { byId, fill, make, onSubmit, setText, showText } from "./dom.js";
import { connect, request } from "./link.js";
import { showLog } from "./log.js";
import * as picture from "./picture.js";
import * as transport from "./transport.js";

const TOAST_MS = 6000;
let toastTimer;

function toast(text, kind) {
  clearTimeout(toastTimer);
  Object.assign(byId("toast"), { textContent: text, className: kind });
  toastTimer = setTimeout(() => setText(byId("toast"), ""), TOAST_MS);
}

function troubleText({ trouble, halted }) {
  const facts = trouble.map(
    (row) => `${row.text}${row.why && `: ${row.why}`}${row.line ? ` (line ${row.line})` : ""}.`,
  );
  return [...facts, ...(halted ? ["Go back on the timeline, or edit the spec."] : [])].join(" ");
}

function showRemarks(remarks) {
  const [first, ...more] = remarks.split("\n");
  byId("remarks").hidden = !remarks;
  setText(byId("first-remark"), first);
  showText(byId("more-remarks"), more.join("\n"));
}

function showMachine(machine, spec) {
  document.title = `${machine.name} · statec play`;
  setText(byId("name"), machine.name);
  Object.assign(byId("doc"), { textContent: machine.doc || spec, title: machine.doc });
  for (const part of [controls, picture, transport]) part.build(machine);
}

function show(view) {
  byId("offline").hidden = Boolean(view);
  if (!view || view.error) transport.pause();
  if (view?.error) toast(view.error, "bad");
  if (view?.notice) toast(view.notice, "");
  if (!view?.spec) return;
  const stale = view.problem && view.run ? "\nThe last good version is still running." : "";
  showText(byId("problem"), view.problem + stale);
  showRemarks(view.remarks);
  showText(byId("trouble"), view.run ? troubleText(view.run) : "");
  document.body.classList.toggle("has-machine", Boolean(view.run));
  byId("load").hidden = !view.scenarios.length;
  fill(byId("scenarios"), view.scenarios, (name) => make("option", { value: name }, name));
  if (view.machine) showMachine(view.machine, view.spec);
  if (!view.run) return;
  for (const part of [controls, picture, transport]) part.update(view.run);
  showLog(view.run);
}

for (const [action, field] of [["load", "scenarios"], ["save", "scenario-name"]]) {
  onSubmit(byId(action), () => {
    transport.pause();
    request({ do: action, name: byId(field).value });
  });
}
connect(show);
