// Isolation's devices and paths, in the map's terms.

/** @import { Device, Load, Scene } from "../map/drawing.js" */
/** @import { Binding, Decision, Link, Policy } from "./api.js" */
import { bitRate } from "../lib/format.js";
import { link } from "../lib/page.js";
import { allRows } from "../lib/rest.js";
import { loadTopology, portName, splitAttachment } from "../map/topology.js";
import { bindings, links, loadPolicy, quarantines } from "./api.js";

const BY_PORT = new Intl.Collator("en", { numeric: true });

/** Returns a function that loads the scene. It reads the policy, which can be large, only once. */
export function sceneLoader() {
  /** @type {Map<string, string> | undefined} */
  let names;

  /**
   * @param {Decision} [chosen] The connection whose path to draw.
   * @returns {Promise<Scene>}
   */
  return async (chosen) => {
    names ??= namesOfAddresses((await loadPolicy()).policy);
    const known = names;
    const [topology, bound, held, measured] = await Promise.all([
      loadTopology(),
      allRows(bindings),
      allRows(quarantines),
      allRows(links),
    ]);
    bound.sort((a, b) => BY_PORT.compare(`${a.attachment} ${a.mac}`, `${b.attachment} ${b.mac}`));
    const heldMacs = new Set(held.map(({ mac }) => mac));
    const devices = bound.map((binding) => deviceOf(binding, known, heldMacs.has(binding.mac)));

    /**
     * The device at one end of the path. An address behind a router ends at the router.
     * @param {string} id
     * @param {number} port
     * @param {string} address
     */
    function end(id, port, address) {
      const there = bound.filter(({ attachment }) => attachment === `${id}/${port}`);
      const found = there.find(({ addresses }) => addresses.includes(address)) ?? there[0];
      if (!found) {
        devices.push({ key: address, switch: id, label: address });
      }
      return found?.id ?? address;
    }

    /**
     * A firewall has no binding. It lies between two hops of one switch.
     * @param {Decision} decision
     */
    function stops({ path, firewall }) {
      return path.flatMap(({ switch: id }, i) => {
        if (!firewall || id !== path[i - 1]?.switch) {
          return id;
        }
        const key = `firewall ${firewall}`;
        devices.push({ key, switch: id, label: firewall, detail: "firewall", kind: "firewall" });
        return [key, id];
      });
    }

    const [first, last] = [chosen?.path.at(0), chosen?.path.at(-1)];
    const path = chosen &&
      first &&
      last && [
        end(first.switch, first.in, chosen.source),
        ...stops(chosen),
        end(last.switch, last.out, chosen.destination),
      ];
    return {
      topology,
      devices,
      path,
      loads: loadsOf(measured),
      devicesLink: (id) => link("devices", { q: `${id}/` }),
    };
  };
}

/**
 * The map has one line between two switches. It shows their busiest direction, or that a link is drained.
 * @param {Link[]} measured
 * @returns {Load[]}
 */
function loadsOf(measured) {
  /** @param {Link} one */
  const rank = ({ state, kbps, speedKbps }) =>
    state.startsWith("drain") ? Infinity : (kbps ?? 0) / speedKbps;
  return measured
    .filter(({ state, kbps }) => kbps !== null || state.startsWith("drain"))
    .sort((a, b) => rank(b) - rank(a))
    .map((one) => {
      const [load, forecast] = [one.kbps, one.forecastKbps].map((kbps) =>
        Math.round((100 * (kbps ?? 0)) / one.speedKbps),
      );
      return {
        ends: [one.port, one.peer].map((port) => splitAttachment(port).id),
        share: load / 100,
        label: one.state === "up" ? `${load}%` : one.state,
        detail: one.state === "up" ? `next ${forecast}%` : `${load}%`,
        tooltip: `${portName(one.port)} sends ${bitRate(one.kbps ?? 0)} of ${bitRate(one.speedKbps)}`,
        href: link("routing", { port: one.port }),
      };
    });
}

/** @param {Policy} policy */
function namesOfAddresses({ services, routers }) {
  // Reversed, so that the first service at an address names it.
  const named = [...routers, ...services].reverse();
  return new Map(named.flatMap(({ name, addresses }) => addresses.map((a) => [a, name])));
}

/**
 * @param {Binding} binding
 * @param {Map<string, string>} names
 * @param {boolean} quarantined
 * @returns {Device}
 */
function deviceOf({ id, attachment, addresses, mac }, names, quarantined) {
  const name = addresses.map((address) => names.get(address)).find(Boolean);
  const address = addresses[0] ?? mac;
  const role = name ? "server" : undefined;
  return {
    key: id,
    switch: splitAttachment(attachment).id,
    label: name ?? address,
    detail: quarantined ? "quarantined" : name && address,
    tooltip: [...addresses, mac, portName(attachment)].join("\n"),
    kind: quarantined ? "quarantined" : role,
    href: link("devices", { q: mac }),
  };
}
