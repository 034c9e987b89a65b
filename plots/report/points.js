// The report of a sweep or a search: a view of its table, and the controls that change it.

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

function firstColours(x) {
  const named = ["name", "topology"].map(columnNamed);
  return (
    [...named, ...COLUMNS.filter((column) => column.is_key)].find(
      (column) => column?.varies && column !== x && isCategory(column),
    ) ?? null
  );
}

const view = {
  rows: ALL_ROWS,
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

/** Scrolls the config to the first key that differs, other than the name. */
function showMarkedKeys() {
  const box = chosenDesign.querySelector(".config");
  const mark = [...box.querySelectorAll("mark")].find((line) => line.textContent.startsWith(" "));
  box.scrollTop = mark ? mark.offsetTop - 2 * mark.offsetHeight : 0;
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
  const drawn = drawableRows(view);
  const missing = view.rows.length - drawn.length;
  fill(
    chartLegend,
    legend(colourLegend(view.colourBy)),
    legend([
      view.front.length > 0 && [
        swatch("", "front"),
        `Pareto front for ${way(view.x)} and ${way(view.y)}: ${counted(view.front.length, "point")}`,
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
  view.front = hasFront ? paretoFront(view.rows, view.x, view.y) : [];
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

function columnMenu(id, columns, current, onPick, none = null) {
  const option = (column) =>
    html("option", { value: column.name, selected: column === current }, column.label);
  const group = (label, members) =>
    members.length > 0 && html("optgroup", { label }, members.map(option));
  return html(
    "select",
    { id, onchange: ({ target }) => onPick(columnNamed(target.value) ?? null) },
    none && html("option", { value: "" }, none),
    group(
      "Config keys",
      columns.filter((column) => column.is_key),
    ),
    group(
      "Results",
      columns.filter((column) => !column.is_key && column.varies),
    ),
    group(
      "With one value",
      columns.filter((column) => !column.is_key && !column.varies),
    ),
  );
}

function axisControl(side, title) {
  const options = html("div", { class: "options" });
  const change = (values) => {
    Object.assign(view[side], values);
    update();
  };
  const showOptions = () =>
    fill(
      options,
      view[side].column.numbers && [
        html(
          "label",
          {},
          html("input", {
            type: "checkbox",
            id: `${side}-log`,
            checked: view[side].log,
            onchange: ({ target }) => change({ log: target.checked }),
          }),
          "log",
        ),
        html(
          "label",
          {},
          html("input", {
            type: "checkbox",
            id: `${side}-higher`,
            checked: view[side].better > 0,
            onchange: ({ target }) => change({ better: target.checked ? 1 : -1 }),
          }),
          "higher is better",
        ),
      ],
    );
  showOptions();
  return html(
    "div",
    { class: "control" },
    html("label", { for: `${side}-axis` }, title),
    columnMenu(`${side}-axis`, AXIS_COLUMNS, view[side].column, (column) => {
      change(axisOf(column));
      showOptions();
    }),
    options,
  );
}

function colourControl() {
  const columns = COLUMNS.filter(
    (column) => column.varies && (column.numbers || isCategory(column)),
  );
  return html(
    "div",
    { class: "control" },
    html("label", { for: "colour" }, "Colour"),
    columnMenu(
      "colour",
      columns,
      view.colourBy,
      (column) => {
        view.colourBy = column;
        update();
      },
      "None",
    ),
  );
}

function filterControl() {
  const verdict = html("span", { id: "matches", role: "status" });
  const printed = html("p", { class: "printed-only aside" });
  const oninput = ({ target }) => {
    try {
      view.rows = rowsMatching(target.value);
    } catch (error) {
      if (!(error instanceof FilterError)) throw error;
      make(verdict, { class: "failed" }, [error.message]);
      return;
    }
    const count = `${rounded(view.rows.length)} of ${counted(data.rows, "point")}`;
    make(verdict, { class: "" }, [target.value.trim() && count]);
    fill(printed, target.value.trim() && `Filtered by ${target.value}: ${count}.`);
    update();
  };
  const onchange = ({ target }) => {
    view.frontOnly = target.checked;
    table.update();
  };
  const example = view.y.column.numbers
    ? `such as ${view.y.column.name}>=${Number(view.y.column.numbers[1].toPrecision(1))}, or any word`
    : "";
  return [
    html(
      "div",
      { class: "control wide" },
      html("label", { for: "filter" }, "Filter"),
      html("input", {
        id: "filter",
        type: "search",
        placeholder: example,
        spellcheck: "false",
        oninput,
      }),
      html(
        "div",
        { class: "options" },
        html(
          "label",
          {},
          html("input", { type: "checkbox", id: "front-only", onchange }),
          "list only the front",
        ),
        verdict,
      ),
    ),
    printed,
  ];
}

function searchSentences({ objectives, requirements, has_winner: hasWinner }) {
  const asked = requirements.map(({ text }) => text).join(" and ");
  if (!hasWinner)
    return [`No design has ${asked || "what was asked"}.`, `The nearest is: ${titleOf(0)}.`];
  const figures = objectives
    .filter(({ field }) => textIn(field, 0))
    .map(({ field }) => `${field} ${textIn(field, 0)}`);
  const aim = `${objectives[0].better > 0 ? "highest" : "lowest"} ${objectives[0].field}`;
  return [
    `The winner is: ${titleOf(0)}.`,
    `It has the ${aim} of all ${asked ? `with ${asked}` : "that were tried"} (${figures.join(", ")}).`,
  ];
}

function tableSentences() {
  const keys = OWN_COLUMNS.filter((column) => column.is_key).map((column) => column.name);
  const names = columnNamed("name")?.count ?? 1;
  const axes = names > 1 ? [counted(names, "config"), ...keys] : keys;
  const over = new Intl.ListFormat("en-GB").format(axes);
  const lost = STATUS ? ALL_ROWS.filter((row) => STATUS.text(row) !== "ok").length : 0;
  const best = ({ column, better }, row) =>
    column.better !== 0 &&
    column.varies &&
    isShown(row) &&
    `The ${better > 0 ? "highest" : "lowest"} ${column.name} is ${column.text(row)}: ${titleOf(row)}.`;
  return [
    `There ${data.rows === 1 ? "is" : "are"} ${counted(data.rows, "point")}${over && `, over ${over}`}.` +
      (lost > 0 ? ` Of those, ${rounded(lost)} could not run.` : ""),
    best(view.y, view.front.at(-1)),
    best(view.x, view.front.at(0)),
  ].filter(isShown);
}

function trustSection() {
  const errors = data.measured_errors.filter(({ field }) => columnNamed(field));
  return (
    (errors.length > 0 || data.rows_checked > 0) &&
    html(
      "section",
      {},
      html("h2", {}, "How far to trust it"),
      errors.length > 0 &&
        scrolling(
          tableOf(
            ["Estimate", ...errorHeadings()],
            errors.map((error) => [labelOf(error.field), ...errorCells(error)]),
            { class: "errors" },
          ),
        ),
      html(
        "p",
        { class: "aside" },
        errors.length > 0 && `${ERROR_METHOD} `,
        data.rows_checked > 0 &&
          "Each config is the sweep's own with the point's values laid over it. " +
            `To check that, ${counted(data.rows_checked, "point")} ran again and gave the table's figures.`,
      ),
    )
  );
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
    data.cautions ?? [],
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
