/** @import { App, Context } from "../lib/page.js" */
/** @import { Column } from "../lib/table.js" */
/** @import { Connection, Firewall, Model, TableUse, Traffic } from "./api.js" */
import { h } from "../lib/dom.js";
import { counted, endpoint, relative } from "../lib/format.js";
import { live } from "../lib/live.js";
import { badge, button, card, code, empty, notice, tiles, twoLines } from "../lib/parts.js";
import { allRows } from "../lib/rest.js";
import { actions, listTable, table } from "../lib/table.js";
import { loadSwitches, portName, switchName } from "../map/topology.js";
import { choosePolicy, toggleDrain, veto } from "./actions.js";
import {
  connections,
  firewalls,
  loadChart,
  loadModel,
  loadStatus,
  records,
  tables,
} from "./api.js";
import { balancerPage } from "./balancer.js";
import { overlayPage } from "./overlay.js";

const PREFIXES = ["", "k", "M", "G", "T", "P"];

/** @type {Column<Firewall>[]} */
const FIREWALL_COLUMNS = [
  { title: "Firewall", cell: (one) => one.name },
  { title: "State", cell: standing },
  { title: "Inside", cell: (one) => portName(one.inside) },
  { title: "Outside", cell: (one) => portName(one.outside) },
  { title: "Active devices", kind: "number", cell: (one) => one.load.toLocaleString() },
  { title: "Connections", kind: "number", cell: (one) => one.connections.toLocaleString() },
];

/** @type {Column<TableUse>[]} */
const TABLE_COLUMNS = [
  { title: "Switch", cell: (one) => switchName(one.switch) },
  { title: "Bypass rules", kind: "wide", cell: gauge },
];

/** @type {Column<Connection>[]} */
const CONNECTION_COLUMNS = [
  { title: "From", cell: (one) => code(endpoint(one.source, one.sourcePort)) },
  {
    title: "To",
    cell: (one) =>
      twoLines(one.service, `${one.protocol} ${endpoint(one.destination, one.destinationPort)}`),
  },
  { title: "Firewall", cell: (one) => one.firewall },
  { title: "Through it", kind: "number", cell: (one) => scaled(one.firewallBytes, "B") },
  { title: "Past it", kind: "number", cell: (one) => scaled(one.bypassedBytes, "B") },
];

/** @type {App} */
export default {
  title: "fwoffload",
  pages: [
    {
      id: "firewalls",
      title: "Firewalls",
      summary: "What goes through the firewalls, and what the switches carry past them.",
      icon: "M3 5h18v14H3zM3 12h18M12 5v7M8 12v7M16 12v7",
      render,
    },
    balancerPage,
    overlayPage,
  ],
  warnings: async () => (await loadStatus()).warnings,
};

/** @param {Context} context */
function render(context) {
  /** @param {Connection} one */
  const vetoButton = (one) => !one.vetoed && button("Veto", () => veto(one));
  return [
    live(context.signal, () => overview(context)).element,
    listTable(context, {
      title: "Heaviest connections",
      source: connections,
      columns: [
        ...CONNECTION_COLUMNS,
        { title: "Rate", kind: "number", cell: (one) => scaled(8 * one.bytesPerSecond, "bit/s") },
        { title: "State", cell: passage },
        ...actions(context.admin, vetoButton),
      ],
      whenEmpty: "No firewall has an open connection.",
    }),
    listTable(context, {
      title: "Ended connections",
      param: "ended",
      source: records,
      columns: [
        ...CONNECTION_COLUMNS,
        { title: "Ended", cell: (one) => twoLines(one.endCause, one.ended && relative(one.ended)) },
      ],
      whenEmpty: "No connection has ended yet.",
    }),
  ];
}

