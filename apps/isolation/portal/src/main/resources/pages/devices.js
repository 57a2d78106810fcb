// The user's devices, with what is open and in use on each.
import { h } from "./dom.js";
import { isOn, switchOff } from "./services.js";
import { send } from "./store.js";
import { ago, countdown } from "./time.js";
import { ask, button, intro, pill } from "./widgets.js";

/** @import { Connection, Device, Grant, State } from "./types.js" */

/** @param {State} state */
export function devicesPage({ devices }) {
  return [
    intro(
      "My devices",
      "Where you are signed in or have a service on. If one is lost, sign it out.",
    ),
    h("ul.stack", {}, devices.map(card)),
  ];
}

/** @param {Device} device */
function card(device) {
  const name = device.browser ?? "Device";
  const address = device.addresses[0] ?? device.mac;
  const grants = device.grants.filter(isOn).sort((a, b) => a.service.localeCompare(b.service));
  return h(
    "li.card",
    { "data-key": device.id, "aria-label": address },
    h(
      "div",
      {},
      h(
        "div.row",
        {},
        h("h2", {}, name),
        device.current
          ? pill("This device")
          : button(
              "button",
              "Sign out",
              () => confirmSignOut(device, name, address),
              `Sign out ${address}`,
            ),
      ),
      h("p.muted.small", {}, [...device.addresses, device.mac].join(" · ")),
      h(
        "p.muted.small",
        {},
        device.signedIn ? `Signed in ${ago(device.signedIn)}` : "Its session has ended",
      ),
    ),
    h(
      "ul.rows",
      {},
      grants.map((grant) =>
        grantRow(
          grant,
          device.connections.filter(({ service }) => service === grant.service),
        ),
      ),
      grants.length === 0 && h("li.muted", {}, "No service is on."),
      device.connectionCount > device.connections.length &&
        h("li.muted.small", {}, `These are the newest of ${device.connectionCount} connections.`),
    ),
  );
}

/** @param {Grant} grant @param {Connection[]} connections */
function grantRow(grant, connections) {
  /** @param {string} tag @param {unknown[]} texts */
  const cells = (tag, texts) =>
    h(
      "tr",
      {},
      texts.map((text) => h(tag, {}, text)),
    );
  return h(
    "li",
    { "data-key": grant.id },
    h(
      "div.row",
      {},
      h(
        "p",
        {},
        h("strong", {}, grant.service),
        h("span.muted", {}, " · ", h("time", {}, countdown(grant.expires)), " left"),
      ),
      switchOff(grant, "button.quiet"),
    ),
    connections.length === 0
      ? h("p.muted.small", {}, "No live connections.")
      : h(
          "table",
          {},
          h("thead", {}, cells("th", ["Live connection", "From port", "Opened"])),
          h(
            "tbody",
            {},
            connections.map((each) =>
              cells("td", [each.target, each.sourcePort ?? "–", ago(each.started)]),
            ),
          ),
        ),
  );
}

/** @param {Device} device @param {string} name @param {string} address */
function confirmSignOut(device, name, address) {
  ask({
    title: `Sign out ${name}?`,
    text: `The services that you switched on for ${address} go off at once, and their connections are cut.`,
    confirm: "Sign out",
    tone: "danger",
    async action() {
      await send("sign-out-device", { device: device.id });
      return `${address} is signed out.`;
    },
  });
}
