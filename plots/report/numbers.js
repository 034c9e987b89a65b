// Writing figures, as the text report does.

const GROUPED = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });

/** So many significant digits, or the whole number if that is longer. */
function rounded(number, digits = 4) {
  const isWhole = Number.isInteger(number) || Math.abs(number) >= 10 ** (digits - 1);
  return isWhole ? GROUPED.format(number) : String(Number(number.toPrecision(digits)));
}

const counted = (count, noun) => `${rounded(count)} ${noun}${count === 1 ? "" : "s"}`;
const percent = (share) => `${(100 * share).toFixed(1)}%`;
const signedPercent = (share) =>
  (share < 0 ? "−" : share > 0 ? "+" : "") + percent(Math.abs(share));

function figureText(value) {
  if (value === null || value === undefined) return "–";
  if (typeof value === "boolean") return value ? "yes" : "no";
  return typeof value === "number" ? rounded(value) : value;
}

/** In the largest unit that leaves at least 1. Each is `step` times the one before. */
function inUnits(number, step, units) {
  let place = 0;
  for (; Math.abs(number) >= step && place + 1 < units.length; ++place) number /= step;
  return String(Number(number.toPrecision(6))) + units[place];
}

const shortNumber = (number) => inUnits(number, 1000, ["", "k", "M", "G", "T"]);
const shortSize = (bytes) => inUnits(bytes, 1024, [" B", " KiB", " MiB", " GiB", " TiB"]);

const FIELDS = new Map(Object.entries(data.fields));
const labelOf = (field) => FIELDS.get(field)?.label ?? field;

/** "Throughput (Gb/s)" is the name "Throughput" and the unit "Gb/s". */
function nameAndUnit(label) {
  const [, name, unit] = label.match(/^(.*?)(?: \(([^()]*)\))?$/s);
  return { name, unit: unit ?? "" };
}
