// Which part of the picture is in view, and how large. It follows the active states until the
// user moves away.

import { byId } from "./dom.js";

const READABLE = 0.9; // the least scale that it chooses by itself
const FULL_SIZE = 4 / 3;
const LARGEST = 4;
const MARGIN = 10; // pixels around the whole picture
const CLEARANCE = 36; // pixels between a followed state and the edge

const frame = byId("picture");
const view = { x: 0, y: 0, scale: 1 };
let chosenScale = null;
let following = true;
let followed = []; // elements, the latest to be entered first

const sheet = () => frame.firstElementChild;
const clamp = (value, low, high) => Math.min(Math.max(value, low), high);

export const isFollowing = () => following;

export function follow(elements) {
  followed = elements;
  refresh();
}

export function setFollowing(wanted) {
  if (wanted && view.scale < READABLE) chosenScale = null;
  following = wanted;
  byId("follow").ariaPressed = String(wanted);
  frame.classList.toggle("following", wanted);
  if (wanted) refresh();
}

export function pan(dx, dy) {
  setFollowing(false);
  view.x += dx;
  view.y += dy;
  refresh();
}

// Zooming at a point of the window is moving away. Without one, it goes on following.
export function zoom(factor, point) {
  const box = frame.getBoundingClientRect();
  const [x, y] = point ? [point.x - box.left, point.y - box.top] : [box.width / 2, box.height / 2];
  if (point) setFollowing(false);
  chosenScale = clamp(view.scale * factor, Math.min(fittingScale(), 0.5), LARGEST);
  view.x = x - ((x - view.x) * chosenScale) / view.scale;
  view.y = y - ((y - view.y) * chosenScale) / view.scale;
  view.scale = chosenScale;
  refresh();
}

export function fit() {
  setFollowing(false);
  view.scale = chosenScale = Math.min(fittingScale(), FULL_SIZE);
  fillFrame();
  refresh();
}

export function goTo(element) {
  setFollowing(false);
  view.scale = Math.max(view.scale, READABLE);
  centre(placeOf([element]));
  fillFrame();
  refresh();
}

export function keepInView(element) {
  if (!isInView(placeOf([element]), 0)) goTo(element);
}

function refresh() {
  if (!sheet()?.offsetWidth) return;
  if (following) {
    view.scale = chosenScale ?? clamp(fittingScale(), READABLE, FULL_SIZE);
    if (followed.length) {
      const all = placeOf(followed);
      const fits = all.width * view.scale < frame.clientWidth && all.height * view.scale < frame.clientHeight;
      const place = fits ? all : placeOf(followed.slice(0, 1));
      if (!isInView(place, CLEARANCE)) centre(place);
    }
    fillFrame();
  }
  // The picture cannot be pushed out of sight.
  const [right, bottom] = [frame.clientWidth - CLEARANCE, frame.clientHeight - CLEARANCE];
  view.x = clamp(view.x, CLEARANCE - sheet().offsetWidth * view.scale, right);
  view.y = clamp(view.y, CLEARANCE - sheet().offsetHeight * view.scale, bottom);
  sheet().style.transform = `translate(${view.x}px, ${view.y}px) scale(${view.scale})`;
}

function fittingScale() {
  const [width, height] = [frame.clientWidth - 2 * MARGIN, frame.clientHeight - 2 * MARGIN];
  return Math.min(width / sheet().offsetWidth, height / sheet().offsetHeight);
}

// The rectangle around the elements, in the picture's own pixels.
function placeOf(elements) {
  const origin = sheet().getBoundingClientRect();
  const scale = origin.width / sheet().offsetWidth; // not view.scale, while the picture glides
  const boxes = elements.map((element) => element.getBoundingClientRect());
  const xs = boxes.flatMap((box) => [box.left, box.right]).map((x) => (x - origin.left) / scale);
  const ys = boxes.flatMap((box) => [box.top, box.bottom]).map((y) => (y - origin.top) / scale);
  const [left, top] = [Math.min(...xs), Math.min(...ys)];
  return new DOMRect(left, top, Math.max(...xs) - left, Math.max(...ys) - top);
}

function isInView({ left, top, right, bottom }, clearance) {
  const within = (low, high, offset, room) =>
    low * view.scale + offset >= clearance && high * view.scale + offset <= room - clearance;
  return within(left, right, view.x, frame.clientWidth) && within(top, bottom, view.y, frame.clientHeight);
}

// What is too large for the frame shows its top left corner, where its name is.
function centre({ left, top, width, height }) {
  view.x = Math.max((frame.clientWidth - width * view.scale) / 2, MARGIN) - left * view.scale;
  view.y = Math.max((frame.clientHeight - height * view.scale) / 2, MARGIN) - top * view.scale;
}

// Centres a picture that fits, and leaves no gap beside one that does not.
function fillFrame() {
  const placed = (offset, spare) => (spare >= 0 ? spare / 2 : clamp(offset, spare - MARGIN, MARGIN));
  view.x = placed(view.x, frame.clientWidth - sheet().offsetWidth * view.scale);
  view.y = placed(view.y, frame.clientHeight - sheet().offsetHeight * view.scale);
}

new ResizeObserver(refresh).observe(frame);
