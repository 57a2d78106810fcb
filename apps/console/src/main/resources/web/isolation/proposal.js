// The proposed policy, as rows that the operator ticks.

/** @import { Observation, Policy, Service } from "./api.js" */
import { h } from "../lib/dom.js";
import { ask, searchBox } from "../lib/form.js";
import { counted } from "../lib/format.js";
import { button, code, empty, twoLines } from "../lib/parts.js";
import { get } from "../lib/rest.js";
import { table } from "../lib/table.js";
import { BASE, loadPolicy } from "./api.js";
import { target } from "./cells.js";
import { review } from "./review.js";

const LISTED = 100;
const SOURCES_SHOWN = 8;

/**
 * @typedef {object} Row
 * @property {string} name
 * @property {string} allows
 * @property {string[]} sources
 * @property {object[]} entries What the policy gets if the row is ticked.
 * @property {HTMLInputElement} box
 */

/** @param {boolean} admin */
export async function propose(admin) {
  // In this order, a policy that changes in between is caught when the proposal is saved.
  const base = await loadPolicy();
  /** @type {Policy} */
  const proposal = await get(`${BASE}/policy/proposal`);
  const rows = rowsOf(base.policy, proposal);
  const unanswered = await get(`${BASE}/observations?answered=false&limit=${LISTED}`);
  return ask({
    title: "Proposed policy",
    wide: true,
    body: [
      rows.length > 0
        ? chooser(rows)
        : empty("There is nothing to propose: the policy allows all that was answered."),
      leftOut(unanswered),
    ],
    confirm: admin && rows.length > 0 ? "Review" : undefined,
    action: () => review(base, JSON.stringify(pruned(proposal, rows))),
  });
}

/**
 * A new rule and its new service are one row.
 * @param {Policy} present
 * @param {Policy} proposal
 * @returns {Row[]}
 */
function rowsOf(present, proposal) {
  const services = new Map(proposal.services.map((service) => [service.name, service]));
  const unused = new Set(proposal.services.slice(present.services.length));
  const ofRules = proposal.rules.slice(present.rules.length).map((rule) => {
    const service = /** @type {Service} */ (services.get(rule.service ?? ""));
    const entries = unused.delete(service) ? [rule, service] : [rule];
    return { name: rule.name, allows: describe(service), sources: rule.from, entries };
  });
  const ofStreams = [...unused].map((service) => ({
    name: service.name,
    allows: describe(service),
    sources: [],
    entries: [service],
  }));
  const ofFrames = (proposal.ethernetRules ?? [])
    .slice(present.ethernetRules?.length ?? 0)
    .map((rule) => ({
      name: rule.name,
      allows: `${rule.type} frames to ${rule.to ? some(rule.to) : "every port"}`,
      sources: rule.from,
      entries: [rule],
    }));
  return [...ofRules, ...ofStreams, ...ofFrames].map((row) => ({
    ...row,
    box: h("input", { type: "checkbox", checked: true, "aria-label": row.name }),
  }));
}

/** @param {Service} service */
function describe({ protocols, ports = [], addresses, senders, helper }) {
  const what = `${[...protocols, ...ports].join(" ")} at ${some(addresses)}`;
  return [what, senders && `sent by ${some(senders)}`, helper && `with the ${helper} helper`]
    .filter(Boolean)
    .join(", ");
}

/** @param {string[]} items */
function some(items) {
  const rest = items.length - SOURCES_SHOWN;
  return items.slice(0, SOURCES_SHOWN).join(", ") + (rest > 0 ? ` and ${rest} more` : "");
}

/** @param {Row[]} rows */
function chooser(rows) {
  const list = h("div", { class: "choices" });
  const count = h("span");
  let shown = rows;

  function showCount() {
    const ticked = rows.filter(({ box }) => box.checked).length;
    count.textContent = `${ticked} of ${counted(rows.length, "row")} ticked`;
  }

  /** @param {string} text */
  function narrow(text) {
    shown = rows.filter((row) => [row.name, row.allows, ...row.sources].join(" ").includes(text));
    list.replaceChildren(
      table(
        [
          { title: "Keep", cell: (row) => row.box },
          { title: "Allows", kind: "wide", cell: (row) => twoLines(code(row.allows), row.name) },
          { title: "For", cell: (row) => code(some(row.sources) || "nobody yet") },
        ],
        shown,
      ),
    );
  }

  /** @param {boolean} checked */
  function tickShown(checked) {
    for (const { box } of shown) {
      box.checked = checked;
    }
    showCount();
  }

  list.onchange = showCount;
  narrow("");
  showCount();
  const tools = [
    searchBox("Search the proposal", null, narrow),
    button("Tick these", () => tickShown(true)),
    button("Untick these", () => tickShown(false)),
    count,
  ];
  const intro = "These rows would allow all that worked, wanted or not. Untick what should stop.";
  return [h("p", {}, intro), h("div", { class: "row" }, tools), list];
}

/**
 * @param {Policy} proposal
 * @param {Row[]} rows
 */
function pruned(proposal, rows) {
  const dropped = new Set(rows.flatMap(({ box, entries }) => (box.checked ? [] : entries)));
  /** @param {object[]} [entries] */
  const kept = (entries) => entries?.filter((entry) => !dropped.has(entry));
  const { services, rules, ethernetRules } = proposal;
  return {
    ...proposal,
    services: kept(services),
    rules: kept(rules),
    ethernetRules: kept(ethernetRules),
  };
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
