// A passing message. It goes after a while, or sooner when its cause may have gone.

import { byId, setText } from "./dom.js";

const TOAST_MS = 6000;
const TYPED = ["set", "returns"];

let timer;
let cause = {}; // the request that it answers
let shownAt = 0;

export function toast(text, kind, request = {}) {
  clearTimeout(timer);
  [cause, shownAt] = [request, performance.now()];
  Object.assign(byId("toast"), { textContent: text, className: kind });
  timer = setTimeout(clearToast, TOAST_MS);
}

export function clearToast() {
  setText(byId("toast"), "");
}

// A value is sent when its box is left, so the click that leaves it must not hide the refusal.
export function noteSuccess(request, askedAt) {
  if (askedAt > shownAt && (!TYPED.includes(cause.do) || request.name === cause.name)) clearToast();
}

document.addEventListener("input", clearToast, { capture: true });
