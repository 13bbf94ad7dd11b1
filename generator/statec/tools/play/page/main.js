// Hands each answer from the tool to the parts of the page.

import * as controls from "./controls.js";
import { byId, fill, make, onSubmit, setText, showText } from "./dom.js";
import { connect, request } from "./link.js";
import { showLog } from "./log.js";
import * as picture from "./picture.js";
import { clearToast, noteSuccess, toast } from "./toast.js";
import * as transport from "./transport.js";

function troubleText({ trouble, halted }) {
  const facts = trouble.map(
    (row) => `${row.text}${row.why && `: ${row.why}`}${row.place && ` (${row.place})`}.`,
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

function show(view, asked, askedAt) {
  byId("offline").hidden = Boolean(view);
  if (!view || view.error) transport.pause();
  if (view?.error) toast(view.error, "bad", asked);
  else if (view?.notice) toast(view.notice, "");
  else if (view && asked.do) noteSuccess(asked, askedAt);
  else if (view?.machine) clearToast(); // the spec was edited
  if (!view?.spec) return;
  const outlook = view.run
    ? "The last good version is still running."
    : "The machine starts here as soon as this is mended and saved.";
  showText(byId("problem"), view.problem && `${view.problem}\n${outlook}`);
  showRemarks(view.remarks);
  showText(byId("trouble"), view.run ? troubleText(view.run) : "");
  document.body.classList.toggle("has-machine", Boolean(view.run));
  byId("load").hidden = !view.scenarios.length;
  const options = view.scenarios.map((name) => ({ value: name, selected: name === view.loaded }));
  fill(byId("scenarios"), options, (option) => make("option", option, option.value));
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

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("#scenarios, input:not([type=range], [type=checkbox])");
  if (isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const control = [...document.querySelectorAll("[aria-keyshortcuts]")].find((each) =>
    each.ariaKeyShortcuts.split(" ").includes(event.key.toLowerCase()),
  );
  if (!control?.offsetParent) return; // it is hidden
  event.preventDefault();
  if (control.select) control.focus();
  else control.click();
});

setText(byId("port"), location.port || "80");
connect(show);
