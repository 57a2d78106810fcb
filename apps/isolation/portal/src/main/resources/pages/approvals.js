// Other users' requests that this user may decide.
import { h } from "./dom.js";
import { options } from "./services.js";
import { send } from "./store.js";
import { ago, duration } from "./time.js";
import { ask, button, empty, field, intro, pill } from "./widgets.js";

/** @import { AccessRequest, Guest, State } from "./types.js" */

/** @type {Record<string, [text: string, tone?: string]>} */
const OUTCOMES = {
  approved: ["Approved", "good"],
  declined: ["Declined", "bad"],
  withdrawn: ["Withdrawn"],
  lapsed: ["Lapsed"],
};

/** @param {State} state */
export function pending({ approvals }) {
  // Oldest first, so that a new request never appears under a pointer that is about to approve.
  return approvals.filter(({ state }) => state === "pending").reverse();
}

/** @param {State} state */
export function approvalsPage(state) {
  const open = pending(state);
  const closed = state.approvals.filter((request) => !open.includes(request));
  return [
    intro(
      "Approvals",
      "Requests from other people for the services that your groups look after, and from your guests.",
    ),
    open.length + state.guests.length === 0
      ? empty("Nothing is waiting for you", "New requests appear here by themselves.")
      : h(
          "ul.stack",
          { "data-key": "open" },
          open.map(card),
          state.guests.map((guest) => guestCard(guest, state.guestSeconds)),
        ),
    closed.length > 0 && [h("h2", {}, "Earlier"), h("ul.card.rows", {}, closed.map(row))],
  ];
}

/** @param {AccessRequest} request */
function card(request) {
  const { id, user, displayName, service } = request;
  const approve = async () => {
    await send("decide", { request: id, approve: true });
    return `${service} is on for ${displayName}.`;
  };
  return h(
    "li.card",
    { "data-key": id, "aria-label": `${user} asks for ${service}` },
    h(
      "div",
      {},
      h(
        "h2",
        {},
        h("bdi", {}, displayName),
        ` asks for ${service} for ${duration(request.seconds)}`,
      ),
      h(
        "p.muted.small",
        {},
        `${user === displayName ? "From" : `${user}, from`} ${request.address} · ${ago(request.created)}`,
      ),
    ),
    h("blockquote", { dir: "auto" }, request.reason),
    h(
      "div.actions",
      {},
      button("button.primary", "Approve", approve),
      button("button", "Decline", () => decline(request)),
    ),
  );
}

/** @param {AccessRequest} request */
function decline({ id, displayName, service }) {
  ask({
    title: `Decline ${service}?`,
    text: `${displayName} will see your name and your comment.`,
    fields: field("Comment (optional)", "textarea", { name: "comment", rows: 2, maxlength: 500 }),
    confirm: "Decline",
    tone: "danger",
    async action({ comment }) {
      await send("decide", { request: id, approve: false, comment });
      return "The request is declined.";
    },
  });
}

/** @param {AccessRequest} request */
function row(request) {
  const by = ["approved", "declined"].includes(request.state) ? `By ${request.closedBy}, ` : "";
  return h(
    "li.row",
    { "data-key": request.id },
    h(
      "div",
      {},
      h(
        "p",
        {},
        h("strong", {}, h("bdi", {}, request.displayName)),
        ` · ${request.service} for ${duration(request.seconds)}`,
      ),
      h("p.muted.small", {}, `${by}${ago(request.changed)} · “`, h("bdi", {}, request.reason), "”"),
    ),
    pill(...OUTCOMES[request.state]),
  );
}

/** @param {Guest} guest @param {number} maxSeconds */
function guestCard({ id, name, note }, maxSeconds) {
  const letIn = () =>
    ask({
      title: "Let this guest in?",
      text: "Anybody can type a name, so make sure that it is your visitor who asks.",
      fields: field("For", "select", { name: "seconds" }, options({ maxSeconds })),
      confirm: "Let in",
      action: ({ seconds }) => send("decide-guest", { guest: id, approve: true, seconds }),
    });
  return h(
    "li.card",
    { "data-key": id, "aria-label": `${name} asks to be your guest` },
    h("h2", {}, h("bdi", {}, name), " asks to be your guest"),
    note && h("blockquote", { dir: "auto" }, note),
    h(
      "div.actions",
      {},
      button("button.primary", "Approve", letIn),
      button("button", "Decline", () => send("decide-guest", { guest: id, approve: false })),
    ),
  );
}
