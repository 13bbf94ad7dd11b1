// Time: run, pause, step, speed and the timeline.

import { byId, setAvailable, setText } from "./dom.js";
import { hasWaiting, request } from "./link.js";

const TICK_MS = 25;
const LONGEST_TICK_MS = 250; // time that the machine cannot keep up with is let go
const MOST_FRAMES = 2000; // in one request

let machine;
let run;
let running = null; // an object of its own for each press of Run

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
  if (!hasWaiting("seek")) timeline.value = run.moment;
  setText(byId("clock"), words);
  setText(byId("power"), run.active.length ? "Stop" : "Start");
  const ticks = run.marks.map((moment) => `M${((1000 * moment) / run.end).toFixed(1)} 0v10`);
  byId("marks").setAttribute("d", ticks.join(""));
  for (const id of ["run", "step", "power"]) setAvailable(byId(id), !run.halted);
  setAvailable(byId("back"), run.moment > 0);
  setAvailable(byId("forward"), run.moment < run.end && !run.halted);
  byId("set-up").hidden = !run.active.length;
}

function clockText(seconds) {
  if (seconds < 60) return `${seconds.toFixed(2)} s`;
  return `${Math.floor(seconds / 60)} min ${Math.floor(seconds % 60)} s`;
}

export function pause() {
  running = null;
  setText(byId("run"), "Run");
}

export function seek(moment) {
  pause();
  request({ do: "seek", moment: Math.max(moment, 0) }, "seek");
}

async function keepRunning() {
  const mine = (running = {});
  setText(byId("run"), "Pause");
  let owed = 0; // in the clock's unit
  let last = performance.now();
  while (running === mine) {
    const now = performance.now();
    const seconds = Math.min(now - last, LONGEST_TICK_MS) / 1000;
    last = now;
    owed += seconds * byId("speed").value * machine.perSecond;
    const dt = frameLength();
    const frames = dt > 0 ? Math.floor(owed / dt) : 1; // the tool explains a bad dt
    if (frames) {
      owed -= frames * dt;
      const view = await request({ do: "run", frames: Math.min(frames, MOST_FRAMES), dt });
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
  power: () => pauseAndRequest({ do: run.active.length ? "stop" : "start" }),
  back: () => seek(run.moment - 1),
  forward: () => seek(run.moment + 1),
  "set-up": () => {
    seek(run.start);
    byId("power").focus();
  },
};
for (const [id, act] of Object.entries(buttons)) {
  byId(id).addEventListener("click", () => byId(id).ariaDisabled === "true" || act());
}
byId("timeline").addEventListener("input", (event) => seek(event.target.valueAsNumber));
byId("timeline").addEventListener("pointerdown", pause);
byId("dt").addEventListener("input", pause);

document.addEventListener("keydown", (event) => {
  const isTyping = event.target.matches("select, input:not([type=range], [type=checkbox])");
  if (!run || isTyping || event.ctrlKey || event.metaKey || event.altKey) return;
  const buttons = [...document.querySelectorAll("[aria-keyshortcuts]")];
  buttons.find((button) => button.ariaKeyShortcuts === event.key.toLowerCase())?.click();
});
