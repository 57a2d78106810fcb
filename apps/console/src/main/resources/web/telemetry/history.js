// The history of flows: a search, its traffic over time, its top talkers and its rows.

/** @import { Context, Query } from "../lib/page.js" */
/** @import { List } from "../lib/rest.js" */
/** @import { Column } from "../lib/table.js" */
import { liveChart } from "../lib/chart.js";
import { h } from "../lib/dom.js";
import { input, select, valuesOf } from "../lib/form.js";
import { absolute, byteSize, duration, endpoint } from "../lib/format.js";
import { live } from "../lib/live.js";
import { link } from "../lib/page.js";
import { badge, card, code, empty, tiles, twoLines } from "../lib/parts.js";
import { get, list } from "../lib/rest.js";
import { listTable, table } from "../lib/table.js";

const API = "/onos/telemetry";

/**
 * @typedef {{start: string, end: string, protocol: string, source: string, sourcePort: number,
 *   destination: string, destinationPort: number, packets: number, bytes: number, outcome: string,
 *   estimated: boolean, sourceCheck: string, user: string | null, device: string | null,
 *   service: string | null}} Flow
 */
/** @typedef {{address: string, name: string | null, flows: number, bytes: number}} Talker */

/** @type {[string, string][]} */
const SPANS = [
  ["15", "15 minutes"],
  ["60", "1 hour"],
  ["1440", "1 day"],
  ["10080", "7 days"],
  ["43200", "30 days"],
];

/** @type {List<Flow>} */
const flows = list(`${API}/flows`, "flows", (one) =>
  [
    one.start,
    one.protocol,
    one.source,
    one.sourcePort,
    one.destination,
    one.destinationPort,
  ].join(),
);

/** @type {Column<Flow>[]} */
const COLUMNS = [
  {
    title: "Start",
    cell: (one) =>
      twoLines(absolute(one.start), duration((Date.parse(one.end) - Date.parse(one.start)) / 1000)),
  },
  {
    title: "From",
    cell: (one) =>
      twoLines(code(endpoint(one.source, one.sourcePort || null)), one.user ?? one.device),
  },
  {
    title: "To",
    cell: (one) =>
      twoLines(
        code(endpoint(one.destination, one.destinationPort || null)),
        [one.protocol, one.service].filter(Boolean).join(", "),
      ),
  },
  {
    title: "Notes",
    kind: "wide",
    cell: (one) => [
      one.sourceCheck === "forged" && badge("forged source", "bad"),
      one.outcome === "failed" && badge("no answer", "warn"),
      one.estimated && badge("sampled"),
    ],
  },
  { title: "Packets", kind: "number", cell: (one) => one.packets.toLocaleString() },
  { title: "Bytes", kind: "number", cell: (one) => byteSize(one.bytes) },
];

/** @param {Context} context */
export function historyView(context) {
  const chosen = Object.fromEntries(
    ["address", "user", "service", "minutes", "until"].map((name) => [
      name,
      context.params.get(name),
    ]),
  );
  const minutes = Number(chosen.minutes) || 60;

  /** @returns {Query} */
  function query() {
    const until = chosen.until ? Date.parse(chosen.until) : Date.now();
    return {
      address: chosen.address,
      user: chosen.user,
      service: chosen.service,
      since: new Date(until - minutes * 60_000).toISOString(),
      until: chosen.until && new Date(until).toISOString(),
    };
  }

  const form = h(
    "form",
    { class: "inline" },
    input("Address or prefix", { name: "address", value: chosen.address }),
    input("User", { name: "user", value: chosen.user }),
    input("Service", { name: "service", value: chosen.service }),
    select("Span", "minutes", SPANS, String(minutes)),
    input("Until", { name: "until", type: "datetime-local", value: chosen.until }),
    h("button", { type: "submit", class: "primary" }, "Show"),
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    location.hash = link("flows", valuesOf(form));
  });

  /**
   * @param {string} title
   * @param {Talker[]} rows
   */
  function talkers(title, rows) {
    /** @type {Column<Talker>[]} */
    const columns = [
      {
        title: "Address",
        cell: ({ address, name }) =>
          twoLines(h("a", { href: link("flows", { ...chosen, address }) }, code(address)), name),
      },
      { title: "Flows", kind: "number", cell: (one) => one.flows.toLocaleString() },
      { title: "Bytes", kind: "number", cell: (one) => byteSize(one.bytes) },
    ];
    return card(title, rows.length > 0 ? table(columns, rows) : empty("None."));
  }

  async function overview() {
    const [summary, chart] = await Promise.all([
      get(`${API}/summary`, query()),
      // The summary's error names the cause.
      liveChart(`${API}/charts/traffic`, query()).catch(() => null),
    ]);
    return [
      tiles([
        { label: summary.partial ? "Flows, only the latest" : "Flows", value: summary.flows },
        { label: "Traffic", value: byteSize(summary.bytes) },
      ]),
      card("Traffic", chart),
      h(
        "div",
        { class: "halves" },
        talkers("Top sources", summary.sources),
        talkers("Top destinations", summary.destinations),
      ),
    ];
  }

  return h(
    "div",
    { class: "stack" },
    card(null, form),
    live(context.signal, overview).element,
    listTable(context, {
      title: "Flows",
      source: { ...flows, page: (more) => flows.page({ ...query(), ...more }) },
      columns: COLUMNS,
      whenEmpty: "No flow was seen. Flows come from sensors and from collectors.",
    }),
  );
}
