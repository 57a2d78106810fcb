/** @import { Page } from "../lib/page.js" */
/** @import { Column } from "../lib/table.js" */
/** @import { Observation, Policy } from "./api.js" */
import { h } from "../lib/dom.js";
import { ask, input, items } from "../lib/form.js";
import { relative } from "../lib/format.js";
import { live } from "../lib/live.js";
import { badge, button, card, code, empty } from "../lib/parts.js";
import { get, request } from "../lib/rest.js";
import { listTable } from "../lib/table.js";
import { BASE, loadPolicy, observations } from "./api.js";
import { target } from "./cells.js";
import { differences } from "./difference.js";
import { openDraft } from "./policy-document.js";
import { differenceList, review } from "./review.js";

const LISTED = 100;

/** @type {Column<Observation>[]} */
const COLUMNS = [
  { title: "From", cell: (row) => code(row.source) },
  { title: "To", cell: (row) => code(target(row)) },
  { title: "Answered", cell: (row) => (row.answered ? badge("yes", "good") : badge("no", "warn")) },
  { title: "Connections", kind: "number", cell: (row) => row.count.toLocaleString() },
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
      source: observations,
      columns: COLUMNS,
      whenEmpty: "Nothing has been observed.",
      tools: [
        context.admin && button("Clear", clear, "danger"),
        button("Propose a policy", () => propose(context.admin), "primary"),
      ],
    }),
  ],
};

/** @param {boolean} admin */
async function state(admin) {
  const sources = (await loadPolicy()).policy.auditMode;
  const words =
    sources.length > 0
      ? [badge("on", "warn"), " Nothing is denied to ", code(sources.join(", ")), "."]
      : [badge("off", "good"), " The policy is enforced for every source."];
  const change = admin && button("Choose sources", chooseSources);
  return h("div", { class: "row spread" }, h("p", {}, words), change);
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

/** @param {boolean} admin */
async function propose(admin) {
  // In this order, a policy that changes in between is caught when the proposal is saved.
  const base = await loadPolicy();
  /** @type {Policy} */
  const proposal = await get(`${BASE}/policy/proposal`);
  const found = differences(base.policy, proposal);
  const intro = "These entries would allow all that was answered, wanted or not.";
  const unanswered = await get(`${BASE}/observations?answered=false&limit=${LISTED}`);
  return ask({
    title: "Proposed policy",
    wide: true,
    body: [
      found.length > 0
        ? [h("p", {}, intro), differenceList(found)]
        : empty("There is nothing to propose: the policy allows all that was answered."),
      leftOut(unanswered),
    ],
    confirm: admin && found.length > 0 ? "Open in the editor" : undefined,
    action: async () => openDraft(base, proposal),
  });
}

/** @param {{observations: Observation[], more: boolean}} unanswered */
function leftOut({ observations: seen, more }) {
  const lines = seen.map((row) => h("li", {}, code(`${row.source} → ${target(row)}`)));
  return (
    seen.length > 0 && [
      h(
        "p",
        {},
        "These were refused or never answered, and are left out. Add any one-way traffic that you need, such as syslog.",
      ),
      h("ul", { class: "differences" }, lines, more && h("li", {}, "and more")),
    ]
  );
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
