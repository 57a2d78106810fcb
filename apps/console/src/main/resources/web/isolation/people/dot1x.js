// The devices that a RADIUS server has accepted.

/** @import { Context } from "../../lib/page.js" */
/** @import { List } from "../../lib/rest.js" */
import { h } from "../../lib/dom.js";
import { ask } from "../../lib/form.js";
import { relative } from "../../lib/format.js";
import { button, code, twoLines } from "../../lib/parts.js";
import { get, list, request } from "../../lib/rest.js";
import { actions, listTable } from "../../lib/table.js";
import { portName, withSwitchNames } from "../../map/topology.js";

/**
 * @typedef {{id: string, user: string, method: string, groups: string[], mac: string,
 *   port: string | null, accessPoint: string | null, since: string}} Session
 */

const API = "/onos/isolation/dot1x";

/** @type {Record<string, string>} */
const METHODS = { eap: "802.1X", mac: "MAC address", accounting: "Access point" };

/** @type {List<Session>} */
const sessions = withSwitchNames(list(`${API}/sessions`, "sessions", ({ id }) => id));

/**
 * Isolation runs without 802.1X too, and then there are none.
 * @returns {Promise<string[]>}
 */
export async function dot1xWarnings() {
  return (await get(`${API}/status`).catch(() => ({ warnings: [] }))).warnings;
}

/** @param {Context} context */
export function dot1xView(context) {
  return listTable(context, {
    source: sessions,
    columns: [
      { title: "User", cell: (row) => twoLines(h("strong", {}, row.user), METHODS[row.method]) },
      {
        title: "Device",
        cell: (row) => twoLines(code(row.mac), row.port ? portName(row.port) : row.accessPoint),
      },
      { title: "Groups from RADIUS", kind: "wide", cell: (row) => row.groups.join(", ") || "–" },
      { title: "Since", cell: (row) => relative(row.since) },
      ...actions(context.helpdesk, (/** @type {Session} */ row) => [
        row.port && button("Check again", () => reauthenticate(row)),
        button("Disconnect", () => disconnect(row), "danger"),
      ]),
    ],
    whenEmpty: "No device is signed in by 802.1X.",
  });
}

/** @param {Session} session */
function reauthenticate({ id, user }) {
  return ask({
    title: `Check ${user} again?`,
    body: h("p", {}, "The device keeps its access unless the RADIUS server refuses it."),
    confirm: "Check again",
    async action() {
      await request("POST", `${API}/sessions/${id}/reauthenticate`);
      return `The device of ${user} is signing in again.`;
    },
  });
}

/** @param {Session} session */
function disconnect({ id, user }) {
  return ask({
    title: `Disconnect ${user}?`,
    body: h(
      "p",
      {},
      "The device's grants end. It can sign in again; quarantine it to keep it out.",
    ),
    confirm: "Disconnect",
    danger: true,
    async action() {
      await request("DELETE", `${API}/sessions/${id}`);
      return `${user} is disconnected.`;
    },
  });
}
