/** @import { Context, Page } from "../lib/page.js" */
/** @import { Rule, Service } from "./api.js" */
import { h } from "../lib/dom.js";
import { duration } from "../lib/format.js";
import { button, code, codeLines, twoLines } from "../lib/parts.js";
import { actions, listTable } from "../lib/table.js";
import { tabbed } from "../lib/tabs.js";
import { portName, withSwitchNames } from "../map/topology.js";
import { rules, services } from "./api.js";
import { documentView } from "./policy-document.js";
import { editEntry, removeEntry } from "./policy-entries.js";
import { revisionsView } from "./revisions.js";

const VIEWS = [
  { id: "services", title: "Services", render: servicesView },
  { id: "rules", title: "Standing rules", render: rulesView },
  { id: "revisions", title: "Revisions", render: revisionsView },
  { id: "document", title: "Whole document", render: documentView },
];

/** @type {Page} */
export const policyPage = {
  id: "policy",
  title: "Policy",
  summary: "What there is to reach, and who may. Every change is tried out before it is saved.",
  icon: "M12 3l8 3v6c0 5-4 8-8 9-4-1-8-4-8-9V6zM9 12l2 2 4-4",
  render: (context) => tabbed(context, "Parts of the policy", VIEWS),
};

/** @param {Context} context */
function servicesView(context) {
  return listTable(context, {
    source: withSwitchNames(services),
    columns: [
      { title: "Service", cell: nameCell },
      {
        title: "Addresses",
        cell: (row) => codeLines([...row.addresses, ...(row.hostnames ?? [])]),
      },
      {
        title: "Ports",
        cell: (row) => `${row.protocols.join(", ")} ${row.ports?.join(", ") ?? ""}`,
      },
      { title: "Where", cell: place },
      { title: "In the portal", cell: portalTerms },
      ...actions(context.admin, entryButtons("services")),
    ],
    whenEmpty: "The policy has no services, so nothing can be reached.",
    tools: context.admin && button("New service", () => editEntry("services"), "primary"),
  });
}

/** @param {Context} context */
function rulesView(context) {
  return listTable(context, {
    source: rules,
    columns: [
      { title: "Rule", cell: nameCell },
      { title: "From", cell: (row) => code(row.from.join(", ")) },
      { title: "Service", cell: (row) => row.service ?? row.services?.join(", ") },
      ...actions(context.admin, entryButtons("rules")),
    ],
    whenEmpty: "The policy has no standing rules, so every connection needs a grant.",
    tools: context.admin && button("New rule", () => editEntry("rules"), "primary"),
  });
}

/** @param {Service | Rule} entry */
function nameCell({ name, description }) {
  return twoLines(h("strong", {}, name), description);
}

/** @param {Service} service */
function place({ attachment, router, senders }) {
  if (senders) {
    return `sent by ${senders.join(", ")}`;
  }
  if (attachment) {
    return portName(attachment);
  }
  return router ? `behind ${router}` : "anywhere";
}

/** @param {Service} service */
function portalTerms({ groups, standingGroups, approvers, maxSeconds }) {
  const approval = approvers ? `, approved by ${[approvers].flat().join(" or ")}` : "";
  return [
    groups && twoLines(groups.join(", "), `up to ${duration(maxSeconds)}${approval}`),
    standingGroups && twoLines(standingGroups.join(", "), "from sign-in"),
    !groups && !standingGroups && "–",
  ];
}

/** @param {"services" | "rules"} section */
function entryButtons(section) {
  return (/** @type {{name: string}} */ { name }) => [
    button("Edit", () => editEntry(section, name)),
    button("Remove", () => removeEntry(section, name), "danger"),
  ];
}
