// The services that the user may switch on for this device.
import { find, h } from "./dom.js";
import { send, store } from "./store.js";
import { ago, choices, clock, countdown, duration, secondsLeft, secondsSince } from "./time.js";
import { ask, button, empty, field, intro, pill } from "./widgets.js";

/** @import { Grant, Service, State } from "./types.js" */

const SEARCH_FROM = 7;
const MAX_SHOWN = 60;
const USUAL_SECONDS = 3600;
const SOON_SECONDS = 300;

let search = "";

/** @param {State} state */
export function servicesPage({ services, devices }) {
  const address = devices.find((device) => device.current)?.addresses[0];
  const box =
    services.length >= SEARCH_FROM &&
    h("input", {
      type: "search",
      placeholder: "Find a service",
      "aria-label": "Find a service",
      value: search,
      /** @param {{ target: HTMLInputElement }} event */
      oninput({ target }) {
        search = target.value;
        store.onchange();
      },
    });
  const query = box ? search.trim().toLowerCase() : "";
  const found = services.filter(({ name, description }) =>
    `${name} ${description}`.toLowerCase().includes(query),
  );
  const shown = found.filter((service, index) => index < MAX_SHOWN || service.grant);
  return [
    intro(
      "Services",
      `Switch on what you need. It opens for this device${address ? ` (${address})` : ""} only.`,
      box,
    ),
    found.length > 0 && h("ul.grid", {}, shown.map(card)),
    shown.length < found.length &&
      h("p.muted", {}, `There are ${found.length - shown.length} more. Search to find them.`),
    services.length === 0 &&
      empty(
        "No services for you yet",
        "None is open to your groups. The network team can change that.",
      ),
    services.length > 0 && found.length === 0 && empty("Nothing matches", "Try another word."),
  ];
}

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
  const { name, approvers } = service;
  const more = isOn(service.grant);
  const limit = `The time left can be at most ${duration(service.maxSeconds)}.`;
  const fields = [field(more ? "Add" : "For", "select", { name: "seconds" }, options(service))];
  if (!approvers) {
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
    text: `This needs approval from ${approvers}. ${more ? limit : "The time starts when it is given."}`,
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

/** @param {Service} service */
function options({ maxSeconds }) {
  const usual = Math.min(USUAL_SECONDS, maxSeconds);
  return choices(maxSeconds).map((value) =>
    h("option", { value, selected: value === usual }, duration(value)),
  );
}

/** @param {Service} service */
function card(service) {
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
    h("div.actions", { "data-key": "actions" }, actions(service)),
  );
}

/** @param {Service} service */
function status(service) {
  if (isOpen(service)) return pill("On", "good");
  if (isWaiting(service)) return pill("Waiting", "wait");
  return pill(service.approvers ? "Needs approval" : "Off");
}

/** @param {Service} service */
function requestNote({ request, approvers, grant }) {
  if (request?.state === "pending") {
    return h(
      "p.note.wait",
      {},
      `Sent to ${approvers} ${ago(request.created)}, for ${duration(request.seconds)}. The answer will appear here.`,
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
  const { name, grant, approvers, request } = service;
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
    const text = approvers ? "Request more time" : "Extend";
    return [
      button(
        "button",
        text,
        () => askFor(service),
        approvers ? `${text} for ${name}` : `${text} ${name}`,
      ),
      off,
    ];
  }
  if (approvers)
    return button("button.primary", "Request", () => askFor(service), `Request ${name}`);
  const id = `seconds-${name}`;
  const chosen = () => /** @type {HTMLSelectElement} */ (find(`#${CSS.escape(id)}`)).value;
  return [
    button("button.primary", "Switch on", () => enable(name, chosen()), `Switch on ${name}`),
    h("span.muted", {}, "for"),
    h("select", { id, "aria-label": `Time for ${name}` }, options(service)),
  ];
}
