// The chart of a sweep or a search. The points are on a canvas, as there can be very many, and all
// else is SVG.

const RAMP = ["#440154", "#46327e", "#365c8d", "#277f8e", "#1fa187", "#4ac16d", "#a0da39"];
const NO_VALUE = "#6b7683";
const RULED_OUT = "#cfd5dc";
const MOST_LINES = 48;

const isCategory = (column) => column.count <= PALETTE.length;

/** A colour for each code of a column: one each for a few values, and otherwise a ramp by rank. */
function paintsOf(column) {
  const paints = [NO_VALUE];
  column.sortedCodes().forEach((code, rank) => {
    paints[code] = isCategory(column)
      ? colour(rank)
      : RAMP[Math.floor((rank * RAMP.length) / column.count)];
  });
  return paints;
}

function colourLegend(column) {
  if (!column) return [];
  const paints = paintsOf(column);
  const codes = column.sortedCodes();
  const items = isCategory(column)
    ? codes.map((code) => [swatch(paints[code], "dot"), clipped(column.textOf(code), 40)])
    : [
        [
          column.textOf(codes[0]),
          swatch(`linear-gradient(90deg, ${RAMP})`, "ramp"),
          column.textOf(codes.at(-1)),
        ],
      ];
  return [html("b", {}, column.label), ...items];
}

/** Where x is a swept amount, the rows that differ in nothing else. None if they are too many. */
function linesThrough(rows, xColumn) {
  if (data.kind !== "Sweep" || !xColumn.is_key || !xColumn.numbers) return [];
  const others = COLUMNS.filter(
    (column) => column !== xColumn && (column.is_key || ["name", "design"].includes(column.name)),
  );
  const lines = new Map();
  for (const row of rows) {
    const name = others.map((column) => column.code(row)).join();
    if (!lines.has(name)) lines.set(name, []);
    if (lines.size > MOST_LINES) return [];
    lines.get(name).push(row);
  }
  return [...lines.values()].map((line) => sortedRows(line, xColumn, false));
}

function boundsOn(axis) {
  return (data.goal?.requirements ?? []).filter(
    ({ field, bound }) => field === axis.column.name && bound !== null && (bound > 0 || !axis.log),
  );
}

/** A row can be drawn if it has both values, and a logarithmic axis needs them above zero. */
function drawableRows(view) {
  const suits = (axis, row) =>
    axis.column.code(row) > 0 && (!axis.log || axis.column.number(row) > 0);
  return view.rows.filter((row) => suits(view.x, row) && suits(view.y, row));
}

class Scatter {
  constructor(view, width, onChoose) {
    this.view = view;
    this.width = width;
    this.height = Math.min(440, Math.max(300, width * 0.68));
    this.rows = drawableRows(view);
    const describe = ({ column, log }) => ({
      label: column.label,
      log,
      inBytes: column.in_bytes,
      names: column.numbers ? null : column.texts.slice(1),
    });
    const values = (axis) =>
      this.rows
        .map((row) => axis.column.number(row))
        .concat(boundsOn(axis).map(({ bound }) => bound));
    this.frame = chartFrame(
      width,
      this.height,
      describe(view.x),
      values(view.x),
      describe(view.y),
      values(view.y),
    );
    this.frame.picture.append(...this.requirementLines());
    this.marks = svg("svg", {
      class: "chart layer",
      viewBox: `0 0 ${width} ${this.height}`,
      "aria-hidden": "true",
    });
    this.tip = html("div", { class: "tip", hidden: true });
    this.element = html(
      "div",
      {
        class: "scatter",
        onclick: (event) => isShown(this.rowNear(event)) && onChoose(this.rowNear(event)),
        onpointermove: (event) => this.pointAt(this.rowNear(event)),
        onpointerleave: () => this.pointAt(null),
      },
      this.frame.picture,
      this.cloud(),
      this.marks,
      this.tip,
    );
    this.mark();
  }

  placeOf(row) {
    return [
      this.frame.x.at(this.view.x.column.number(row)),
      this.frame.y.at(this.view.y.column.number(row)),
    ];
  }

