// The forms for one service and for one standing rule.

import { h } from "../lib/dom.js";
import { ask, input, items, names } from "../lib/form.js";
import { loadPolicy } from "./api.js";
import { review } from "./review.js";

/**
 * @typedef {object} Field
 * @property {string} name
 * @property {string} label
 * @property {"list" | "names" | "number"} [type]
 * @property {boolean} [required]
 * @property {string} [hint]
 */

/** @type {Field[]} */
const NAMING = [
  { name: "name", label: "Name", required: true },
  { name: "description", label: "Description" },
];
const PREFIXES = "Addresses, prefixes or $sets, with commas between";

/** @type {Record<"services" | "rules", {noun: string, fields: Field[]}>} */
const FORMS = {
  services: {
    noun: "service",
    fields: [
      ...NAMING,
      { name: "addresses", label: "Addresses", type: "list", hint: PREFIXES },
      { name: "hostnames", label: "Host names", type: "list", hint: "As in *.example.com" },
      {
        name: "protocols",
        label: "Protocols",
        type: "list",
        hint: "tcp, udp, icmp, esp, or a number",
      },
      { name: "ports", label: "Ports", type: "list", hint: "As in 443, 8000-8010, udp/53" },
      { name: "attachment", label: "Switch and port", hint: "As in s4/2" },
      { name: "router", label: "Behind router", hint: "Instead of a switch and port" },
      { name: "groups", label: "Groups", type: "names", hint: "Who may enable it; * for all" },
      {
        name: "standingGroups",
        label: "Standing for",
        type: "names",
        hint: "Groups that have it from sign-in",
      },
      {
        name: "approvers",
        label: "Approvers",
        type: "names",
        hint: "Groups; empty if it needs no approval",
      },
      {
        name: "bundles",
        label: "Bundles",
        type: "names",
        hint: "Users switch a bundle on at once",
      },
      { name: "maxSeconds", label: "Longest grant", type: "number", hint: "In seconds" },
      { name: "secondFactor", label: "Second factor", hint: "true if users must show one" },
      {
        name: "recentSignInSeconds",
        label: "Recent sign-in",
        type: "number",
        hint: "Within this many seconds",
      },
      { name: "inspection", label: "Inspection", hint: "none, stateful or application" },
      { name: "qosClass", label: "QoS class", hint: "One of the policy's qosClasses" },
      { name: "helper", label: "Helper", hint: "ftp, tftp, sip, or dns for a trusted resolver" },
      {
        name: "senders",
        label: "Senders",
        type: "list",
        hint: "Of a multicast or broadcast stream",
      },
    ],
  },
  rules: {
    noun: "rule",
    fields: [
      ...NAMING,
      { name: "from", label: "From", type: "list", required: true, hint: PREFIXES },
      { name: "services", label: "Service", type: "list", required: true, hint: "One or several" },
    ],
  },
};

/**
 * @param {"services" | "rules"} section
 * @param {string} [name] Absent for a new entry.
 */
export async function editEntry(section, name) {
  const { noun, fields } = FORMS[section];
  const { base, entry: stored, replacedBy } = await locate(section, name);
  const entry = section === "rules" && stored ? withServices(stored) : stored;
  /** @param {Field} field */
  const shown = (field) => [Reflect.get(entry ?? {}, field.name) ?? []].flat().join(", ");
  const inputs = fields.map((field) => {
    const type = field.type === "number" ? "number" : "text";
    const attributes = { name: field.name, type, required: field.required, value: shown(field) };
    return input(field.label, attributes, field.hint);
  });
  return ask({
    title: name ? `Edit ${noun} ${name}` : `New ${noun}`,
    wide: true,
    body: h("div", { class: "fields" }, inputs),
    confirm: "Review",
    action(values) {
      // What was not touched stays exactly as it was, as do the fields that the form lacks.
      const touched = fields.filter((field) => values[field.name] !== shown(field));
      const edits = touched.map((field) => [field.name, parse(field, values[field.name])]);
      return review(base, replacedBy({ ...entry, ...Object.fromEntries(edits) }));
    },
  });
}

/**
 * @param {"services" | "rules"} section
 * @param {string} name
 */
export async function removeEntry(section, name) {
  const { base, replacedBy } = await locate(section, name);
  return review(base, replacedBy());
}

/**
 * @param {"services" | "rules"} section
 * @param {string | undefined} name
 */
async function locate(section, name) {
  const base = await loadPolicy();
  /** @type {{name: string}[]} */
  const all = base.policy[section];
  const entry = all.find((each) => each.name === name);
  if (name && !entry) {
    throw new Error(`The policy no longer has ${name}.`);
  }
  /** @param {object[]} fresh */
  function replacedBy(...fresh) {
    const list = entry
      ? all.flatMap((each) => (each === entry ? fresh : each))
      : [...all, ...fresh];
    return JSON.stringify({ ...base.policy, [section]: list });
  }
  return { base, entry, replacedBy };
}

/**
 * @param {Field} field
 * @param {string} text
 */
function parse({ type }, text) {
  if (text === "") {
    return undefined;
  }
  if (type === "names") {
    return names(text); // a directory's groups have spaces in their names
  }
  if (type === "list") {
    return items(text);
  }
  return type === "number" ? Number(text) : text;
}

/** @param {{name: string, service?: string}} rule The form has one field for one service or several. */
function withServices({ service, ...rule }) {
  return service ? { ...rule, services: [service] } : rule;
}