/** @param {Context} context */
async function overview({ admin }) {
  const [status, chart, pool, use, model] = await Promise.all([
    loadStatus(),
    loadChart(),
    allRows(firewalls),
    allRows(tables),
    loadModel(),
    loadSwitches(),
  ]);
  const { firewallBytes, bypassedBytes } = status.traffic;
  const { policy } = status.settings;
  /** @param {Firewall} one */
  const drainButton = (one) => button(one.drained ? "Undrain" : "Drain", () => toggleDrain(one));
  return [
    tiles([
      { label: "Open connections", value: status.connections },
      { label: "On a bypass", value: status.offloads },
      { label: "Through firewalls", value: scaled(firewallBytes, "B") },
      { label: "Past them", value: scaled(bypassedBytes, "B") },
    ]),
    card(
      "Traffic",
      h("div", { class: "row" }, badge("through firewalls", "warn"), badge("past them", "good")),
      chart,
      h("small", {}, caption(status.traffic)),
    ),
    card(
      "Pool",
      pool.length > 0
        ? table([...FIREWALL_COLUMNS, ...actions(admin, drainButton)], pool, firewalls.key)
        : empty("The network configuration wires no firewall."),
    ),
    card("Table use", table(TABLE_COLUMNS, use, tables.key)),
    card(
      "Policy and model",
      h(
        "div",
        { class: "row" },
        h("p", {}, "The policy is ", h("strong", {}, policy), "."),
        admin && button("Change", () => choosePolicy(policy)),
      ),
      quality(model),
    ),
  ];
}

/** @param {Traffic} traffic */
function caption({ slots, slotMillis }) {
  const peak = Math.max(0, ...slots.map((slot) => slot.firewallBytes + slot.bypassedBytes));
  const rate = scaled((8000 * peak) / slotMillis, "bit/s");
  const since = slots[0] ? `Since ${new Date(slots[0].start).toLocaleTimeString()}. ` : "";
  return `${since}Each bar is ${slotMillis / 1000} s, and the peak is ${rate}.`;
}

/**
 * With three digits and a decimal prefix, as in "1.25 MB".
 * @param {number} amount
 * @param {string} unit
 */
function scaled(amount, unit) {
  const rounded = Number(amount.toPrecision(3));
  const power = Math.min(Math.floor(Math.log10(Math.max(rounded, 1)) / 3), PREFIXES.length - 1);
  return `${(rounded / 1000 ** power).toLocaleString()} ${PREFIXES[power]}${unit}`;
}

/** @param {Firewall} firewall */
function standing({ state, drained, connections: open }) {
  if (state !== "alive") {
    return badge(state, "bad");
  }
  return drained ? badge(open > 0 ? "draining" : "drained", "warn") : badge(state, "good");
}

/** @param {Connection} connection */
function passage({ state, vetoed, lastReturn }) {
  if (state === "offloaded") {
    return badge(state, "good");
  }
  return vetoed ? badge("vetoed", "warn") : twoLines(badge(state), lastReturn);
}

/** @param {TableUse} use */
function gauge({ rules, budget }) {
  return h(
    "div",
    { class: "gauge" },
    h("meter", { value: rules, max: Math.max(budget, 1), "aria-label": "Bypass rules" }),
    h("span", {}, `${rules.toLocaleString()} of ${budget.toLocaleString()}`),
  );
}

/** @param {Model} model */
function quality(model) {
  const failure = model.failure && notice("bad", "Training failed", model.failure);
  const learnt = `It has learnt from ${counted(model.learnt, "connection")} since the app started`;
  if (!model.trained) {
    return [failure, h("small", {}, `There is no model of first packets yet. ${learnt}.`)];
  }
  /** @param {number} share */
  const percent = (share = 0) => (model.judged ? `${(100 * share).toFixed(1)}%` : "–");
  const judged = `The ${model.classifier} was judged on ${counted(model.judged ?? 0, "later connection")}`;
  return [
    failure,
    tiles([
      { label: "Of connections predicted large", value: percent(model.flaggedShare) },
      { label: "Of those were large", value: percent(model.precision) },
      { label: "Of large ones found", value: percent(model.recall) },
      { label: "Of bytes found", value: percent(model.byteRecall) },
    ]),
    h("small", {}, `${judged}. ${learnt}, and adopted ${model.adopted} of ${model.trainings}.`),
  ];
}
