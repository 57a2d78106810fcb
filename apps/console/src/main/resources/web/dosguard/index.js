/** @import { App, Context } from "../lib/page.js" */
/** @import { Column } from "../lib/table.js" */
/** @import { Fields, Incident, Sender } from "./api.js" */
import { h } from "../lib/dom.js";
import { ask } from "../lib/form.js";
import { relative } from "../lib/format.js";
import { live } from "../lib/live.js";
import { badge, button, card, code, codeLines, tiles, twoLines } from "../lib/parts.js";
import { request } from "../lib/rest.js";
import { actions, listTable } from "../lib/table.js";
import { portName, withSwitchNames } from "../map/topology.js";
import { BASE, incidents, loadChart, loadStatus, senders } from "./api.js";

/** @type {Column<Incident>[]} */
const INCIDENT_COLUMNS = [
  { title: "Started", cell: (one) => twoLines(relative(one.started), `incident ${one.id}`) },
  { title: "Port", cell: (one) => portCell(one.port) },
  { title: "State", cell: (one) => twoLines(state(one), one.endedBy) },
  { title: "Flood", kind: "wide", cell: (one) => codeLines(one.fields.map(words)) },
  { title: "Flows/s", kind: "number", cell: (one) => one.rate.toLocaleString() },
  { title: "Packets", kind: "number", cell: (one) => one.packets.toLocaleString() },
];

/** @type {Column<Sender>[]} */
const SENDER_COLUMNS = [
  { title: "Port", cell: (one) => portCell(one.port) },
  { title: "Device", cell: (one) => (one.mac ? code(one.mac) : "all not yet known") },
  { title: "Burst", kind: "number", cell: (one) => `${one.burst} of ${one.threshold}` },
  {
    title: "Sustained",
    kind: "number",
    cell: (one) => `${one.sustained} of ${one.sustainedThreshold}`,
  },
  { title: "Load", kind: "wide", cell: gauge },
];

/** @type {App} */
export default {
  title: "dosguard",
  pages: [
    {
      id: "floods",
      title: "Floods",
      summary: "New flows against their thresholds, and the floods that were stopped.",
      icon: "M3 12h4l3-8 4 16 3-8h4",
      render,
    },
  ],
  async warnings() {
    const { warnings, settings } = await loadStatus();
    const observing = "dosguard is only observing: floods are recorded and not stopped.";
    return settings.observeOnly ? [observing, ...warnings] : warnings;
  },
};

/** @param {Context} context */
function render(context) {
  /** @param {Incident} one */
  const buttons = (one) => [
    button("Details", () => showDetails(one)),
    context.admin && one.active && button("Lift", () => lift(one), "danger"),
  ];
  return [
    live(context.signal, overview).element,
    listTable(context, {
      title: "Incidents",
      source: withSwitchNames(incidents),
      columns: [...INCIDENT_COLUMNS, ...actions(true, buttons)],
      whenEmpty: "No flood has been seen.",
    }),
    listTable(context, {
      title: "Senders",
      param: "sender",
      source: withSwitchNames(senders),
      columns: SENDER_COLUMNS,
      whenEmpty: "No host has sent anything yet.",
    }),
  ];
}

async function overview() {
  const [status, chart] = await Promise.all([loadStatus(), loadChart()]);
  const { windows, settings, mitigations } = status;
  const since = windows[0] ? `Since ${new Date(windows[0].start).toLocaleTimeString()}. ` : "";
  const rates = windows.map(({ flows }) => Math.round((1000 * flows) / settings.windowMillis));
  return [
    tiles([
      { label: "Floods going on", value: mitigations },
      { label: "New flows a second", value: rates.at(-1) ?? 0 },
      { label: "At the recent peak", value: Math.max(0, ...rates) },
    ]),
    card(
      "Load",
      chart,
      h("small", {}, `${since}Each bar is one window's busiest sender, against its own threshold.`),
    ),
  ];
}

/** @param {string} port */
function portCell(port) {
  return h("span", { title: port }, portName(port));
}

/** @param {Incident} incident */
function state({ active, action, observed }) {
  const verbs = active
    ? { meter: "metering", drop: "dropping" }
    : { meter: "metered", drop: "dropped" };
  const tone = action === "drop" && !observed ? "bad" : "warn";
  return badge(observed ? `would ${action}` : verbs[action], active ? tone : "plain");
}

/** @param {Fields} fields */
function words(fields) {
  const pairs = Object.entries(fields).map(([name, value]) => `${name}=${value}`);
  return pairs.join(" ") || "anything";
}

/** @param {Sender} sender */
function gauge({ load, mitigation }) {
  return h(
    "div",
    { class: "gauge" },
    h("meter", { value: load, low: 0.7, high: 0.99, optimum: 0, "aria-label": "Load" }),
    h("span", {}, `${Math.round(100 * load)}%`),
    mitigation && badge(`incident ${mitigation}`, "bad"),
  );
}

/** @param {Incident} incident */
function showDetails({ id, port, signal, count, threshold, rules, samples }) {
  const lines = rules.map((rule) => `${rule.effect} at ${rule.priority}: ${words(rule.match)}`);
  return ask({
    title: `Incident ${id} on ${port}`,
    wide: true,
    body: [
      h("p", {}, `The ${signal} count was ${count}, against a threshold of ${threshold}.`),
      h("h3", {}, "Rules"),
      lines.length > 0 ? codeLines(lines) : h("p", {}, "None were made."),
      h("h3", {}, "Sample headers"),
      codeLines(samples.map(words)),
    ],
  });
}

/** @param {Incident} incident */
function lift({ id }) {
  return ask({
    title: `Lift incident ${id}?`,
    body: h("p", {}, "Its rules are removed. A flood that goes on is caught again."),
    confirm: "Lift",
    danger: true,
    async action() {
      await request("DELETE", `${BASE}/mitigations/${id}`);
      return `Lifted incident ${id}.`;
    },
  });
}
