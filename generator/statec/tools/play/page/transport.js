// Time: run, pause, step, speed and the timeline.

import { byId, onPress, setAvailable, setText, showText } from "./dom.js";
import { request } from "./link.js";

const TICK_MS = 25;
const LONGEST_TICK_MS = 250; // time that the machine cannot keep up with is let go
const MOST_FRAMES = 2000; // in one request
const PACE_MS = 1000; // how long the speed is measured for

let machine;
let run;
let running = null; // an object of its own for each press of Run
let goal = null; // of the latest seek, until it is answered

const moment = () => goal?.moment ?? run.moment;

export const frameLength = () => Number(byId("dt").value);

export function build(next) {
  if (next.unit !== machine?.unit) byId("dt").value = next.dt;
  machine = next;
  setText(byId("unit"), machine.unit);
}

export function update(next) {
  run = next;
  const position = run.moment <= run.start ? "before start" : `frame ${run.frame}`;
  const words = `${position} · ${clockText(run.seconds)}`;
  const timeline = byId("timeline");
  timeline.max = run.end;
  timeline.ariaValueText = words;
  setText(byId("clock"), words);
  setText(byId("power"), run.active.length ? "Stop" : "Start");
  const ticks = run.marks.map((moment) => `M${((1000 * moment) / run.end).toFixed(1)} 0v10`);
  byId("marks").setAttribute("d", ticks.join(""));
  for (const id of ["run", "step", "power"]) setAvailable(byId(id), !run.halted);
  setAvailable(byId("undo"), run.canUndo);
  byId("set-up").hidden = !run.active.length;
  showMoment();
}

function showMoment() {
  byId("timeline").value = moment();
  setAvailable(byId("back"), moment() > 0);
  setAvailable(byId("forward"), moment() < (run.halted ? run.moment : run.end));
}

function clockText(seconds) {
  if (seconds < 60) return `${seconds.toFixed(2)} s`;
  return `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;
}

export function pause() {
  running = null;
  setText(byId("run"), "Run");
  showText(byId("lag"), "");
}

export async function seek(to) {
  pause();
  const mine = (goal = { moment: to });
  showMoment();
  await request({ do: "seek", moment: to }, "seek");
  if (goal === mine) goal = null;
  showMoment();
}

// Gives a function that is told, tick by tick, how much real time passed and how much was let go.
function paceMeter() {
  let [passed, lost] = [0, 0];
  return (passedMs, lostMs) => {
    [passed, lost] = [passed + passedMs, lost + lostMs];
    if (passed < PACE_MS) return;
    const reached = Number((byId("speed").value * (1 - lost / passed)).toPrecision(2));
    showText(byId("lag"), lost > passed / 10 ? `Cannot keep up: running at ${reached}×` : "");
    [passed, lost] = [0, 0];
  };
}

async function keepRunning() {
  const mine = (running = {});
  setText(byId("run"), "Pause");
  let owed = 0; // in the clock's unit
  let last = performance.now();
  const measure = paceMeter();
  while (running === mine) {
    const passed = performance.now() - last;
    last += passed;
    const dt = frameLength();
    const perMs = (byId("speed").value * machine.perSecond) / 1000;
    const used = Math.min(passed, LONGEST_TICK_MS, dt > 0 ? (MOST_FRAMES * dt) / perMs : 0);
    measure(passed, passed - used);
    owed += used * perMs;
    const frames = dt > 0 && dt < Infinity ? Math.floor(owed / dt) : 1; // the tool explains a bad dt
    if (frames) {
      owed -= frames * dt;
      const view = await request({ do: "run", frames, dt });
      if (view?.run?.trouble.length) pause();
    }
    await new Promise((resolve) => setTimeout(resolve, TICK_MS));
  }
}

function pauseAndRequest(body) {
  pause();
  request(body);
}

const buttons = {
  run: () => (running ? pause() : keepRunning()),
  step: () => pauseAndRequest({ do: "run", frames: 1, dt: frameLength() }),
  restart: () => request({ do: "restart" }),
  undo: () => pauseAndRequest({ do: "undo" }),
  power: () => pauseAndRequest({ do: run.active.length ? "stop" : "start" }),
  back: () => seek(moment() - 1),
  forward: () => seek(moment() + 1),
  "set-up": () => {
    seek(run.start);
    byId("power").focus();
  },
};
for (const [id, act] of Object.entries(buttons)) onPress(id, act);
byId("timeline").addEventListener("input", (event) => seek(event.target.valueAsNumber));
byId("timeline").addEventListener("pointerdown", pause);
byId("dt").addEventListener("input", pause);
