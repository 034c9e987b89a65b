// The chosen point: its figures, its design and its config.

const textIn = (name, row) => columnNamed(name)?.text(row) ?? "";

function titleOf(row) {
  const values = OWN_COLUMNS.filter((column) => column.is_key).map(
    (column) => `${column.name.replace(/^architecture\./, "")} ${column.text(row)}`,
  );
  return [textIn("design", row) || textIn("name", row), ...values].join(", ");
}

function badgesOf(view, row) {
  const badge = (kind, text) => html("li", { class: kind }, text);
  const failed = (words) => badge("failed", words[0].toUpperCase() + words.slice(1));
  const fault = faultOf(row);
  const unsaid = CHECKS.filter(
    ({ name, one, fails }) => fails(row) && one !== fault && !fault.includes(name),
  );
  return html(
    "ul",
    { class: "checks" },
    data.goal?.has_winner && row === 0 && badge("passed", "The search's winner"),
    view.onFront.has(row) && badge("passed", "On the front"),
    textIn("synthesised", row) && badge("passed", "Measured by synthesis"),
    fault && failed(fault),
    unsaid.map(({ one }) => failed(one)),
    textIn("standard_aes", row) === "false" && badge("failed", "Not standard AES"),
  );
}

function pointCard(view, row) {
  const line = (column) => [column.label, numberCell(column.text(row))];
  const fields = headlineFields((field) => columnNamed(field)?.number(row));
  const usual = [...fields, "ffs", "brams"].map(columnNamed);
  const figures = [...new Set([view.x.column, view.y.column, ...usual])].filter(
    (column) => column?.code(row) && !column.is_key && column.numbers,
  );
  const remark = (title, name) =>
    textIn(name, row) &&
    html("p", { class: "aside" }, html("b", {}, `${title}: `), textIn(name, row));
  return [
    html("p", { class: "eyebrow" }, "Chosen point"),
    html("h3", {}, titleOf(row)),
    badgesOf(view, row),
    tableOf(null, figures.map(line)),
    remark("Bottleneck", "bottleneck"),
    remark("Worst at", "worst_at"),
    remark("Why", "error"),
  ];
}

function diagramOf(row) {
  if (!DIAGRAMS.code(row)) return null;
  const lists = Object.entries(JSON.parse(DIAGRAMS.text(row)));
  return Object.fromEntries(
    lists.map(([name, codes]) => [name, codes.map((code) => JSON.parse(data.pieces[code]))]),
  );
}

function pointDesign(row) {
  const diagram = diagramOf(row);
  const exactText = (column) => column.texts?.[column.code(row)] ?? String(column.number(row));
  const config = configLines(
    SETTINGS.filter((column) => column.code(row)).map((column) => [column.name, exactText(column)]),
  );
  const varying = new Set(SETTINGS.filter((column) => column.varies).map((column) => column.name));
  const wasOpen = document.querySelector(".all-figures")?.open;
  const fields = OWN_COLUMNS.filter((column) => column.code(row) && FIELDS.has(column.name));
  return [
    html(
      "div",
      { class: "explorer" },
      html(
        "div",
        {},
        html("h2", {}, "The chosen design"),
        diagram
          ? html(
              "figure",
              {},
              fitted((width) => drawDiagram(diagram, width)),
            )
          : html("p", { class: "aside" }, "It has no diagram, as its whole config is not known."),
      ),
      panel(
        diagram ? "Its config" : "The keys that the table records",
        configBox(config, varying),
        html(
          "p",
          { class: "aside" },
          "Marked keys differ from point to point. ",
          diagram && saveButton(config, "point.yaml"),
        ),
      ),
    ),
    html(
      "details",
      { class: "all-figures", open: wasOpen },
      html("summary", {}, "All its figures"),
      html(
        "dl",
        {},
        fields.map((column) =>
          html(
            "div",
            { title: FIELDS.get(column.name).meaning },
            html("dt", {}, column.label),
            html("dd", {}, column.text(row)),
          ),
        ),
      ),
    ),
  ];
}
