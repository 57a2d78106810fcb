/** @import { App, Context } from "../lib/page.js" */
/** @import { Allocation, Chain } from "./api.js" */

import { h } from "../lib/dom.js";
import { ask } from "../lib/form.js";
import { byteSize } from "../lib/format.js";
import { live } from "../lib/live.js";
import { link } from "../lib/page.js";
import { badge, button, twoLines } from "../lib/parts.js";
import { get, request } from "../lib/rest.js";
import { actions, listTable } from "../lib/table.js";
import { API, chains, instances } from "./api.js";
import { plot, profileTable, runTable } from "./profiles.js";

/** @type {Record<string, "good" | "bad">} */
const TONES = { within: "good", over: "bad" };

/** @type {App} */
export default {
  title: "sizing",
  pages: [
    {
      id: "sizing",
      title: "Sizing",
      summary: "How much CPU each chain of functions needs to keep its latency limit.",
      icon: "M4 4v16h16M7 6c1 7 5 10 12 11",
      render: (context) => [
        chainTable(context),
        live(context.signal, () => plot(context.params.get("profile"))).element,
        profileTable(context),
        runTable(context),
        instanceTable(context),
      ],
    },
  ],
  warnings: async () => (await get(`${API}/status`)).warnings,
};

/** @param {Context} context */
function chainTable(context) {
  return listTable(context, {
    title: "Chains",
    source: chains,
    columns: [
      {
        title: "Chain",
        cell: (row) => twoLines(row.name, row.automatic ? "automatic" : "on request"),
      },
      {
        title: "p95",
        cell: ({ state, measured, limitMillis }) =>
          twoLines(
            badge(measured ? `${Math.round(measured.p95Millis)} ms` : state, TONES[state]),
            `limit ${limitMillis} ms`,
          ),
      },
      {
        title: "Workload",
        cell: ({ measured }) =>
          measured &&
          twoLines(`${measured.rate}/s on ${measured.flows} flows`, byteSize(measured.size)),
      },
      { title: "CPU", cell: (row) => allocationOf(row, row.allocation) },
      { title: "Last step", kind: "wide", cell: (row) => row.note },
      ...actions(true, (/** @type {Chain} */ row) =>
        button("Recommend", () => recommend(row, context.admin)),
      ),
    ],
    whenEmpty: "No chain is defined. sizing:chain-set adds one.",
  });
}

/** @param {Context} context */
function instanceTable(context) {
  return listTable(context, {
    title: "Instances",
    param: "instance",
    source: instances,
    columns: [
      { title: "Instance", cell: (row) => [row.name, " ", row.test && badge("spare")] },
      {
        title: "Quota",
        kind: "number",
        cell: (row) => (row.cpuPercent ? `${row.cpuPercent}%` : "none"),
      },
      { title: "Used", kind: "number", cell: (row) => `${row.usedPercent}%` },
      { title: "Placement", kind: "wide", cell: (row) => row.error || row.placement },
    ],
    whenEmpty: "No agent is reporting.",
  });
}

/**
 * @param {Chain} chain
 * @param {Allocation[] | null} allocation
 */
function allocationOf({ functions }, allocation) {
  return functions.map(({ profile }, i) =>
    h(
      "div",
      {},
      h("a", { href: link("sizing", { profile }) }, profile),
      allocation && ` ${allocation[i].instances} × ${allocation[i].cpuPercent}%`,
    ),
  );
}

/**
 * @param {Chain} chain
 * @param {boolean} admin
 */
async function recommend(chain, admin) {
  const route = `${API}/chains/${chain.name}`;
  const { allocation, p95Millis, workload } = await get(`${route}/recommendation`);
  const [value, low, high] = [p95Millis.value, p95Millis.low, p95Millis.high].map(Math.round);
  return ask({
    title: `The cheapest allocation for ${chain.name}`,
    body: [
      allocationOf(chain, allocation),
      h("p", {}, `The p95 should then be ${value} ms, or from ${low} to ${high} ms.`),
    ],
    confirm: admin ? "Apply" : undefined,
    async action() {
      const { rate, size, flows } = workload;
      await request("POST", `${route}/apply`, { query: { rate, size, flows } });
      return `${chain.name} has its new quotas.`;
    },
  });
}
