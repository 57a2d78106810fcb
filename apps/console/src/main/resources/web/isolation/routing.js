/** @import { Context, Page } from "../lib/page.js" */
/** @import { List } from "../lib/rest.js" */

import { liveChart } from "../lib/chart.js";
import { h } from "../lib/dom.js";
import { ask, input } from "../lib/form.js";
import { bitRate, relative } from "../lib/format.js";
import { live } from "../lib/live.js";
import { link } from "../lib/page.js";
import { badge, button, card, twoLines } from "../lib/parts.js";
import { allRows, list, request } from "../lib/rest.js";
import { actions, listTable } from "../lib/table.js";
import { loadSwitches, portName, switchName, withSwitchNames } from "../map/topology.js";
import { BASE, links } from "./api.js";

/** @import { Link } from "./api.js" */
/**
 * @typedef {{traffic: string, from: string, to: string, reason: string,
 *   paths: {trunks: string[], buckets: number}[]}} Split
 * @typedef {{time: string, traffic: string, kbps: number, from: string[], to: string[],
 *   reason: string}} Move
 */

/** @type {List<Split>} */
const splits = list(`${BASE}/routing/splits`, "splits", (split) =>
  JSON.stringify([split.traffic, split.paths[0].trunks]),
);
/** @type {List<Move>} */
const moves = list(`${BASE}/routing/moves`, "moves", (move) => JSON.stringify(move));
/** @type {Record<string, "good" | "warn" | "bad">} */
const TONES = { up: "good", draining: "warn", down: "bad" };

/** @type {Page} */
export const routingPage = {
  id: "routing",
  title: "Routing",
  summary: "Each link's load beside its forecast, and why traffic takes the paths that it does.",
  icon: "M3 12h5l4-6h9M8 12l4 6h9M18 3l3 3-3 3M18 15l3 3-3 3",
  render: (context) => [
    live(context.signal, () => charts(context.params.get("port"))).element,
    linkTable(context),
    listTable(context, {
      title: "Spread traffic",
      param: "split",
      source: withSwitchNames(splits),
      columns: [
        {
          title: "Traffic",
          cell: (row) => twoLines(`${switchName(row.from)} → ${switchName(row.to)}`, row.traffic),
        },
        {
          title: "Paths",
          cell: (row) =>
            row.paths.map(({ trunks, buckets }) =>
              h("div", {}, `${pathOf(trunks)}: ${buckets} buckets`),
            ),
        },
        { title: "Why", kind: "wide", cell: (row) => row.reason },
      ],
      whenEmpty: "All traffic takes shortest paths.",
    }),
    listTable(context, {
      title: "Moves",
      param: "move",
      source: withSwitchNames(moves),
      columns: [
        { title: "When", cell: (row) => relative(row.time) },
        { title: "Traffic", cell: (row) => twoLines(row.traffic, bitRate(row.kbps)) },
        { title: "Path", cell: (row) => twoLines(pathOf(row.to), `from ${pathOf(row.from)}`) },
        { title: "Why", kind: "wide", cell: (row) => row.reason },
      ],
      whenEmpty: "No live traffic has been moved.",
    }),
  ],
};

/** @param {Context} context */
function linkTable(context) {
  /** @param {number | null} kbps */
  const rate = (kbps) => (kbps === null ? "–" : bitRate(kbps));
  return listTable(context, {
    title: "Links",
    source: withSwitchNames(links),
    columns: [
      {
        title: "Link",
        kind: "wide",
        cell: (row) => h("a", { href: link("routing", { port: row.port }) }, nameOf(row)),
      },
      { title: "State", cell: (row) => badge(row.state, TONES[row.state]) },
      { title: "Speed", kind: "number", cell: (row) => bitRate(row.speedKbps) },
      { title: "Load", kind: "number", cell: (row) => rate(row.kbps) },
      { title: "Forecast", kind: "number", cell: (row) => rate(row.forecastKbps) },
      { title: "Model", cell: (row) => row.model ?? "–" },
      ...actions(context.admin, (/** @type {Link} */ row) => [
        button("Speed", () => setSpeed(row)),
        button(isDrained(row) ? "Use again" : "Drain", () => drain(row)),
      ]),
    ],
    whenEmpty: "No link between two switches is known.",
  });
}

/**
 * Both directions of the chosen link, or else of the busiest.
 * @param {string | null} port
 */
async function charts(port) {
  const [all] = await Promise.all([allRows(links), loadSwitches()]);
  all.sort((a, b) => (b.kbps ?? 0) / b.speedKbps - (a.kbps ?? 0) / a.speedKbps);
  const chosen = all.find((row) => row.port === port) ?? all[0];
  const shown = all.filter((row) => row === chosen || row.port === chosen.peer);
  const cards = shown.map(async (row) =>
    card(nameOf(row), await liveChart(`${BASE}/routing/links/${row.port}/chart`)),
  );
  return h("div", { class: "halves" }, await Promise.all(cards));
}

/** @param {Link} row */
function drain(row) {
  const drained = !isDrained(row);
  const effect = drained
    ? "Its traffic moves to other paths, in both directions. Unplug it once it shows as drained."
    : "Traffic may take it again.";
  return ask({
    title: drained ? `Drain ${nameOf(row)}?` : `Use ${nameOf(row)} again?`,
    body: h("p", {}, effect),
    confirm: drained ? "Drain" : "Use again",
    action: () => change(row, { drained }),
  });
}

/** @param {Link} row */
function setSpeed(row) {
  const field = { name: "kbps", type: "number", min: 1, value: row.speedSet ? row.speedKbps : "" };
  return ask({
    title: `Speed of ${nameOf(row)}`,
    body: input(
      "kbit/s",
      field,
      "For a link that is slower than its ports. Empty goes by the ports.",
    ),
    confirm: "Save",
    action: ({ kbps }) => change(row, { speedKbps: Number(kbps) }),
  });
}

/**
 * @param {Link} row
 * @param {object} body
 */
async function change(row, body) {
  const { json } = await request("PUT", `${BASE}/routing/links/${row.port}`, { body });
  return `${nameOf(row)} is ${json.state}, at ${bitRate(json.speedKbps)}.`;
}

/** @param {Link} row */
function isDrained({ state }) {
  return state.startsWith("drain");
}

/** @param {Link} row */
function nameOf({ port, peer }) {
  return `${portName(port)} → ${portName(peer)}`;
}

/** @param {string[]} trunks */
function pathOf(trunks) {
  return trunks.map(portName).join(" → ");
}
