// sizing's REST API. Its OpenAPI document describes the fields.

/** @import { List } from "../lib/rest.js" */
import { list } from "../lib/rest.js";

/**
 * @typedef {{instances: number, cpuPercent: number}} Allocation
 * @typedef {{name: string, state: string, limitMillis: number, automatic: boolean, note: string,
 *   measured: {rate: number, size: number, flows: number, p95Millis: number} | null,
 *   allocation: Allocation[] | null, functions: {profile: string}[]}} Chain
 * @typedef {{name: string, samples: number, configurations: number, chosen: string | null,
 *   models: {rmse: number}[]}} Profile
 * @typedef {{profile: string, state: string, done: number, total: number, error: string}} Run
 * @typedef {{name: string, test: boolean, cpuPercent: number | null, usedPercent: number,
 *   error: string, placement: string}} Instance
 */

export const API = "/onos/sizing";

/** @type {List<Chain>} */
export const chains = list(`${API}/chains`, "chains", ({ name }) => name);
/** @type {List<Profile>} */
export const profiles = list(`${API}/profiles`, "profiles", ({ name }) => name);
/** @type {List<Run>} */
export const runs = list(`${API}/runs`, "runs", ({ profile }) => profile);
/** @type {List<Instance>} */
export const instances = list(`${API}/instances`, "instances", ({ name }) => name);
