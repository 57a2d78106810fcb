/** @import { Page } from "../lib/page.js" */
/** @import { Grant } from "./api.js" */
import { h, patch } from "../lib/dom.js";
import { ask, input, select } from "../lib/form.js";
import { duration, relative } from "../lib/format.js";
import { link } from "../lib/page.js";
import { badge, button, code, notice, twoLines } from "../lib/parts.js";
import { allRows, request } from "../lib/rest.js";
import { actions, listTable } from "../lib/table.js";
import { BASE, grants, services } from "./api.js";

const HOUR = 3600;
const DURATIONS = [HOUR / 4, HOUR, 4 * HOUR, 8 * HOUR, 24 * HOUR, 7 * 24 * HOUR, 30 * 24 * HOUR];

/** @type {Page} */
export const grantsPage = {
  id: "grants",
  title: "Grants",
  summary: "Which device may use which service, and for how long.",
  icon: "M3 15a4 4 0 1 0 8 0 4 4 0 1 0-8 0M10 12l9-8M16 7l3 3M13 9.5l2 2",
  render: (context) => [
    listTable(context, {
      source: grants,
      columns: [
        { title: "Device", cell: (row) => code(row.address) },
        { title: "Service", cell: (row) => h("strong", {}, row.service) },
        { title: "User", cell: (row) => row.user ?? row.grantedTo ?? "–" },
        {
          title: "Granted by",
          cell: (row) => [
            twoLines(row.grantedBy, row.reason),
            row.skipsApproval && badge("without approval", "warn"),
          ],
        },
        { title: "Ends", cell: (row) => relative(row.expires) },
        {
          title: "Traffic",
          cell: (row) => h("a", { href: link("connections", { q: row.id }) }, "Connections"),
        },
        ...actions(context.helpdesk, (/** @type {Grant} */ row) => [
          button("Extend", () => extend(row)),
          button("Revoke", () => revoke(row), "danger"),
        ]),
      ],
      whenEmpty: "No grant is in force. Devices reach only what standing rules allow.",
      tools: context.helpdesk && button("New grant", () => grant(), "primary"),
    }),
  ],
};

/**
 * @param {string} [address]
 * @param {string | null} [service]
 */
export async function grant(address, service) {
  const all = await allRows(services);
  const names = all.map(({ name }) => name);
  if (names.length === 0) {
    throw new Error("The policy has no service to grant. Add one on the Policy page.");
  }
  const choice = select(
    "Service",
    "service",
    names.map((name) => [name, name]),
    service,
  );
  const warning = h("div", { role: "status" });
  function warn() {
    const approvers = all.find(
      ({ name }) => name === choice.querySelector("select")?.value,
    )?.approvers;
    const text = `Users need it from ${[approvers].flat().join(" or ")}. The audit log will say so.`;
    patch(warning, approvers && notice("warn", "This skips an approval.", text));
  }
  choice.onchange = warn;
  warn();
  return ask({
    title: "New grant",
    body: [
      input("Device's address", { name: "address", value: address, required: true }),
      choice,
      warning,
      durationField("For"),
      input("User", { name: "user" }, "If not the one who last signed in on the device"),
      input("Reason", { name: "reason" }, "Goes into the audit log and the access report."),
    ],
    confirm: "Grant",
    async action(values) {
      const body = { ...values, seconds: Number(values.seconds) };
      await request("POST", `${BASE}/grants`, { body });
      return `${values.address} may now use ${values.service}.`;
    },
  });
}

/** @param {Grant} grant */
function extend({ id, address, service, expires }) {
  return ask({
    title: `Extend ${service} for ${address}`,
    body: [h("p", {}, "It now ends ", relative(expires), "."), durationField("Add")],
    confirm: "Extend",
    async action(values) {
      // The API counts from now, which could shorten the grant. ONOS's clock says what is left.
      const { json, headers } = await request("GET", `${BASE}/grants/${id}`);
      const now = Date.parse(headers.get("Date") ?? "") || Date.now();
      const seconds = Math.round((Date.parse(json.expires) - now) / 1000) + Number(values.seconds);
      await request("PATCH", `${BASE}/grants/${id}`, { body: { seconds } });
      return `Extended by ${duration(Number(values.seconds))}.`;
    },
  });
}

/** @param {Grant} grant */
function revoke({ id, address, service }) {
  return ask({
    title: `Revoke ${service} for ${address}?`,
    body: h("p", {}, "The connections that rest on this grant are cut at once."),
    confirm: "Revoke",
    danger: true,
    async action() {
      await request("DELETE", `${BASE}/grants/${id}`);
      return `Revoked ${service} for ${address}.`;
    },
  });
}

/** @param {string} label */
function durationField(label) {
  return select(
    label,
    "seconds",
    DURATIONS.map((s) => [`${s}`, duration(s)]),
    `${HOUR}`,
  );
}
