/** @import { Page, Query } from "../lib/page.js" */
/** @import { Connection } from "./api.js" */
import { h } from "../lib/dom.js";
import { searchBox } from "../lib/form.js";
import { endpoint } from "../lib/format.js";
import { live } from "../lib/live.js";
import { link, queryString, remember } from "../lib/page.js";
import { button, card, code, empty, tiles } from "../lib/parts.js";
import { allRows } from "../lib/rest.js";
import { topologyPage } from "../map/page.js";
import { mapView } from "../map/view.js";
import { connections, loadStatus, tupleOf } from "./api.js";
import { basisBadge, pathText, target } from "./cells.js";
import { sceneLoader } from "./map-data.js";

const LISTED = 50;
const NONE = { protocol: null, source: null, sourcePort: null, destination: null, port: null };

/** @type {Page} */
export const mapPage = {
  ...topologyPage,
  summary: "Switches, links and devices as they are now. Choose a connection to draw its path.",
  render({ params, signal }) {
    /** @type {Query} */
    let chosen = Object.fromEntries(Object.keys(NONE).map((name) => [name, params.get(name)]));
    let search = "";
    const loadScene = sceneLoader();
    const show = mapView();

    /** @param {Query} tuple */
    function choose(tuple) {
      chosen = tuple;
      remember(tuple);
      map.element.scrollIntoView({ block: "nearest" });
      return Promise.all([map.refresh(), list.refresh()]);
    }

    /** @param {Connection} connection */
    const isChosen = (connection) => queryString(tupleOf(connection)) === queryString(chosen);

    /** @param {Connection | undefined} connection */
    function caption(connection) {
      if (!chosen.source) {
        return legend();
      }
      const words = connection ? describe(connection) : "The chosen connection has ended.";
      const clear = button("Clear", () => choose(NONE));
      return h("div", { key: "chosen", class: "caption" }, h("p", {}, words), clear);
    }

    /** @param {Connection} connection */
    function item(connection) {
      const pressed = isChosen(connection);
      const onclick = () => choose(pressed ? NONE : tupleOf(connection));
      return h(
        "button",
        { key: connections.key(connection), type: "button", "aria-pressed": `${pressed}`, onclick },
        h("strong", {}, `${connection.source} → ${connection.service ?? connection.destination}`),
        h(
          "small",
          {},
          target(connection),
          connection.sourcePort && ` from ${connection.sourcePort}`,
        ),
      );
    }

    // The chosen connection is looked up each time, so the drawing follows it to a new path.
    const map = live(signal, async () => {
      // Without a source port, the query also finds the bypasses of that device and service.
      const connection = chosen.source
        ? (await allRows(connections, chosen)).find(isChosen)
        : undefined;
      return [show(await loadScene(connection)), caption(connection)];
    });
    const list = live(signal, async () => {
      const { rows, more } = await connections.page({ q: search, limit: LISTED });
      if (rows.length === 0) {
        return empty(search ? "Nothing matches." : "No connection is open.");
      }
      const rest = more && h("small", {}, `These are the first ${LISTED}. Search to find others.`);
      return h("div", { class: "choices" }, rows.map(item), rest);
    });
    const box = searchBox("Search connections", null, (text) => {
      search = text;
      list.refresh();
    });

    const columns = [card(null, map.element), card("Connections", box, list.element)];
    return [live(signal, figures).element, h("div", { class: "beside" }, columns)];
  },
};

async function figures() {
  const status = await loadStatus();
  return tiles([
    { label: "Devices", value: status.bindings, href: link("devices") },
    { label: "Grants", value: status.grants, href: link("grants") },
    { label: "Connections", value: status.connections, href: link("connections") },
    { label: "Denials", value: status.denials, href: link("audit-log", { stream: "denials" }) },
  ]);
}

/** @param {Connection} connection */
function describe(connection) {
  return [
    code(endpoint(connection.source, connection.sourcePort)),
    ` → ${pathText(connection)} → `,
    code(endpoint(connection.destination, connection.port)),
    " ",
    basisBadge(connection),
    h("br"),
    h("small", {}, `Why this path: ${connection.pathReason}.`),
  ];
}

function legend() {
  const keys = { device: "Device", server: "Server or router", held: "Quarantined", down: "Down" };
  const items = Object.entries(keys).map(([name, text]) => h("span", { class: name }, text));
  return h("div", { key: "legend", class: "caption legend" }, items);
}
