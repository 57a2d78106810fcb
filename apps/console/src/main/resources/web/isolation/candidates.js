// The devices with no user that wait for an operator's confirmation.

/** @import { Context } from "../lib/page.js" */
/** @import { Candidate } from "./api.js" */
import { h } from "../lib/dom.js";
import { ask, labelled } from "../lib/form.js";
import { counted } from "../lib/format.js";
import { button, code, twoLines } from "../lib/parts.js";
import { allRows, request } from "../lib/rest.js";
import { actions, listTable } from "../lib/table.js";
import { portName, withSwitchNames } from "../map/topology.js";
import { BASE, candidates } from "./api.js";

/** @type {Record<string, string>} */
const ORIGINS = { csv: "imported", dhcp: "by its DHCP request" };

/** @param {Context} context */
export function candidatesTable(context) {
  return listTable(context, {
    title: "Waiting for confirmation",
    param: "waiting",
    source: withSwitchNames(candidates),
    columns: [
      { title: "Device", cell: (row) => twoLines(row.description || row.name, code(row.mac)) },
      { title: "Type", cell: (row) => twoLines(row.type, ORIGINS[row.origin]) },
      { title: "Port", cell: (row) => (row.attachment ? portName(row.attachment) : "not seen") },
      ...actions(context.admin, (/** @type {Candidate} */ row) => [
        row.attachment && button("Confirm", () => confirm([row])),
        row.origin === "csv" && button("Dismiss", () => dismiss(row), "danger"),
      ]),
    ],
    whenEmpty: "No printer, camera or other device without a user is waiting.",
    tools: context.admin && [
      button("Import CSV", importFile),
      button("Confirm all imported", confirmImported),
    ],
  });
}

async function confirmImported() {
  return confirm(
    (await allRows(candidates)).filter((row) => row.origin === "csv" && row.attachment),
  );
}

/** @param {Candidate[]} devices */
function confirm(devices) {
  const types = [...new Set(devices.map(({ type }) => `$${type}`))].join(", ");
  const effect = `Each is pinned to its port, and gets the rules for its type: ${types}.`;
  return ask({
    title: `Confirm ${devices.length === 1 ? devices[0].name : counted(devices.length, "device")}?`,
    body: h("p", {}, devices.length > 0 ? effect : "No imported device has a known port."),
    confirm: devices.length > 0 ? "Confirm" : undefined,
    async action() {
      await request("POST", `${BASE}/devices/confirm`, {
        body: { macs: devices.map(({ mac }) => mac) },
      });
      return `Added ${counted(devices.length, "device")} to the policy.`;
    },
  });
}

/** @param {Candidate} device */
function dismiss({ name, mac }) {
  return ask({
    title: `Dismiss ${name}?`,
    body: h("p", {}, "It leaves this list, and gets no access."),
    confirm: "Dismiss",
    danger: true,
    async action() {
      await request("DELETE", `${BASE}/devices/candidates/${encodeURIComponent(mac)}`);
      return `Dismissed ${name}.`;
    },
  });
}

function importFile() {
  const chooser = h("input", { type: "file", accept: ".csv,text/csv", required: true });
  const hint =
    "CSV in UTF-8, with the columns mac and type. It may also have name, address, port and vlan.";
  return ask({
    title: "Import devices",
    body: labelled("File", chooser, hint),
    confirm: "Import",
    async action() {
      const options = { body: chooser.files?.[0], headers: { "Content-Type": "text/csv" } };
      const { json } = await request("POST", `${BASE}/devices/candidates`, options);
      return `Imported ${counted(json.count, "device")}, to be confirmed.`;
    },
  });
}
