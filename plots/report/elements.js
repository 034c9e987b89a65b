// Making elements. Children that are strings become text, and nothing here ever parses markup.

const data = JSON.parse(document.getElementById("data").textContent);

// The palette of plots/style.gp, which colour-blind readers can tell apart.
const PALETTE = [
  "#0072b2",
  "#d55e00",
  "#009e73",
  "#cc79a7",
  "#e69f00",
  "#56b4e9",
  "#882255",
  "#000000",
];
const colour = (place) => PALETTE[place % PALETTE.length];

const isShown = (value) => value !== null && value !== undefined && value !== false;

/** Replaces an element's children. Lists are flattened, and null and false are left out. */
function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter(isShown));
  return element;
}

function make(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (isShown(value)) element.setAttribute(name, value === true ? "" : value);
  }
  return fill(element, children);
}

const html = (tag, attributes = {}, ...children) =>
  make(document.createElement(tag), attributes, children);

const svg = (tag, attributes = {}, ...children) =>
  make(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

// Drawings are laid out for the width that they have, on the screen or on paper.

const PAPER_WIDTH = 700;
const drawers = new WeakMap();

/** A holder that `redraw` fills with what `draw(width)` returns. */
function fitted(draw, attributes = {}) {
  const holder = html("div", { ...attributes, "data-fitted": true });
  drawers.set(holder, draw);
  return holder;
}

function redraw(within = document.body, width = null) {
  const holders = [...within.querySelectorAll("[data-fitted]")];
  const widths = holders.map((holder) => width ?? holder.clientWidth);
  holders.forEach((holder, i) => fill(holder, drawers.get(holder)(widths[i])));
}

function show(title, ...children) {
  document.title = `${title} – aessim`;
  document.body.append(html("main", {}, children));
  redraw();
  let opened = [];
  addEventListener("resize", () => matchMedia("print").matches || redraw());
  addEventListener("beforeprint", () => {
    opened = [...document.querySelectorAll("details.printed:not([open])")];
    for (const details of opened) details.open = true;
    redraw(document.body, PAPER_WIDTH);
  });
  addEventListener("afterprint", () => {
    for (const details of opened) details.open = false;
    redraw();
  });
}
