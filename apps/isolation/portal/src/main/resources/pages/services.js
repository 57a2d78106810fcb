// One service: its state, its card, and what the user can do with it.
import { find, h } from "./dom.js";
import { needsProof, prove } from "./proof.js";
import { send, store } from "./store.js";
import { ago, choices, clock, countdown, duration, secondsLeft, secondsSince } from "./time.js";
import { ask, button, field, pill } from "./widgets.js";

/** @import { Grant, Service } from "./types.js" */

const USUAL_SECONDS = 3600;
const SOON_SECONDS = 300;

/** @param {Grant | undefined} grant @returns {grant is Grant} */
export function isOn(grant) {
  return grant !== undefined && secondsLeft(grant.expires) > 0;
}

/** @param {Service} service */
export function isOpen(service) {
  return isOn(service.grant) || isOn(service.otherGrant);
}

/** @param {Service} service */
export function isWaiting(service) {
  return service.request?.state === "pending";
}

/** @param {Grant} grant */
export function switchOff(grant, selector = "button") {
  return button(
    selector,
    "Switch off",
    async () => {
      await send("disable", { grant: grant.id });
      return `${grant.service} is off.`;
    },
    `Switch off ${grant.service}`,
  );
}

/**
 * Asks for how long and, if the service needs approval, why.
 * @param {Service} service
 */
export function askFor(service) {
  return needsProof(service) ? prove(service, () => askAfterProof(service)) : askHowLong(service);
}

/** A standing service has come on by itself. @param {Service} before */
function askAfterProof(before) {
  if (!before.standing) askHowLong(before);
}

/** @param {Service} service */
function askHowLong(service) {
  const { name, approvers } = service;
  const more = isOn(service.grant);
  const limit = `The time left can be at most ${duration(service.maxSeconds)}.`;
  const fields = [field(more ? "Add" : "For", "select", { name: "seconds" }, options(service))];
  if (approvers.length === 0) {
    return ask({
      title: `${more ? "Extend" : "Switch on"} ${name}`,
      text: limit,
      fields,
      confirm: more ? "Extend" : "Switch on",
      action: ({ seconds }) => enable(name, seconds),
    });
  }
  return ask({
    title: more ? `Request more time for ${name}` : `Request ${name}`,
    text: `This needs approval from ${approvers.join(" or ")}. ${more ? limit : "The time starts when it is given."}`,
    fields: [
      fields,
      field("Reason", "textarea", {
        name: "reason",
        rows: 3,
        maxlength: 500,
        required: true,
        autofocus: true,
      }),
    ],
    confirm: "Send request",
    async action(values) {
      await send("request", { service: name, ...values });
      return "Your request has been sent.";
    },
  });
}

/** @param {string} name @param {unknown} seconds */
async function enable(name, seconds) {
  await send("enable", { service: name, seconds });
  const grant = store.state?.services.find((service) => service.name === name)?.grant;
  return grant && `${name} is on until ${clock(grant.expires)}.`;
}

/** @param {{ maxSeconds: number, standing?: boolean }} service */
export function options({ maxSeconds, standing }) {
  const usual = standing ? maxSeconds : Math.min(USUAL_SECONDS, maxSeconds);
  return choices(maxSeconds).map((value) =>
    h("option", { value, selected: value === usual }, duration(value)),
  );
}

/** @param {Service} service */
export function card(service) {
  const { name, description, grant, otherGrant } = service;
  return h(
    isOn(grant) ? "li.card.on" : "li.card",
    { "data-key": name, "aria-label": name },
    h(
      "div",
      {},
      h("div.row", {}, h("h2", {}, name), status(service)),
      description && h("p.muted", {}, description),
    ),
    isOn(grant) &&
      h(
        secondsLeft(grant.expires) < SOON_SECONDS ? "p.muted.remaining.soon" : "p.muted.remaining",
        { "data-key": "left" },
        h("time", { role: "timer" }, countdown(grant.expires)),
        ` left, until ${clock(grant.expires)}`,
      ),
    isOn(otherGrant) &&
      h(
        "p.note",
        {},
        `Somebody else has opened it for this device until ${clock(otherGrant.expires)}.`,
      ),
    requestNote(service),
    h("div.actions", { "data-key": "actions" }, actions(service), star(service)),
  );
}

