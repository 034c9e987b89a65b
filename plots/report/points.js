// The report of a sweep or a search: a view of its table, and all that follows that view.

const MOST_NAMES_ON_AN_AXIS = 40;
const MOST_CURVES = 16;

const AXIS_COLUMNS = COLUMNS.filter((column) =>
  column.numbers
    ? column.name !== "cost_model"
    : column.varies && column.count <= MOST_NAMES_ON_AN_AXIS,
);

function axisOf(column) {
  const objective = data.goal?.objectives.find(({ field }) => field === column.name);
  return {
    column,
    better: objective?.better ?? (column.better || -1),
    log: Boolean(column.numbers) && suitsLog(column.numbers.slice(1)),
  };
}

/** A search's objectives. For a sweep, a few curves of rate against size, or else against cost. */
function firstAxes() {
  const named = (...names) =>
    names.map(columnNamed).filter((column) => AXIS_COLUMNS.includes(column));
  const objectives = named(...(data.goal?.objectives ?? []).map(({ field }) => field));
  if (objectives.length >= 2) return objectives;
  const varying = (columns) => columns.find((column) => column.varies);
  const keys = AXIS_COLUMNS.filter((column) => column.is_key && data.kind === "Sweep");
  const rates = named("max_rate_gbps", "throughput_gbps", "cycles");
  const areas = named("luts", "gate_equivalents");
  const sizes = keys.filter(
    (column) =>
      column.name === "workload.size" && column.numbers && data.rows / column.count <= MOST_CURVES,
  );
  const x = varying([
    ...sizes,
    ...areas,
    ...keys.filter((column) => column.numbers),
    ...keys,
    ...named("name"),
  ]);
  const anything = AXIS_COLUMNS[0] ?? COLUMNS[0];
  return [x ?? areas[0] ?? anything, varying(rates) ?? rates[0] ?? anything];
}

/** The config's name, or else the key that has the fewest values. */
function firstColours(x) {
  const keys = COLUMNS.filter((column) => column.is_key).sort((a, b) => a.count - b.count);
  const suits = (column) => column?.varies && column !== x && isCategory(column);
  return [...["name", "topology"].map(columnNamed), ...keys].find(suits) ?? null;
}

const view = {
  rows: ALL_ROWS,
  fronts: [],
  front: [],
  onFront: new Set(),
  frontOnly: false,
  chosen: 0,
  colourBy: null,
};
[view.x, view.y] = firstAxes().map(axisOf);
view.colourBy = firstColours(view.x.column);

let scatter = null;
const table = new PointTable(view, choose);
const chartLegend = html("div");
const chartFigure = html(
  "figure",
  { id: "chart" },
  fitted((width) => (scatter = new Scatter(view, width, choose)).element),
  chartLegend,
);
const card = html("aside", { id: "card", "aria-live": "polite" });
const chosenDesign = html("section", { id: "design" });

function describeChosen() {
  fill(card, pointCard(view, view.chosen));
  fill(chosenDesign, pointDesign(view.chosen));
}

/** Scrolls the config to the architecture, unless the points differ only elsewhere. */
function showMarkedKeys() {
  const box = chosenDesign.querySelector(".config");
  const sections = [...box.querySelectorAll("mark")]
    .filter((line) => line.textContent.startsWith(" "))
    .map((line) => line.parentElement);
  const section =
    sections.find((each) => each.textContent.startsWith("architecture:")) ?? sections[0];
  box.scrollTop = section?.offsetTop ?? 0;
}

function choose(row) {
  view.chosen = row;
  describeChosen();
  redraw(chosenDesign);
  showMarkedKeys();
  scatter.mark();
  table.turnTo(row);
}

function describeChart() {
  const way = ({ column, better }) => `${better > 0 ? "higher" : "lower"} ${column.name}`;
  const front = view.fronts.length > 1 ? "Each technology's Pareto front" : "Pareto front";
  const drawn = drawableRows(view);
  const missing = view.rows.length - drawn.length;
  fill(
    chartLegend,
    legend(colourLegend(view.colourBy)),
    legend([
      view.front.length > 0 && [
        swatch("", "front"),
        `${front} for ${way(view.x)} and ${way(view.y)}: ${counted(view.front.length, "point")}`,
      ],
      [swatch("", "chosen"), "chosen"],
      drawn.some(faultOf) && [swatch(RULED_OUT, "dot"), "ruled out"],
      ...[view.x, view.y].flatMap(boundsOn).map(({ text }) => [swatch("", "requirement"), text]),
      missing > 0 && [`${counted(missing, "point")} cannot be placed on these axes`],
    ]),
  );
}

function findFront() {
  const hasFront = view.x.column.numbers && view.y.column.numbers;
  view.fronts = (hasFront ? comparableGroups(view.rows, view.x, view.y) : [])
    .map((rows) => paretoFront(rows, view.x, view.y))
    .filter((front) => front.length > 0);
  view.front = view.fronts.flat();
  view.onFront = new Set(view.front);
}

/** Follows any change to the view's rows, axes or colours. */
function update() {
  findFront();
  describeChart();
  fill(card, pointCard(view, view.chosen));
  table.update();
  redraw(chartFigure);
}

findFront();
if (data.kind === "Sweep") view.chosen = view.front.at(-1) ?? 0;
describeChosen();
describeChart();
table.update();
show(
  data.title,
  pageHeader(
    data.kind,
    data.title,
    data.goal ? searchSentences(data.goal) : tableSentences(),
    [...(data.cautions ?? []), ...tableCautions()],
    data.remarks?.join(" "),
  ),
  html(
    "div",
    { class: "controls" },
    axisControl("x", "Across"),
    axisControl("y", "Up"),
    colourControl(),
    filterControl(),
  ),
  html("div", { class: "explorer" }, chartFigure, card),
  chosenDesign,
  table.element,
  trustSection(),
  pageFooter(),
);
showMarkedKeys();
