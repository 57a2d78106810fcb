/** @import { Context, Page } from "../lib/page.js" */
/** @import { List } from "../lib/rest.js" */
import { h } from "../lib/dom.js";
import { ask } from "../lib/form.js";
import { badge, button, code, twoLines } from "../lib/parts.js";
import { list, request } from "../lib/rest.js";
import { actions, listTable } from "../lib/table.js";

/**
 * @typedef {{pool: string, name: string, address: string, state: string, weight: number,
 *   sharePercent: number, utilisationPercent: number | null, quietSeconds: number}} Backend
 */

const API = "/onos/fwoffload/balancer";

/** @type {List<Backend>} */
const backends = list(`${API}/backends`, "backends", (one) => `${one.pool}/${one.address}`);

/** @type {Record<string, "good" | "bad">} */
const TONES = {
  serving: "good",
  overloaded: "bad",
  failing: "bad",
  silent: "bad",
  unplugged: "bad",
};

/** @type {Page} */
export const balancerPage = {
  id: "balancer",
  title: "Balancer",
  summary: "The backends behind each pool's address, and where new connections go.",
  icon: "M3 12h6M9 12l6-7h6M9 12h12M9 12l6 7h6",
  render: (context) => [backendTable(context)],
};

/** @param {Context} context */
function backendTable(context) {
  return listTable(context, {
    title: "Backends",
    source: backends,
    columns: [
      { title: "Pool", cell: (one) => one.pool },
      { title: "Backend", cell: (one) => twoLines(one.name, code(one.address)) },
      { title: "State", cell: (one) => badge(one.state, TONES[one.state]) },
      { title: "Weight", kind: "number", cell: (one) => String(one.weight) },
      { title: "New connections", kind: "number", cell: (one) => `${one.sharePercent}%` },
      {
        title: "util+",
        kind: "number",
        cell: (one) => (one.utilisationPercent === null ? "" : `${one.utilisationPercent}%`),
      },
      { title: "Quiet for", kind: "number", cell: (one) => `${one.quietSeconds} s` },
      ...actions(context.admin, (/** @type {Backend} */ one) =>
        one.state === "leaving" ? null : button(verbFor(one), () => toggleDrain(one)),
      ),
    ],
    whenEmpty: "No pool is defined. fwoffload:pool-set adds one.",
  });
}

/** @param {Backend} backend */
function verbFor(backend) {
  return backend.state === "drained" ? "Put back" : "Drain";
}

/** @param {Backend} backend */
function toggleDrain(backend) {
  const drained = backend.state === "drained";
  const effect = drained
    ? "gets new connections again"
    : "keeps its connections and gets no new ones";
  return ask({
    title: `${verbFor(backend)} ${backend.name}`,
    body: [h("p", {}, `It ${effect}.`)],
    confirm: verbFor(backend),
    async action() {
      const route = `${API}/pools/${backend.pool}/backends/${backend.name}/drain`;
      await request(drained ? "DELETE" : "PUT", route);
      return `${backend.name} ${effect}.`;
    },
  });
}
