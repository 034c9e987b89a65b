// What the report of a sweep or a search says in words.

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
    `On the front, the ${better > 0 ? "highest" : "lowest"} ${column.name} is ${column.text(row)}: ${titleOf(row)}.`;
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
