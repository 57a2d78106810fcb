// The page of the services that the user may switch on for this device.
import { h } from "./dom.js";
import { needsProof } from "./proof.js";
import { card, isOpen, isWaiting, options, row } from "./services.js";
import { send, store } from "./store.js";
import { clock, secondsSince } from "./time.js";
import { ask, button, empty, field, intro } from "./widgets.js";

/** @import { Service, State } from "./types.js" */

const SEARCH_FROM = 7;
/** With more, only the services that matter now get a card. */
const MAX_CARDS = 8;
const MAX_SHOWN = 60;

let search = "";

/** @param {State} state */
export function servicesPage({ services, devices, user: { pass } }) {
  if (pass?.state === "waiting")
    return [
      intro(
        "Waiting for your sponsor",
        `${pass.sponsor} can let you in under Approvals, in this portal. The answer will appear here.`,
      ),
    ];
  if (pass?.state === "declined")
    return [intro("Request declined", `${pass.sponsor} has declined it. Sign out to ask again.`)];
  const address = devices.find((device) => device.current)?.addresses[0];
  const box = services.length >= SEARCH_FROM && searchBox();
  const words = box ? search.toLowerCase().split(/\s+/).filter(Boolean) : [];
  const found = services.filter(({ name, description, bundles }) =>
    words.every((word) => `${name} ${description} ${bundles}`.toLowerCase().includes(word)),
  );
  const cards = found
    .filter((service) => found.length <= MAX_CARDS || isProminent(service))
    .sort((a, b) => Number(b.favourite) - Number(a.favourite));
  const others = found.filter((service) => !cards.includes(service));
  const rows = others.filter((service, index) => index < MAX_SHOWN || service.grant);
  return [
    intro(
      "Services",
      `Switch on what you need. It opens for this device${address ? ` (${address})` : ""} only.`,
      box,
    ),
    pass && h("p.note", { "data-key": "pass" }, `You are a guest here until ${clock(pass.until)}.`),
    words.length === 0 && bundleButtons(services),
    cards.length > 0 && h("ul.grid", { "data-key": "cards" }, cards.map(card)),
    rows.length > 0 && h("ul.card.rows", { "data-key": "rows" }, rows.map(row)),
    rows.length < others.length &&
      h("p.muted", {}, `There are ${others.length - rows.length} more. Search to find them.`),
    services.length === 0 &&
      empty(
        "No services for you yet",
        "None is open to your groups. The network team can change that.",
      ),
    services.length > 0 && found.length === 0 && empty("Nothing matches", "Try another word."),
  ];
}

function searchBox() {
  return h("input", {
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
}

/** @param {Service} service */
function isProminent(service) {
  const { favourite, standing, request } = service;
  const answered = request !== undefined && secondsSince(request.changed) < 86_400;
  return favourite || (isOpen(service) && !standing) || isWaiting(service) || answered;
}

/** @param {Service[]} services */
function bundleButtons(services) {
  const off = services.filter(
    (service) => !service.grant && service.approvers.length === 0 && !needsProof(service),
  );
  const names = [...new Set(off.flatMap(({ bundles }) => bundles))].sort();
  const buttons = names.map((name) => {
    const members = off.filter(({ bundles }) => bundles.includes(name));
    const text = `${name} (${members.length})`;
    return button("button", text, () => askForBundle(name, members), `Switch on ${text}`);
  });
  return (
    buttons.length > 0 &&
    h("div.actions", { "data-key": "bundles" }, h("span.muted", {}, "Bundles"), buttons)
  );
}

/** @param {string} bundle @param {Service[]} members */
function askForBundle(bundle, members) {
  const maxSeconds = Math.max(...members.map((service) => service.maxSeconds));
  ask({
    title: `Switch on ${bundle}`,
    text: `This opens ${members.map(({ name }) => name).join(", ")}, each for at most its own limit.`,
    fields: field("For", "select", { name: "seconds" }, options({ maxSeconds })),
    confirm: "Switch on",
    async action({ seconds }) {
      await send("enable-bundle", { bundle, seconds });
      return `${bundle} is on.`;
    },
  });
}
