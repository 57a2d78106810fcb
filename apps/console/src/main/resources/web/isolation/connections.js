/** @import { Page } from "../lib/page.js" */
/** @import { Column } from "../lib/table.js" */
/** @import { Connection } from "./api.js" */
import { h } from "../lib/dom.js";
import { endpoint, relative } from "../lib/format.js";
import { link } from "../lib/page.js";
import { code, twoLines } from "../lib/parts.js";
import { listTable } from "../lib/table.js";
import { withSwitchNames } from "../map/topology.js";
import { connections, tupleOf } from "./api.js";
import { basisBadge, pathText, target } from "./cells.js";

/** @type {Column<Connection>[]} */
const COLUMNS = [
  { title: "From", cell: (row) => twoLines(code(endpoint(row.source, row.sourcePort)), row.user) },
  { title: "To", cell: (row) => twoLines(row.service ?? "no service", code(target(row))) },
  {
    title: "Allowed by",
    cell: (row) => twoLines(basisBadge(row), row.until && ["ends ", relative(row.until)]),
  },
  { title: "Path", cell: (row) => h("a", { href: link("map", tupleOf(row)) }, pathText(row)) },
  { title: "Started", cell: (row) => relative(row.started) },
  { title: "Packets", kind: "number", cell: (row) => row.packets.toLocaleString() },
];

/** @type {Page} */
export const connectionsPage = {
  id: "connections",
  title: "Connections",
  summary: "Every connection that has a path through the switches, and what allowed it.",
  icon: "M4 8h15M15 4l4 4-4 4M20 16H5M9 12l-4 4 4 4",
  render: (context) => [
    listTable(context, {
      source: withSwitchNames(connections),
      columns: COLUMNS,
      whenEmpty: "No connection is open.",
    }),
  ],
};
