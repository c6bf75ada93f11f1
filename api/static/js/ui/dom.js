// Builds elements. Strings always become text nodes, so a player's name can never turn into markup.

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

const isPresent = (value) => value !== null && value !== undefined && value !== false;

/** Replaces an element's children. Nested lists are flattened; null, undefined and false are left out. */
export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isPresent));
  return element;
}

function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (!isPresent(value)) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

/** `html("button.primary", { onclick }, "Deal")`. Attributes named `--x` set CSS variables. */
export function html(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  return build(element, attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS(SVG_NAMESPACE, tag), attributes, children);
}

/** A button that ignores further presses while its asynchronous action runs. */
export function button(classes, label, action, attributes = {}) {
  const element = html(`button${classes}`, { type: "button", ...attributes }, label);
  element.addEventListener("click", () => whileBusy(element, action));
  return element;
}

export function form(classes, onSubmit, ...children) {
  const element = html(`form${classes}`, {}, children);
  element.addEventListener("submit", (event) => {
    event.preventDefault();
    whileBusy(element, () => onSubmit(new FormData(element)));
  });
  return element;
}

async function whileBusy(element, action) {
  if (element.ariaBusy) return;
  element.ariaBusy = "true";
  try {
    await action();
  } finally {
    element.ariaBusy = null;
  }
}

export function field(label, control) {
  return html("label.field", {}, html("span", {}, label), control);
}

export function checkbox(label, name, checked) {
  return html("label.check", {}, html("input", { type: "checkbox", name, checked }), label);
}

/** `options` maps each value to its label. */
export function select(name, options, chosen, attributes = {}) {
  const option = ([value, label]) => html("option", { value, selected: value === String(chosen) }, label);
  return html("select", { name, ...attributes }, Object.entries(options).map(option));
}

/** Radio buttons drawn as one strip. `options` maps each value to its label. */
export function segments(legend, name, options, chosen, onChange) {
  const segment = ([value, label]) =>
    html("label", {}, html("input", { type: "radio", name, value, checked: value === chosen }), html("span", {}, label));
  return html(
    "fieldset.segments",
    { "data-quick-taps": true, onchange: (event) => onChange(event.target.value) },
    html("legend", {}, legend),
    html("div", {}, Object.entries(options).map(segment)),
  );
}

/** Gives `redraw(description, draw)`, which skips `draw` while the description stays the same. That keeps the focus. */
export function onlyWhenChanged() {
  let drawn;
  return (description, draw) => {
    if (drawn === JSON.stringify(description)) return;
    drawn = JSON.stringify(description);
    draw();
  };
}
