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
export function pathText({ path, otherPaths, firewall }) {
  const texts = [path, ...otherPaths].map((hops) =>
    hops
      .flatMap((hop, i) => [hop.switch === hops[i - 1]?.switch && firewall, switchName(hop.switch)])
      .filter(Boolean)
      .join(" → "),
  );
  return [...new Set(texts)].join(" or ");
}

/** @param {Decision} decision */
export function basisBadge({ basis, decidedBy }) {
  if (basis === "audit") {
    return badge("audit mode", "warn");
  }
  return basis === "rule" ? badge(`rule ${decidedBy}`) : badge(basis, "good");
}
