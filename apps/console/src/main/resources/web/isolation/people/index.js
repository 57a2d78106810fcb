/** @import { Context, Page } from "../../lib/page.js" */
/** @import { Tone } from "../../lib/parts.js" */
/** @import { AccessRequest, Session } from "./api.js" */
import { h } from "../../lib/dom.js";
import { ask, input } from "../../lib/form.js";
import { duration, relative } from "../../lib/format.js";
import { link } from "../../lib/page.js";
import { badge, button, code, twoLines } from "../../lib/parts.js";
import { request } from "../../lib/rest.js";
import { actions, listTable } from "../../lib/table.js";
import { tabbed } from "../../lib/tabs.js";
import { accountsView } from "./accounts.js";
import { PORTAL, requests, sessions } from "./api.js";
import { dot1xView } from "./dot1x.js";
import { guestsView } from "./guests.js";

/** @type {Record<string, Tone>} */
const TONES = { pending: "warn", approved: "good", declined: "bad" };

const MAX_WARNINGS = 3;

const VIEWS = [
  { id: "accounts", title: "Accounts", render: accountsView },
  { id: "sessions", title: "Sessions", render: sessionsView },
  { id: "dot1x", title: "802.1X", render: dot1xView },
  { id: "requests", title: "Requests", render: requestsView },
  { id: "guests", title: "Guests", render: guestsView },
];

/** @type {Page} */
export const peoplePage = {
  id: "people",
  title: "People",
  summary: "The portal's local accounts, who is signed in, who waits for approval, and guests.",
  icon: "M8 8a4 4 0 1 0 8 0 4 4 0 1 0-8 0M4 21c0-4 4-6 8-6s8 2 8 6",
  render: (context) => tabbed(context, "Parts of People", VIEWS),
};

/** As warnings. Isolation runs without its portal too, and then there are none. */
export async function waitingForOperator() {
  const query = { state: "pending", needsOperator: "true", limit: MAX_WARNINGS };
  const { rows } = await requests.page(query).catch(() => ({ rows: [] }));
  return rows.map(
    ({ user, service }) =>
      `${user} asks for ${service}, and nobody else can approve it. Decide it under People.`,
  );
}

/** @param {Context} context */
function sessionsView(context) {
  return listTable(context, {
    source: sessions,
    columns: [
      { title: "User", cell: (row) => h("strong", {}, row.user) },
      {
        title: "Device",
        cell: (row) => h("a", { href: link("devices", { q: row.binding }) }, row.browser),
      },
      { title: "Signed in", cell: (row) => relative(row.created) },
      { title: "Last seen", cell: (row) => relative(row.lastSeen) },
      ...actions(context.helpdesk, (/** @type {Session} */ row) =>
        button("Sign out", () => signOut(row.user), "danger"),
      ),
    ],
    whenEmpty: "Nobody is signed in.",
  });
}

/** @param {Context} context */
function requestsView(context) {
  return listTable(context, {
    source: requests,
    columns: [
      { title: "User", cell: (row) => twoLines(row.user, code(row.address)) },
      { title: "Service", cell: (row) => twoLines(row.service, duration(row.seconds)) },
      { title: "Reason", kind: "wide", cell: (row) => row.reason },
      { title: "State", cell: stateCell },
      { title: "Since", cell: (row) => relative(row.changed) },
      ...actions(
        context.approver,
        (/** @type {AccessRequest} */ row) =>
          row.state === "pending" && [
            button("Approve", () => decide(row, "Approve")),
            button("Decline", () => decide(row, "Decline"), "danger"),
          ],
      ),
    ],
    filters: [
      {
        name: "state",
        label: "State",
        choices: [
          ["", "All requests"],
          ["pending", "Pending"],
        ],
      },
    ],
    whenEmpty: "Nobody has asked for approval in the last week.",
  });
}

/** @param {AccessRequest} request */
function stateCell({ state, closedBy, needsOperator }) {
  const detail = closedBy ? `by ${closedBy}` : needsOperator && "only an operator can decide";
  return twoLines(badge(state, TONES[state]), detail);
}

/** @param {string} user */
function signOut(user) {
  return ask({
    title: `Sign ${user} out?`,
    body: h("p", {}, "Their sessions, grants and open requests end on all their devices."),
    confirm: "Sign out",
    danger: true,
    async action() {
      await request("POST", `${PORTAL}/users/${encodeURIComponent(user)}/sign-out`);
      return `${user} is signed out.`;
    },
  });
}

/**
 * @param {AccessRequest} request
 * @param {"Approve" | "Decline"} verb
 */
function decide({ id, user, service }, verb) {
  return ask({
    title: `${verb} ${service} for ${user}?`,
    body: input("Comment", { name: "comment" }, "The requester sees it, with your name."),
    confirm: verb,
    danger: verb === "Decline",
    async action(body) {
      await request("POST", `${PORTAL}/requests/${id}/${verb.toLowerCase()}`, { body });
      return `${verb}d ${service} for ${user}.`;
    },
  });
}
