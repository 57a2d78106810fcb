// What several of isolation's pages show in the same way.

/** @import { Decision, Tuple } from "./api.js" */
import { endpoint } from "../lib/format.js";
import { badge } from "../lib/parts.js";
import { switchName } from "../map/topology.js";

/** @param {Tuple} tuple */
export function target({ protocol, destination, port }) {
  return `${protocol} ${endpoint(destination, port)}`;
}

/**
 * A firewall lies between two hops of one switch.
 * @param {Decision} decision
 */
export function pathText({ path, firewall }) {
  return path
    .flatMap((hop, i) => [hop.switch === path[i - 1]?.switch && firewall, switchName(hop.switch)])
    .filter(Boolean)
    .join(" → ");
}

/** @param {Decision} decision */
export function basisBadge({ basis, decidedBy }) {
  if (basis === "audit") {
    return badge("audit mode", "warn");
  }
  return basis === "rule" ? badge(`rule ${decidedBy}`) : badge(basis, "good");
}
