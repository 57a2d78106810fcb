/** @import { Page } from "../lib/page.js" */
/** @import { Column } from "../lib/table.js" */
/** @import { Table } from "./api.js" */
import { h } from "../lib/dom.js";
import { live } from "../lib/live.js";
import { badge, card, code, empty, tiles, twoLines } from "../lib/parts.js";
import { table } from "../lib/table.js";
import { loadSwitches, switchName } from "../map/topology.js";
import { loadStatus } from "./api.js";

const CAPACITY_HINT =
  "A switch's capacity is known once it has refused a rule, or from isolation's tableCapacity property.";

/** @type {Column<Table>[]} */
const COLUMNS = [
  { title: "Switch", cell: (row) => twoLines(switchName(row.switch), code(row.switch)) },
  {
    title: "State",
    cell: (row) => (row.connected ? badge("connected", "good") : badge("offline", "bad")),
  },
  { title: "Pipeline", cell: (row) => row.pipeline },
  { title: "Rules", kind: "number", cell: (row) => row.rules.toLocaleString() },
  { title: "Table use", kind: "wide", cell: use },
];

/** @type {Page} */
export const switchesPage = {
  id: "switches",
  title: "Switches",
  summary: "How full each switch's table is, and what the controller has had to turn away.",
  icon: "M3 5h18v6H3zM3 14h18v6H3zM7 8h1M7 17h1",
  render: ({ signal }) => [live(signal, load).element],
};

async function load() {
  const [status] = await Promise.all([loadStatus(), loadSwitches()]);
  const { tables } = status;
  return [
    tiles([
      { label: "Denied by the policy", value: status.denials },
      { label: "Allowed but refused", value: status.refusals },
      { label: "Malformed frames", value: status.malformedFrames },
      { label: "Packets shed under load", value: status.shedPackets },
      { label: "Connections not seen", value: status.missedCopies },
    ]),
    card(
      null,
      tables.length > 0
        ? table(COLUMNS, tables, (row) => row.switch)
        : empty("No switch has connected to ONOS yet."),
      tables.some(({ capacity }) => capacity === null) && h("small", {}, CAPACITY_HINT),
    ),
  ];
}

/** @param {Table} table */
function use({ switch: id, rules, capacity }) {
  if (capacity === null) {
    return h("small", {}, "capacity not known");
  }
  const share = capacity > 0 ? rules / capacity : 1;
  const label = `Table use of ${switchName(id)}`;
  return h(
    "div",
    { class: "gauge" },
    h("meter", { value: share, low: 0.7, high: 0.9, optimum: 0, "aria-label": label }),
    h("span", {}, `${Math.round(100 * share)}% of ${capacity.toLocaleString()}`),
  );
}
