// The portal's REST API for operators.

/** @import { List } from "../../lib/rest.js" */
import { list } from "../../lib/rest.js";

/**
 * @typedef {{name: string, displayName: string, groups: string[], disabled: boolean,
 *   mustChangePassword: boolean}} Account
 * @typedef {Account & {password?: string}} IssuedAccount
 * @typedef {{ignoredColumns: string[], accounts: (IssuedAccount & {change: string})[]}} Import
 * @typedef {{user: string, binding: string, browser: string, created: string,
 *   lastSeen: string}} Session
 * @typedef {{id: string, user: string, address: string, service: string, seconds: number,
 *   reason: string, state: string, changed: string, closedBy?: string,
 *   needsOperator?: boolean}} AccessRequest
 */

export const PORTAL = "/onos/isolation/portal";

/** @type {List<Account>} */
export const accounts = list(`${PORTAL}/accounts`, "accounts", ({ name }) => name);
/** @type {List<Session>} */
export const sessions = list(`${PORTAL}/sessions`, "sessions", ({ user, binding, created }) =>
  [user, binding, created].join(),
);
/** @type {List<AccessRequest>} */
export const requests = list(`${PORTAL}/requests`, "requests", ({ id }) => id);
