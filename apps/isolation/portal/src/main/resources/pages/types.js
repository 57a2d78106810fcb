// What the portal's /api/state holds. Times are ISO 8601. Only the type checker reads this file.

/**
 * @typedef {{ id: string, service: string, expires: string }} Grant
 *
 * @typedef {object} AccessRequest
 * @property {string} id
 * @property {string} user
 * @property {string} displayName
 * @property {string} address
 * @property {string} service
 * @property {number} seconds
 * @property {string} reason
 * @property {"pending" | "approved" | "declined" | "withdrawn" | "lapsed"} state
 * @property {string} created
 * @property {string} changed
 * @property {boolean} [needsOperator]
 * @property {string} [closedBy]
 * @property {string} [comment]
 *
 * @typedef {"ANY_SESSION" | "CREDENTIALS" | "SECOND_FACTOR"} Demand
 *
 * @typedef {object} Guest
 * @property {string} id
 * @property {string} name
 * @property {string} note
 * @property {"unused" | "waiting" | "declined" | "active"} state
 * @property {string} [sponsor]
 * @property {string} until
 *
 * @typedef {{ deviceUser: boolean, sso: string | null, vouchers: boolean, sponsors: boolean }} Options
 *
 * @typedef {object} Service
 * @property {string} name
 * @property {string} description
 * @property {number} maxSeconds
 * @property {string[]} approvers none if this user needs no approval
 * @property {boolean} standing
 * @property {string[]} bundles
 * @property {boolean} favourite
 * @property {Demand} demand what the user must show before switching it on
 * @property {Grant} [grant] the user's own, on this device
 * @property {Grant} [otherGrant] an operator's or another user's
 * @property {AccessRequest} [request] the latest from this device
 *
 * @typedef {{ service: string, target: string, sourcePort: number | null, started: string }} Connection
 *
 * @typedef {object} Device
 * @property {string} id
 * @property {boolean} current
 * @property {string | null} browser
 * @property {string | null} signedIn
 * @property {string} mac
 * @property {string[]} addresses
 * @property {Grant[]} grants
 * @property {Connection[]} connections
 * @property {number} connectionCount
 *
 * @typedef {{ target: string, last: string, services: string[] }} Attempt
 *
 * @typedef {object} User
 * @property {string} name
 * @property {string} displayName
 * @property {string[]} groups
 * @property {boolean} local
 * @property {boolean} approver
 * @property {boolean} mustChangePassword
 * @property {("eap" | "mac" | "accounting" | "sso" | "guest")[]} logins who vouches for them here
 * @property {boolean} hasPassword
 * @property {boolean} hasSecondFactor
 * @property {Guest | null} pass
 *
 * @typedef {object} State
 * @property {string} now
 * @property {string} csrf
 * @property {User} user
 * @property {Service[]} services
 * @property {Device[]} devices
 * @property {Attempt[]} blocked
 * @property {AccessRequest[]} approvals
 * @property {Guest[]} guests who wait for this user as their sponsor
 * @property {number} guestSeconds
 */

export {};