/**
 * One line, for a long list.
 * @param {Service} service
 */
export function row(service) {
  const { name, description, grant } = service;
  const verb = service.approvers.length > 0 ? "Request" : "Switch on";
  return h(
    isOn(grant) ? "li.brief.on" : "li.brief",
    { "data-key": name, "aria-label": name },
    star(service),
    h(
      "p",
      {},
      h("strong", {}, name),
      " ",
      h(
        "span.muted.small",
        {},
        isOn(grant) ? `On for ${duration(secondsLeft(grant.expires), 1)}` : description,
      ),
    ),
    isOn(grant)
      ? switchOff(grant, "button.quiet")
      : button("button.quiet", verb, () => askFor(service), `${verb} ${name}`),
  );
}

/** @param {Service} service */
function star({ name, favourite }) {
  const toggle = () => send("favourite", { service: name, favourite: !favourite });
  const element = button("button.quiet.star", favourite ? "★" : "☆", toggle, `Favourite ${name}`);
  element.dataset.key = "star";
  element.setAttribute("aria-pressed", `${favourite}`);
  return element;
}

/** @param {Service} service */
function status(service) {
  if (isOpen(service)) return pill("On", "good");
  if (isWaiting(service)) return pill("Waiting", "wait");
  if (service.approvers.length > 0) return pill("Needs approval");
  return pill(service.demand === "SECOND_FACTOR" ? "Needs a second factor" : "Off");
}

/** @param {Service} service */
function requestNote({ request, approvers, grant }) {
  if (request?.state === "pending") {
    const to = request.needsOperator
      ? `Nobody else is in ${approvers.join(" or ")}, so it was sent to the network team`
      : `Sent to ${approvers.join(" or ")}`;
    return h(
      "p.note.wait",
      {},
      `${to} ${ago(request.created)}, for ${duration(request.seconds)}. The answer will appear here.`,
    );
  }
  if (!request || secondsSince(request.changed) > 86_400) return null;
  const comment = request.comment ? `: “${request.comment}”` : ".";
  if (request.state === "declined")
    return h("p.note.bad", {}, `Declined by ${request.closedBy}${comment}`);
  if (request.state === "lapsed") return h("p.note", {}, `Your request lapsed. ${request.comment}`);
  return (
    request.state === "approved" &&
    isOn(grant) &&
    h("p.muted.small", {}, `Approved by ${request.closedBy}${comment}`)
  );
}

/** @param {Service} service */
function actions(service) {
  const { name, grant, request } = service;
  const needsApproval = service.approvers.length > 0;
  const off = isOn(grant) && switchOff(grant);
  if (request?.state === "pending") {
    return [
      button(
        "button",
        "Withdraw request",
        () => send("withdraw", { request: request.id }),
        `Withdraw request for ${name}`,
      ),
      off,
    ];
  }
  if (off) {
    const text = needsApproval ? "Request more time" : "Extend";
    return [
      button(
        "button",
        text,
        () => askFor(service),
        needsApproval ? `${text} for ${name}` : `${text} ${name}`,
      ),
      off,
    ];
  }
  if (needsApproval)
    return button("button.primary", "Request", () => askFor(service), `Request ${name}`);
  if (needsProof(service))
    return button("button.primary", "Switch on", () => askFor(service), `Switch on ${name}`);
  const id = `seconds-${name}`;
  const chosen = () => /** @type {HTMLSelectElement} */ (find(`#${CSS.escape(id)}`)).value;
  return [
    button("button.primary", "Switch on", () => enable(name, chosen()), `Switch on ${name}`),
    h("span.muted", {}, "for"),
    h("select", { id, "aria-label": `Time for ${name}` }, options(service)),
  ];
}
