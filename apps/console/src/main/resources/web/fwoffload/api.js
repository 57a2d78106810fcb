// fwoffload's REST API.

/** @import { List } from "../lib/rest.js" */
import { liveChart } from "../lib/chart.js";
import { get, list } from "../lib/rest.js";

export const BASE = "/onos/fwoffload";

/** @typedef {{firewallBytes: number, bypassedBytes: number}} Bytes */
/** @typedef {Bytes & {slotMillis: number, slots: (Bytes & {start: string})[]}} Traffic */
/** @typedef {{switch: string, rules: number, budget: number}} TableUse */

/**
 * @typedef {object} Status
 * @property {number} connections
 * @property {number} offloads
 * @property {string[]} warnings
 * @property {Traffic} traffic
 * @property {{policy: string}} settings
 */

/**
 * @typedef {object} Firewall
 * @property {string} name
 * @property {string} inside
 * @property {string} outside
 * @property {"alive" | "silent" | "unplugged"} state
 * @property {boolean} drained
 * @property {number} load
 * @property {number} connections
 */

/**
 * @typedef {object} Connection
 * @property {string} id
 * @property {string} protocol
 * @property {string} source
 * @property {number} sourcePort
 * @property {string} destination
 * @property {number} destinationPort
 * @property {string | null} service
 * @property {string} firewall
 * @property {"inspected" | "offloaded" | "ended"} state
 * @property {string | null} ended
 * @property {string | null} endCause
 * @property {string | null} lastReturn
 * @property {boolean} vetoed
 * @property {number} firewallBytes
 * @property {number} bypassedBytes
 * @property {number} bytesPerSecond
 */

/**
 * The shares are there once it is trained.
 * @typedef {object} Model
 * @property {string} classifier
 * @property {boolean} trained
 * @property {number} learnt
 * @property {number} trainings
 * @property {number} adopted
 * @property {number} [judged]
 * @property {number} [precision]
 * @property {number} [recall]
 * @property {number} [byteRecall]
 * @property {number} [flaggedShare]
 * @property {string} [failure]
 */

/** @type {List<Firewall>} */
export const firewalls = list(`${BASE}/firewalls`, "firewalls", (one) => one.name);

/** @type {List<TableUse>} */
export const tables = list(`${BASE}/tables`, "tables", (one) => one.switch);

/** @type {List<Connection>} */
export const connections = list(`${BASE}/connections`, "connections", (one) => one.id);

/** @type {List<Connection>} */
export const records = list(`${BASE}/records`, "records", (one) => one.id);

/** @returns {Promise<Status>} */
export function loadStatus() {
  return get(`${BASE}/status`);
}

/** @returns {Promise<Model>} */
export function loadModel() {
  return get(`${BASE}/model`);
}

export function loadChart() {
  return liveChart(`${BASE}/charts/traffic`, { utcOffset: -new Date().getTimezoneOffset() });
}
