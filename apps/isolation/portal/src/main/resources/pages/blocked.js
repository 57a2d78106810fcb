// What this device tried to reach and could not, with the way to open it.
import { h } from "./dom.js";
import { askFor, isOpen, isWaiting } from "./services.js";
import { ago } from "./time.js";
import { button, empty, intro, pill } from "./widgets.js";

/** @import { Attempt, Service, State } from "./types.js" */

/**
 * How many services the user was stopped from reaching and could open.
 * @param {State} state
 */
export function fixable({ blocked, services }) {
  const attempted = new Set(blocked.flatMap((attempt) => attempt.services));
  return services.filter(
    (service) => attempted.has(service.name) && !isOpen(service) && !isWaiting(service),
  ).length;
}

/** @param {State} state */
export function blockedPage({ blocked, services }) {
  return [
    intro("Blocked", "What this device recently tried to reach while it was closed."),
    blocked.length === 0
      ? empty(
          "Nothing was blocked",
          "If a program cannot connect, look here for the service that it needs.",
        )
      : h(
          "ul.card.rows",
          {},
          blocked.map((attempt) =>
            row(
              attempt,
              services.filter(({ name }) => attempt.services.includes(name)),
            ),
          ),
        ),
  ];
}

/** @param {Attempt} attempt @param {Service[]} services */
function row({ target, last }, services) {
  const names = services.map(({ name }) => name).join(" or ");
  return h(
    "li.row",
    { "data-key": target, "aria-label": target },
    h(
      "div",
      {},
      h("strong", {}, names || target),
      h("p.muted.small", {}, `${names ? target : "Not a service that you may use"} · ${ago(last)}`),
    ),
    h(
      "div.actions",
      {},
      services.map((service) => remedy(service, services.length > 1)),
    ),
  );
}

/** @param {Service} service @param {boolean} named */
function remedy(service, named) {
  const suffix = named ? ` ${service.name}` : "";
  if (isOpen(service)) return pill(`Now on${suffix && `:${suffix}`}`, "good");
  if (isWaiting(service)) return pill(`Waiting${suffix && `:${suffix}`}`, "wait");
  const verb = service.approvers.length > 0 ? "Request" : "Switch on";
  return button("button.primary", verb + suffix, () => askFor(service), `${verb} ${service.name}`);
}
