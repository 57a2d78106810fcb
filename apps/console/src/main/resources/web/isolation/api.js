// Isolation's REST API. Its OpenAPI document describes the fields.

/** @import { List } from "../lib/rest.js" */
import { get, list, request } from "../lib/rest.js";

/**
 * @typedef {{protocol: string, source: string, destination: string, port: number | null}} Tuple
 * @typedef {{switch: string, in: number, out: number}} Hop
 * @typedef {Tuple & {sourcePort: number | null, service: string | null, basis: string,
 *   decidedBy: string | null, until: string | null, path: Hop[],
 *   otherPaths: Hop[][], pathReason: string | null, firewall: string | null}} Decision
 * @typedef {{port: string, peer: string, state: string, speedKbps: number, speedSet: boolean,
 *   kbps: number | null, forecastKbps: number | null, model: string | null}} Link
 * @typedef {Decision & {user: string | null, started: string, lastActive: string, packets: number}} Connection
 * @typedef {{switch: string, priority: number, hardTimeout: number, match: string[],
 *   actions: string[]}} FlowRule
 * @typedef {Decision & {verdict: string, reason: string, obstacle: string | null,
 *   rules: FlowRule[], warnings: string[]}} Trace
 * @typedef {Tuple & {kind: string, answered: boolean, count: number, first: string,
 *   last: string}} Observation
 * @typedef {{id: string, address: string, service: string, user: string | null,
 *   grantedTo?: string, reason?: string, skipsApproval?: boolean,
 *   grantedBy: string, created: string, expires: string}} Grant
 * @typedef {{id: string, attachment: string, vlan: number | null, mac: string,
 *   addresses: string[], learntFrom: Record<string, string>, since: string,
 *   user: string | null, router: string | null, services: string[]}} Binding
 * @typedef {{mac: string, name: string, description: string, type: string, origin: string,
 *   addresses: string[], attachment: string | null}} Candidate
 * @typedef {{number: number, time: string, author: string, from: string, etag: string,
 *   summary: string}} Revision
 * @typedef {{mac: string, address: string, user?: string, reason: string, by: string,
 *   since: string}} Quarantine
 * @typedef {{time: string, stream: string, type: string, actor: string, from: string,
 *   message: string, count: number, details?: Record<string, string>}} AuditEvent
 * @typedef {{name: string, description?: string, addresses: string[], protocols: string[],
 *   ports?: (number | string)[], attachment?: string, router?: string, groups?: string[],
 *   standingGroups?: string[], approvers?: string | string[],
 *   maxSeconds: number, hostnames?: string[], senders?: string[],
 *   helper?: string}} Service
 * @typedef {{name: string, description?: string, from: string[], service?: string,
 *   services?: string[]}} Rule
 * @typedef {{name: string, type: string, from: string[], to?: string[]}} EthernetRule
 * @typedef {{switches?: string[], ports?: string[], groups?: string[]}} Enforcement
 * @typedef {{services: Service[], rules: Rule[], routers: {name: string, addresses: string[]}[],
 *   auditMode: string[], enforced?: Enforcement, ethernetRules?: EthernetRule[]}} Policy
 * @typedef {{policy: Policy, etag: string}} Version
 * @typedef {{cutCount: number, endedGrantCount: number, cut: Connection[], endedGrants: Grant[],
 *   shortenedGrantCount: number, shortenedGrants: Grant[], lapsedRequestCount: number,
 *   lapsedRequests: {user: string, service: string}[], warnings: string[]}} PolicyChange
 * @typedef {{switch: string, connected: boolean, pipeline: string, rules: number,
 *   capacity: number | null}} Table
 * @typedef {{bindings: number, grants: number, connections: number, denials: number,
 *   refusals: number, malformedFrames: number, shedPackets: number, missedCopies: number,
 *   tables: Table[], warnings: string[]}} Status
 */

export const BASE = "/onos/isolation";

/** @param {Decision} c */
export function tupleOf({ protocol, source, sourcePort, destination, port }) {
  return { protocol, source, sourcePort, destination, port };
}

/** @type {List<Connection>} */
export const connections = list(`${BASE}/connections`, "connections", (connection) =>
  JSON.stringify(tupleOf(connection)),
);
/** @type {List<Link>} */
export const links = list(`${BASE}/routing/links`, "links", ({ port }) => port);
/** @type {List<Grant>} */
export const grants = list(`${BASE}/grants`, "grants", (grant) => grant.id);
/** @type {List<Binding>} */
export const bindings = list(`${BASE}/bindings`, "bindings", (binding) => binding.id);
/** @type {List<Quarantine>} */
export const quarantines = list(`${BASE}/quarantines`, "quarantines", ({ mac }) => mac);
/** @type {List<Service>} */
export const services = list(`${BASE}/services`, "services", ({ name }) => name);
/** @type {List<Rule>} */
export const rules = list(`${BASE}/rules`, "rules", ({ name }) => name);
/** @type {List<AuditEvent>} */
export const events = list(`${BASE}/audit`, "events", (event) => JSON.stringify(event));
/** @type {List<Observation>} */
export const observations = list(`${BASE}/observations`, "observations", (seen) =>
  [seen.kind, seen.protocol, seen.source, seen.destination, seen.port].join(),
);
/** @type {List<Revision>} */
export const revisions = list(`${BASE}/policy/revisions`, "revisions", ({ number }) => `${number}`);
/** @type {List<Candidate>} */
export const candidates = list(`${BASE}/devices/candidates`, "candidates", ({ mac }) => mac);

/** @returns {Promise<Status>} */
export function loadStatus() {
  return get(`${BASE}/status`);
}

/** @returns {Promise<Version>} */
export async function loadPolicy() {
  const { json, headers } = await request("GET", `${BASE}/policy`);
  // A proxy that compresses marks the tag as weak.
  return { policy: json, etag: headers.get("ETag")?.replace(/^W\//, "") ?? "" };
}

/**
 * @param {string} text
 * @param {string} etag Of the policy that the text was made from.
 * @param {boolean} dryRun
 * @returns {Promise<PolicyChange>}
 */
export async function putPolicy(text, etag, dryRun) {
  const options = { body: text, headers: { "If-Match": etag }, query: { dryRun: `${dryRun}` } };
  return (await request("PUT", `${BASE}/policy`, options)).json;
}
