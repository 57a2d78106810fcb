// Tables: a plain one, and one that searches, pages and exports a REST list.

/** @import { Child } from "./dom.js" */
/** @import { Context, Query } from "./page.js" */
/** @import { List } from "./rest.js" */
import { toCsv } from "./csv.js";
import { h } from "./dom.js";
import { searchBox } from "./form.js";
import { counted } from "./format.js";
import { live } from "./live.js";
import { remember } from "./page.js";
import { button, card, empty, toast } from "./parts.js";
import { allRows } from "./rest.js";

const PAGE_SIZE = 25;

/**
 * @template Row
 * @typedef {object} Column
 * @property {string} title
 * @property {(row: Row) => Child} cell
 * @property {"number" | "actions" | "wide"} [kind]
 */

/**
 * @template Row
 * @param {Column<Row>[]} columns
 * @param {Row[]} rows
 * @param {(row: Row) => string} [key]
 */
export function table(columns, rows, key) {
  const head = columns.map(({ title, kind }) =>
    h("th", { scope: "col", class: kind }, h("span", {}, title)),
  );
  const body = rows.map((row) => {
    const cells = columns.map(({ title, kind, cell }) =>
      h("td", { class: kind, "data-label": title }, h("div", {}, cell(row))),
    );
    return h("tr", { key: key?.(row) }, cells);
  });
  const element = h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
  return h("div", { class: "table" }, element);
}

/**
 * The last column of a table, or none for a user who may not use it.
 * @template Row
 * @param {boolean} allowed
 * @param {(row: Row) => Child} cell
 * @returns {Column<Row>[]}
 */
export function actions(allowed, cell) {
  return allowed ? [{ title: "Actions", kind: "actions", cell }] : [];
}

/**
 * @template Row
 * @typedef {object} ListOptions
 * @property {List<Row>} source
 * @property {Column<Row>[]} columns
 * @property {string} whenEmpty
 * @property {string} [title]
 * @property {string} [param] The search's name in the URL, for a page's second table.
 * @property {Filter[]} [filters]
 * @property {Child} [tools] More for the toolbar.
 */

/**
 * @typedef {object} Filter
 * @property {string} name The REST parameter.
 * @property {string} label
 * @property {[value: string, label: string][]} choices
 */

/**
 * @template Row
 * @param {Context} context
 * @param {ListOptions<Row>} options
 */
export function listTable({ params, signal }, options) {
  const { source, columns, param = "q", filters = [] } = options;
  /** @type {Query} */
  const query = { q: params.get(param) };
  let offset = 0;

  const selects = filters.map(({ name, label, choices }) => {
    const items = choices.map(([value, text]) =>
      h("option", { value, selected: value === params.get(name) }, text),
    );
    const select = h("select", { "aria-label": label }, items);
    query[name] = select.value;
    select.onchange = () => narrow(name, name, select.value);
    return select;
  });
  const view = live(signal, load);

  /** @returns {Promise<Child>} */
  async function load() {
    const start = offset;
    const { rows, more } = await source.page({ ...query, offset: start, limit: PAGE_SIZE });
    if (rows.length > 0) {
      return [table(columns, rows, source.key), pager(start, rows.length, more)];
    }
    if (start > 0) {
      offset = 0; // the list has shrunk
      return load();
    }
    return empty(Object.values(query).some(Boolean) ? "Nothing matches." : options.whenEmpty);
  }

  /**
   * @param {number} start
   * @param {number} count
   * @param {boolean} more
   */
  function pager(start, count, more) {
    const previous = button("Previous", () => turnTo(start - PAGE_SIZE));
    const next = button("Next", () => turnTo(start + PAGE_SIZE));
    previous.disabled = start === 0;
    next.disabled = !more;
    const paged = more || start > 0;
    const range = paged ? `Rows ${start + 1} to ${start + count}` : counted(count, "row");
    return h(
      "div",
      { key: "pager", class: "pager" },
      h("span", {}, range),
      paged && [previous, next],
    );
  }

  /** @param {number} start */
  function turnTo(start) {
    offset = start;
    return view.refresh();
  }

  /**
   * @param {string} name
   * @param {string} nameInUrl
   * @param {string} value
   */
  function narrow(name, nameInUrl, value) {
    if (!signal.aborted) {
      query[name] = value;
      remember({ [nameInUrl]: value });
      turnTo(0);
    }
  }

  /** @param {"csv" | "json"} format */
  function exportButton(format) {
    const element = button(`Export ${format.toUpperCase()}`, async () => {
      element.ariaBusy = "true";
      try {
        const rows = await allRows(source, { ...query });
        const text =
          format === "csv"
            ? toCsv(/** @type {object[]} */ (rows))
            : JSON.stringify({ [source.name]: rows }, null, 2);
        download(`${source.name}.${format}`, text);
        toast(`Exported ${counted(rows.length, "row")}.`);
      } finally {
        element.ariaBusy = null;
      }
    });
    return element;
  }

  const search = searchBox(`Search ${source.name}`, params.get(param), (text) =>
    narrow("q", param, text),
  );
  const tools = h(
    "div",
    { class: "row" },
    exportButton("csv"),
    exportButton("json"),
    options.tools,
  );
  const toolbar = h("div", { class: "toolbar" }, search, selects, tools);
  return card(options.title ?? null, toolbar, view.element);
}

/**
 * @param {string} name
 * @param {string} text
 */
export function download(name, text) {
  const href = URL.createObjectURL(new Blob([text]));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
