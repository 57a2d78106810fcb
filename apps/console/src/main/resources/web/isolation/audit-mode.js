/** @import { Page } from "../lib/page.js" */
/** @import { Column } from "../lib/table.js" */
/** @import { Observation } from "./api.js" */
import { h } from "../lib/dom.js";
import { ask, input, items, names } from "../lib/form.js";
import { relative } from "../lib/format.js";
import { live } from "../lib/live.js";
import { badge, button, card, code } from "../lib/parts.js";
import { request } from "../lib/rest.js";
import { listTable } from "../lib/table.js";
import { portName, switchName, withSwitchNames } from "../map/topology.js";
import { BASE, loadPolicy, observations } from "./api.js";
import { target } from "./cells.js";
import { propose } from "./proposal.js";
import { review } from "./review.js";

/** @type {Column<Observation>[]} */
const COLUMNS = [
  { title: "From", cell: (row) => code(row.source) },
  { title: "To", cell: (row) => code(target(row)) },
  { title: "Answered", cell: answered },
  { title: "Times", kind: "number", cell: (row) => row.count.toLocaleString() },
  { title: "First", cell: (row) => relative(row.first) },
  { title: "Last", cell: (row) => relative(row.last) },
];

/** @type {Page} */
export const auditModePage = {
  id: "audit-mode",
  title: "Audit mode",
  summary: "Let chosen sources through, record what they use, and turn that into a policy.",
  icon: "M2 12c5-9 15-9 20 0-5 9-15 9-20 0M9 12a3 3 0 1 0 6 0 3 3 0 1 0-6 0",
  render: (context) => [
    card(null, live(context.signal, () => state(context.admin)).element),
    listTable(context, {
      title: "What the policy would have denied",
      source: withSwitchNames(observations),
      columns: COLUMNS,
      whenEmpty: "Nothing has been observed.",
      tools: [
        context.admin && button("Clear", clear, "danger"),
        button("Propose a policy", () => propose(context.admin), "primary"),
      ],
    }),
  ],
};

/** @param {Observation} row Only a connection needs an answer. */
function answered({ kind, answered }) {
  if (kind !== "connection") {
    return badge(kind);
  }
  return answered ? badge("yes", "good") : badge("no", "warn");
}

/** @param {boolean} admin */
async function state(admin) {
  const { auditMode: sources, enforced } = (await loadPolicy()).policy;
  const { switches = [], ports = [], groups = [] } = enforced ?? {};
  const exempt = [...switches.map(switchName), ...ports.map(portName), ...groups];
  const except = exempt.length > 0 && [", except ", code(exempt.join(", "))];
  const words =
    sources.length > 0
      ? [badge("on", "warn"), " Nothing is denied to ", code(sources.join(", ")), except, "."]
      : [badge("off", "good"), " The policy is enforced for every source."];
  const change = admin && [
    sources.length > 0 && button("Enforce for some", chooseEnforced),
    button("Choose sources", chooseSources),
  ];
  return h("div", { class: "row spread" }, h("p", {}, words), h("div", { class: "row" }, change));
}

async function chooseSources() {
  const base = await loadPolicy();
  const hint = "Addresses or prefixes. Leave it empty to turn audit mode off.";
  return ask({
    title: "Sources in audit mode",
    body: input("Sources", { name: "sources", value: base.policy.auditMode.join(", ") }, hint),
    confirm: "Review",
    action: ({ sources }) =>
      review(base, JSON.stringify({ ...base.policy, auditMode: items(sources) })),
  });
}

async function chooseEnforced() {
  const base = await loadPolicy();
  const { switches = [], ports = [], groups = [] } = base.policy.enforced ?? {};
  return ask({
    title: "Enforce the policy for",
    body: [
      input("Switches", { name: "switches", value: switches.join(", ") }, "As in s1"),
      input("Ports", { name: "ports", value: ports.join(", ") }, "As in s4/7"),
      input("Groups", { name: "groups", value: groups.join(", ") }, "Of a device's last user"),
    ],
    confirm: "Review",
    action(values) {
      // Names of switches and of groups may have spaces.
      const lists = Object.entries(values).map(([name, text]) => [name, names(text)]);
      return review(base, JSON.stringify({ ...base.policy, enforced: Object.fromEntries(lists) }));
    },
  });
}

function clear() {
  return ask({
    title: "Clear the observations?",
    body: h("p", {}, "The next proposal covers only what is observed from now on."),
    confirm: "Clear",
    danger: true,
    async action() {
      await request("DELETE", `${BASE}/observations`);
      return "Cleared the observations.";
    },
  });
}
