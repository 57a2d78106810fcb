// What an operator can change.

/** @import { Connection, Firewall } from "./api.js" */
import { h } from "../lib/dom.js";
import { ask, input, select } from "../lib/form.js";
import { request } from "../lib/rest.js";
import { BASE } from "./api.js";

/** @type {[string, string][]} */
const POLICIES = [
  ["adaptive", "adaptive: by prediction and size, tuned to the budget"],
  ["first-packet", "first-packet: by prediction alone"],
  ["coupon", "coupon: once sFlow shows it heavy for two seconds"],
  ["sample-plus", "sample-plus: by repeated sFlow samples"],
  ["baseline", "baseline: at the first sFlow sample"],
  ["bytes", "bytes: beyond a size"],
  ["duration", "duration: beyond an age"],
];

/** @param {string} current */
export function choosePolicy(current) {
  return ask({
    title: "Which connections are offloaded?",
    body: select("Policy", "policy", POLICIES, current),
    confirm: "Choose",
    async action({ policy }) {
      await request("PUT", `${BASE}/policy`, { body: { policy } });
      return `The policy is ${policy}.`;
    },
  });
}

/** @param {Firewall} firewall */
export function toggleDrain({ name, drained }) {
  const effect = drained
    ? "It gets new devices again."
    : "It gets no new device, and each of its own moves once it has no open connection.";
  return ask({
    title: drained ? `Put ${name} back into service?` : `Drain ${name}?`,
    body: h("p", {}, effect),
    confirm: drained ? "Undrain" : "Drain",
    async action() {
      await request(drained ? "DELETE" : "PUT", `${BASE}/firewalls/${name}/drain`);
      return drained ? `${name} is back in service.` : `Draining ${name}.`;
    },
  });
}

/** @param {Connection} connection */
export function veto({ protocol, source, sourcePort, destination, destinationPort }) {
  return ask({
    title: "Keep this connection on its firewall?",
    body: [
      h("p", {}, "It loses its bypass, and gets no other."),
      input("Reason", { name: "reason" }, "For the audit log."),
    ],
    confirm: "Veto",
    async action({ reason }) {
      const body = { protocol, source, sourcePort, destination, destinationPort, reason };
      await request("POST", `${BASE}/vetoes`, { body });
      return "Vetoed.";
    },
  });
}
