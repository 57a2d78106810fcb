/** @import { Page } from "../lib/page.js" */
/** @import { List } from "../lib/rest.js" */
/** @import { Binding, Quarantine } from "./api.js" */
import { h } from "../lib/dom.js";
import { ask, input } from "../lib/form.js";
import { relative } from "../lib/format.js";
import { badge, button, code, codeLines, notice, twoLines } from "../lib/parts.js";
import { allRows, request } from "../lib/rest.js";
import { actions, listTable } from "../lib/table.js";
import { portName, withSwitchNames } from "../map/topology.js";
import { BASE, bindings, quarantines } from "./api.js";
import { candidatesTable } from "./candidates.js";
import { grant } from "./grants.js";

/** @typedef {Binding & {quarantined: boolean}} Device */

/** @type {Record<string, string>} */
const ORIGINS = { "first-use": "first use", dhcp: "DHCP" };

/** @type {List<Device>} */
const devices = withSwitchNames({
  name: "devices",
  key: bindings.key,
  async page(query) {
    const [{ rows, more }, held] = await Promise.all([bindings.page(query), allRows(quarantines)]);
    const macs = new Set(held.map(({ mac }) => mac));
    return { rows: rows.map((row) => ({ ...row, quarantined: macs.has(row.mac) })), more };
  },
});

/** @type {Page} */
export const devicesPage = {
  id: "devices",
  title: "Devices",
  summary: "Each device is bound to its port, MAC address and IP addresses.",
  icon: "M5 5h14v11H5zM2 19h20",
  render: (context) => [
    listTable(context, {
      source: devices,
      columns: [
        {
          title: "Addresses",
          cell: (row) => [
            codeLines(row.addresses),
            roleBadges(row),
            row.quarantined && badge("quarantined", "bad"),
          ],
        },
        { title: "MAC", cell: (row) => twoLines(code(row.mac), row.user) },
        {
          title: "Port",
          cell: (row) => twoLines(portName(row.attachment), row.vlan && `VLAN ${row.vlan}`),
        },
        { title: "Bound", cell: (row) => twoLines(relative(row.since), origins(row)) },
        ...actions(context.helpdesk, deviceButtons),
      ],
      whenEmpty: "No device has sent anything yet.",
    }),
    candidatesTable(context),
    listTable(context, {
      title: "In quarantine",
      param: "held",
      source: quarantines,
      columns: [
        { title: "Device", cell: (row) => twoLines(code(row.address), code(row.mac)) },
        { title: "User", cell: (row) => row.user ?? "–" },
        { title: "Reason", kind: "wide", cell: (row) => row.reason || "–" },
        { title: "By", cell: (row) => row.by },
        { title: "Since", cell: (row) => relative(row.since) },
        ...actions(context.helpdesk, (/** @type {Quarantine} */ row) =>
          button("Release", () => release(row.mac, row.address)),
        ),
      ],
      whenEmpty: "No device is in quarantine.",
    }),
  ],
};

/** @param {Device} device */
function origins({ learntFrom }) {
  const names = [...new Set(Object.values(learntFrom))].map((name) => ORIGINS[name] ?? name);
  return names.length > 0 && `by ${names.join(", ")}`;
}

/** @param {Device} device */
function deviceButtons(device) {
  const {
    id,
    mac,
    addresses: [address],
    quarantined,
  } = device;
  const free = address && [
    button("Grant", () => grant(address)),
    button("Quarantine", () => quarantine(device, address), "danger"),
  ];
  return [
    quarantined ? button("Release", () => release(mac, address ?? mac)) : free,
    button("Unbind", () => unbind(id, address ?? mac), "danger"),
  ];
}

/** @param {Device} device */
function roleBadges({ router, services }) {
  return [
    router && badge(`router ${router}`),
    services.length > 0 && badge(`serves ${services.join(", ")}`),
  ];
}

/**
 * @param {Device} device
 * @param {string} address
 */
function quarantine({ router, services }, address) {
  const lost = [...services, ...(router ? [`all that lies behind the router ${router}`] : [])];
  return ask({
    title: `Quarantine ${address}?`,
    body: [
      lost.length > 0 &&
        notice("warn", "Others depend on it.", `Everybody loses ${lost.join(", ")}.`),
      h(
        "p",
        {},
        "Its connections are cut, and it reaches nothing but DHCP and a notice in the portal until it is released.",
      ),
      input("Reason", { name: "reason" }, "Goes into the audit log."),
    ],
    confirm: "Quarantine",
    danger: true,
    async action({ reason }) {
      const body = { address, reason: reason || undefined };
      await request("POST", `${BASE}/quarantines`, { body });
      return `${address} is in quarantine.`;
    },
  });
}

/**
 * @param {string} mac
 * @param {string} name
 */
function release(mac, name) {
  return ask({
    title: `Release ${name}?`,
    body: h("p", {}, "The policy applies to it again, like to any other device."),
    confirm: "Release",
    async action() {
      await request("DELETE", `${BASE}/quarantines/${encodeURIComponent(mac)}`);
      return `Released ${name}.`;
    },
  });
}

/**
 * @param {string} id
 * @param {string} name
 */
function unbind(id, name) {
  return ask({
    title: `Unbind ${name}?`,
    body: h("p", {}, "Its grants end, and its addresses go to the next device that uses them."),
    confirm: "Unbind",
    danger: true,
    async action() {
      await request("DELETE", `${BASE}/bindings/${id}`);
      return `Unbound ${name}.`;
    },
  });
}
