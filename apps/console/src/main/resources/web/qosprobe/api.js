// qosprobe's REST API.

/** @import { List } from "../lib/rest.js" */
import { list } from "../lib/rest.js";

export const BASE = "/onos/qosprobe";

/** @typedef {{manufacturer: string, hardware: string, firmware: string}} Make */
/** @typedef {{name: string, online: boolean, port: string | null}} Endpoint */

/**
 * @typedef {object} Metric
 * @property {string} label
 * @property {string} unit
 * @property {number | null} mean
 * @property {number | null} high
 * @property {number} trials
 * @property {number} never
 */

/**
 * @typedef {object} Run
 * @property {string} id
 * @property {string} experiment
 * @property {string} source
 * @property {string} sink
 * @property {string} port
 * @property {string} channel
 * @property {string} started
 * @property {Make} make
 * @property {Record<string, unknown>} settings
 * @property {string} state
 * @property {number} progress
 * @property {string} [activity]
 * @property {string} [verdict]
 * @property {string} [reason]
 * @property {string[]} [discarded]
 * @property {{setQueue: string, dscp: string}} [queueSelection]
 * @property {Record<string, Metric>} [metrics]
 * @property {{name: string, title: string}[]} [plots]
 */

/**
 * @typedef {object} Profile
 * @property {string} device
 * @property {string} name
 * @property {string} fitness
 * @property {string} reason
 * @property {boolean} stale
 * @property {string | null} queueSelection
 * @property {number | null} tableCapacity
 * @property {string} updated
 * @property {Make} make
 * @property {Run[]} results
 */

/** @type {List<Run>} */
export const runs = list(`${BASE}/runs`, "runs", (run) => run.id);

/** @type {List<Profile>} */
export const profiles = list(`${BASE}/profiles`, "profiles", (profile) => profile.device);

/** @type {List<Endpoint>} */
export const endpoints = list(`${BASE}/endpoints`, "endpoints", (endpoint) => endpoint.name);
