// Moves the camera by mouse, touch, keys and buttons.

import * as camera from "./camera.js";
import { byId, onPress } from "./dom.js";

const ZOOM_STEP = 1.25;
const PAN_STEP = 60; // pixels
const SLIP = 4; // pixels that a click may move before it is a drag
const ARROWS = { ArrowLeft: [1, 0], ArrowRight: [-1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

const frame = byId("picture");
const pointers = new Map(); // the place of each one that is down

// The middle of the pointers, and the distance between two.
function grip() {
  const [a, b = a] = pointers.values();
  return { x: (a.x + b.x) / 2, y: (a.y + b.y) / 2, spread: Math.hypot(a.x - b.x, a.y - b.y) };
}

frame.addEventListener("pointerdown", ({ pointerId, button, x, y }) => {
  if (button === 0) pointers.set(pointerId, { x, y, isDragging: false });
});

frame.addEventListener("pointermove", ({ pointerId, x, y }) => {
  const last = pointers.get(pointerId);
  if (!last || (!last.isDragging && Math.hypot(x - last.x, y - last.y) < SLIP)) return;
  frame.setPointerCapture(pointerId); // which also keeps a drag from ending in a click
  const before = grip();
  pointers.set(pointerId, { x, y, isDragging: true });
  const after = grip();
  camera.pan(after.x - before.x, after.y - before.y);
  if (before.spread && after.spread) camera.zoom(after.spread / before.spread, after);
});

for (const type of ["pointerup", "pointercancel"]) {
  window.addEventListener(type, (event) => pointers.delete(event.pointerId));
}

frame.addEventListener("wheel", (event) => {
  event.preventDefault();
  // An outline is text, which a wheel scrolls. A pinch on a trackpad comes as Ctrl with the wheel.
  if (frame.querySelector(".outline") && !event.ctrlKey) camera.pan(-event.deltaX, -event.deltaY);
  else camera.zoom(ZOOM_STEP ** (-event.deltaY / 100), event);
});

frame.addEventListener("keydown", (event) => {
  if (!ARROWS[event.key] || event.altKey || event.metaKey) return;
  event.preventDefault();
  camera.pan(...ARROWS[event.key].map((way) => way * PAN_STEP));
});

frame.addEventListener("focusin", ({ target }) => {
  if (target !== frame && target.matches(":focus-visible")) camera.keepInView(target);
});

onPress("zoom-in", () => camera.zoom(ZOOM_STEP));
onPress("zoom-out", () => camera.zoom(1 / ZOOM_STEP));
onPress("fit", camera.fit);
onPress("follow", () => camera.setFollowing(!camera.isFollowing()));
