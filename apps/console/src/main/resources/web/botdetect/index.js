/** @import { App, Context } from "../lib/page.js" */
/** @import { List } from "../lib/rest.js" */
import { liveChart } from "../lib/chart.js";
import { h } from "../lib/dom.js";
import { ask, input } from "../lib/form.js";
import { relative } from "../lib/format.js";
import { link } from "../lib/page.js";
import { badge, button, code, twoLines } from "../lib/parts.js";
import { get, list, request } from "../lib/rest.js";
import { actions, listTable } from "../lib/table.js";

const API = "/onos/botdetect";

/**
 * @typedef {{detector: string, signal: string, confirmed: boolean, verified: boolean, time: string,
 *   text: string, plot: {values: number[]}}} Evidence
 */
/**
 * @typedef {{address: string, verdict: string, device: string | null, user: string | null,
 *   since: string, quarantined: boolean, spared: string | null, evidence: Evidence[]}} Host
 */
/**
 * @typedef {{id: string, address: string, by: string, time: string, note: string,
 *   servers: string[], detectors: string[]}} Dismissal
 */

/** @type {List<Host>} */
const hosts = list(`${API}/hosts`, "hosts", ({ address }) => address);

/** @type {List<Dismissal>} */
const dismissals = list(`${API}/dismissals`, "dismissals", ({ id }) => id);

/** @type {App} */
export default {
  title: "botdetect",
  pages: [
    {
      id: "bots",
      title: "Bots",
      summary: "Two independent signals make a bot, and one makes a suspect.",
      icon: "M5 9h14v10H5zM12 9V5M9 13v2M15 13v2",
      render,
    },
  ],
};

/** @param {Context} context */
function render(context) {
  return [
    listTable(context, {
      title: "Bots and suspects",
      source: hosts,
      columns: [
        { title: "Host", cell: (one) => twoLines(flowsLink(one.address), one.user ?? one.device) },
        {
          title: "Verdict",
          cell: (one) =>
            twoLines(
              badge(one.verdict, one.verdict === "bot" ? "bad" : "warn"),
              one.quarantined ? "in quarantine" : one.spared && `not quarantined: ${one.spared}`,
            ),
        },
        {
          title: "Why",
          kind: "wide",
          cell: (one) => one.evidence.slice(0, 3).map(({ text }) => h("div", {}, text)),
        },
        { title: "Since", cell: (one) => relative(one.since) },
        ...actions(true, (/** @type {Host} */ one) => [
          button("Evidence", () => showEvidence(one.address)),
          context.admin && button("Not a bot", () => dismiss(one)),
        ]),
      ],
      whenEmpty: "No host behaves like a bot.",
    }),
    listTable(context, {
      title: "Not bots",
      param: "dismissal",
      source: dismissals,
      columns: [
        { title: "Host", cell: (one) => twoLines(code(one.address), one.note) },
        {
          title: "Learnt",
          kind: "wide",
          cell: (one) => [
            one.servers.length > 0 && h("div", {}, `Any host may call ${one.servers.join(", ")}.`),
            one.detectors.length > 0 &&
              h("div", {}, `Off for this host: ${one.detectors.join(", ")}.`),
          ],
        },
        { title: "By", cell: (one) => twoLines(one.by, relative(one.time)) },
        ...actions(context.admin, (/** @type {Dismissal} */ one) =>
          button("Take back", () => takeBack(one)),
        ),
      ],
      whenEmpty: "No operator has said that a host is not a bot.",
    }),
  ];
}

/** @param {string} address */
function flowsLink(address) {
  return h("a", { href: link("flows", { address }), title: "Its flows" }, code(address));
}

/** @param {string} address */
async function showEvidence(address) {
  /** @type {Host} */
  const { verdict, evidence } = await get(`${API}/hosts/${address}`);
  const parts = evidence.map(async (one, index) => [
    h("h3", {}, `${one.detector}: a sign of ${one.signal}, `, relative(one.time)),
    h("p", {}, one.text),
    !one.confirmed &&
      !one.verified &&
      h("small", {}, "This is not proven to be the host's own traffic, so it is no second signal."),
    one.plot.values.length > 0 &&
      (await liveChart(`${API}/hosts/${address}/evidence/${index}/chart`)),
  ]);
  const traffic = await liveChart("/onos/telemetry/charts/traffic", { address });
  return ask({
    title: `Why ${address} is a ${verdict}`,
    wide: true,
    body: [await Promise.all(parts), h("h3", {}, "Its traffic"), traffic],
  });
}

/** @param {Host} host */
function dismiss({ address }) {
  return ask({
    title: `${address} is not a bot?`,
    body: [
      h(
        "p",
        {},
        "Its quarantine ends. The servers that it calls count against no host from now on, and the other detectors that found it leave it alone.",
      ),
      input("Note", { name: "note" }),
    ],
    confirm: "Not a bot",
    async action({ note }) {
      await request("POST", `${API}/dismissals`, { body: { address, note } });
      return `${address} is off the lists.`;
    },
  });
}

/** @param {Dismissal} dismissal */
function takeBack({ id, address }) {
  return ask({
    title: `Watch ${address} again?`,
    body: h("p", {}, "What botdetect learnt from this dismissal is forgotten."),
    confirm: "Take back",
    async action() {
      await request("DELETE", `${API}/dismissals/${id}`);
      return `${address} is watched like any host.`;
    },
  });
}
