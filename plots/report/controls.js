// The menus and the filter above the chart. Each changes the view, and then calls `update`.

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
