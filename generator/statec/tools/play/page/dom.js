// Small helpers for the document. Text only ever goes in as text.

export const byId = (id) => document.getElementById(id);

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

// Leaving equal text alone keeps the user's selection, and keeps screen readers quiet.
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

export function showText(element, text) {
  setText(element, text);
  element.hidden = !text;
}

const drawn = new WeakMap();

// Gives the element one child for each item, unless it has those already.
export function fill(element, items, draw) {
  const key = JSON.stringify(items);
  if (drawn.get(element) === key) return;
  drawn.set(element, key);
  element.replaceChildren(...items.map(draw));
}

// Unlike `disabled`, this does not take the focus away from a button that was just used.
export function setAvailable(button, available) {
  button.ariaDisabled = String(!available);
}

export function onPress(id, handle) {
  byId(id).addEventListener("click", () => byId(id).ariaDisabled === "true" || handle());
}

export function onSubmit(form, handle) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    handle();
  });
  return form;
}