  requirementLines() {
    const { x, y, box } = this.frame;
    return [
      ...boundsOn(this.view.x).map(({ bound }) => `M${x.at(bound)} ${box.top}V${box.bottom}`),
      ...boundsOn(this.view.y).map(({ bound }) => `M${box.left} ${y.at(bound)}H${box.right}`),
    ].map((d) => svg("path", { class: "requirement", d }));
  }

  cloud() {
    const density = Math.max(2, devicePixelRatio);
    const canvas = html("canvas", {
      class: "layer",
      width: Math.round(this.width * density),
      height: Math.round(this.height * density),
    });
    const pen = canvas.getContext("2d");
    pen.scale(density, density);
    const by = this.view.colourBy;
    const paints = by ? paintsOf(by) : [];
    const paintOf = (row) => (by ? paints[by.code(row)] : PALETTE[0]);
    pen.lineWidth = 1.4;
    pen.globalAlpha = 0.55;
    for (const line of linesThrough(this.rows, this.view.x.column)) {
      pen.strokeStyle = paintOf(line[0]);
      pen.beginPath();
      for (const row of line) pen.lineTo(...this.placeOf(row));
      pen.stroke();
    }
    const radius = this.rows.length > 3000 ? 2 : this.rows.length > 300 ? 3 : 4;
    // Ruled-out points go underneath. One dot stands for all of its colour on the same pixel.
    for (const isRuledOut of [true, false]) {
      const drawn = new Set();
      pen.globalAlpha = radius < 4 && !isRuledOut ? 0.7 : 1;
      for (const row of this.rows) {
        if (Boolean(faultOf(row)) !== isRuledOut) continue;
        const [x, y] = this.placeOf(row);
        const paint = isRuledOut ? RULED_OUT : paintOf(row);
        const spot = `${Math.round(x)} ${Math.round(y)} ${paint}`;
        if (drawn.has(spot)) continue;
        drawn.add(spot);
        pen.fillStyle = paint;
        pen.beginPath();
        pen.arc(x, y, radius, 0, 2 * Math.PI);
        pen.fill();
      }
    }
    return canvas;
  }

  /** Draws the fronts, and rings the chosen point. */
  mark() {
    const drawable = new Set(this.rows);
    const fronts = this.view.fronts.map((front) => {
      const places = front.filter((row) => drawable.has(row)).map((row) => this.placeOf(row));
      return [...new Map(places.map((place) => [place.map(Math.round).join(), place])).values()];
    });
    const corners = fronts.flat();
    const steps = (front) => front.map(([x, y], i) => (i === 0 ? `M${x} ${y}` : `H${x}V${y}`));
    const ring = (kind, [cx, cy], r) => svg("circle", { class: kind, cx, cy, r });
    this.hover = svg("circle", { class: "hover", r: 0 });
    fill(
      this.marks,
      corners.length > 1 && svg("path", { class: "front", d: fronts.flatMap(steps).join("") }),
      corners.length <= 150 && corners.map((place) => ring("front", place, 5.5)),
      drawable.has(this.view.chosen) && ring("chosen", this.placeOf(this.view.chosen), 10),
      this.hover,
    );
  }

  /** Of points that are about as near as each other, one on the front wins. */
  rowNear(event) {
    const box = this.element.getBoundingClientRect();
    const [x, y] = [event.clientX - box.left, event.clientY - box.top].map(
      (at) => (at * this.width) / box.width,
    );
    let nearest = null;
    let least = 16;
    for (const row of this.rows) {
      const [atX, atY] = this.placeOf(row);
      const distance = Math.hypot(atX - x, atY - y) - (this.view.onFront.has(row) ? 2 : 0);
      if (distance < least) [nearest, least] = [row, distance];
    }
    return nearest;
  }

  pointAt(row) {
    this.tip.hidden = row === null;
    this.element.classList.toggle("pointing", row !== null);
    const [cx, cy] = row === null ? [0, 0] : this.placeOf(row);
    make(this.hover, { cx, cy, r: row === null ? 0 : 8 }, []);
    if (row === null) return;
    const side = cx < this.width / 2 ? `left: ${cx + 14}px` : `right: ${this.width - cx + 14}px`;
    make(this.tip, { style: `${side}; top: ${cy + 10}px` }, [
      html("b", {}, titleOf(row)),
      [this.view.x, this.view.y].map(({ column }) =>
        html("div", {}, `${column.label}: ${column.text(row)}`),
      ),
    ]);
  }
}
