// Rows as CSV that a spreadsheet shows and never runs.

// Where a spreadsheet splits at semicolons or tabs, a cell can begin in the middle of a field.
const FORMULA = /(^|[;\t\r\n])(?=[\s"]*[=+\-@＝＋－＠])/g;
const BYTE_ORDER_MARK = "\uFEFF";

/**
 * One column for each field that any row has.
 * @param {object[]} rows
 */
export function toCsv(rows) {
  const names = [...new Set(rows.flatMap(Object.keys))];
  const values = rows.map((row) => names.map((name) => Reflect.get(row, name)));
  const lines = [names, ...values].map((line) => `${line.map(field).join(",")}\r\n`);
  return BYTE_ORDER_MARK + lines.join("");
}

/** @param {unknown} value */
function field(value) {
  if (typeof value === "number") {
    return String(value);
  }
  return `"${text(value).replace(FORMULA, "$1'").replaceAll('"', '""')}"`;
}

/** @param {unknown} value */
function text(value) {
  if (Array.isArray(value) && value.every((item) => typeof item !== "object")) {
    return value.join(" ");
  }
  return value && typeof value === "object" ? JSON.stringify(value) : String(value ?? "");
}
