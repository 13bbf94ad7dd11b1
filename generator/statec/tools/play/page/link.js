// Talks to the tool. Requests go one at a time, and each answer holds all that the page shows.

const POLL_MS = 400;

const waiting = [];
let busy = false;
let build = "";
let listener;

// Resolves to the answer once the page shows it, or to null if there was none.
// A request with a `key` replaces one with the same that is last in line, as when a slider moves.
export function request(body, key) {
  return new Promise((resolve) => {
    if (key && waiting.at(-1)?.key === key) waiting.pop().resolve(null);
    waiting.push({ body, key, resolve, askedAt: performance.now() });
    if (!busy) drain();
  });
}

export const hasWaiting = (key) => waiting.some((each) => each.key === key);

export function connect(onView) {
  listener = onView;
  request({});
  setInterval(() => busy || request({}), POLL_MS);
}

async function drain() {
  busy = true;
  try {
    while (waiting.length) {
      const { body, resolve, askedAt } = waiting.shift();
      const view = await post(body);
      resolve(view);
      listener(view, body, askedAt);
    }
  } finally {
    busy = false;
  }
}

async function post(body) {
  document.body.ariaBusy = String("do" in body);
  try {
    const response = await fetch("request", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ ...body, build }),
    });
    if (response.status === 413) return { error: "That is too long." };
    const view = await response.json();
    build = view.build;
    return view;
  } catch {
    return null;
  } finally {
    document.body.ariaBusy = "false";
  }
}
