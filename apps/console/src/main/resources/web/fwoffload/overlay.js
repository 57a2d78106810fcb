/** @import { Context, Page } from "../lib/page.js" */
/** @import { List } from "../lib/rest.js" */
import { byteSize, relative } from "../lib/format.js";
import { badge } from "../lib/parts.js";
import { list } from "../lib/rest.js";
import { listTable } from "../lib/table.js";

/**
 * @typedef {{tenant: string, workloads: string[], priority: number}} Pair
 * @typedef {Pair & {offloaded: boolean, bytesPerSecond: number, note: string}} Flow
 * @typedef {Pair & {lifespanSeconds: number, expires: string}} Hint
 */

const API = "/onos/fwoffload/overlay";

/** @param {Pair} pair */
const keyOf = ({ tenant, workloads }) => [tenant, ...workloads].join("/");

/** @type {List<Flow>} */
const flows = list(`${API}/flows`, "flows", (one) => keyOf(one));
/** @type {List<Hint>} */
const hints = list(`${API}/hints`, "hints", (one) => keyOf(one));

/** @type {import("../lib/table.js").Column<Pair>[]} */
const PAIR_COLUMNS = [
  { title: "Tenant", cell: (one) => one.tenant },
  { title: "Between", cell: (one) => one.workloads.join(" and ") },
  { title: "Priority", kind: "number", cell: (one) => String(one.priority) },
];

/** @type {Page} */
export const overlayPage = {
  id: "overlay",
  title: "Overlay",
  summary: "Which of the tenants' flows have their tunnel on a rack's switch.",
  icon: "M12 3l9 5-9 5-9-5zM3 12l9 5 9-5M3 16l9 5 9-5",
  render: (context) => [flowTable(context), hintTable(context)],
};

/** @param {Context} context */
function flowTable(context) {
  return listTable(context, {
    title: "Heavy flows",
    source: flows,
    columns: [
      ...PAIR_COLUMNS,
      { title: "Rate", kind: "number", cell: (one) => `${byteSize(one.bytesPerSecond)}/s` },
      {
        title: "Tunnel",
        kind: "wide",
        cell: (one) =>
          one.offloaded ? badge("offloaded", "good") : [badge("on the host"), " ", one.note],
      },
    ],
    whenEmpty: "No flow of the overlay is heavy or has a priority.",
  });
}

/** @param {Context} context */
function hintTable(context) {
  return listTable(context, {
    title: "Hints",
    param: "hint",
    source: hints,
    columns: [
      ...PAIR_COLUMNS,
      { title: "Ends", kind: "wide", cell: (one) => relative(one.expires) },
    ],
    whenEmpty: "No application has given a hint.",
  });
}
