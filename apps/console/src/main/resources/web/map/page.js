// The map of switches and links alone. An app that has a page with this id replaces it.

/** @import { Page } from "../lib/page.js" */
import { live } from "../lib/live.js";
import { card, notice } from "../lib/parts.js";
import { loadTopology } from "./topology.js";
import { mapView } from "./view.js";

/** @type {Page} */
export const topologyPage = {
  id: "map",
  title: "Map",
  summary: "The switches and links that ONOS knows.",
  icon: "M9 3h6v5H9zM3 16h6v5H3zM15 16h6v5h-6zM12 8v4M6 16v-4h12v4",
  render({ signal }) {
    const show = mapView();
    const view = live(signal, async () => show({ topology: await loadTopology() }));
    const hint = "Activate org.bulkhead.isolation to see devices, connections and the policy.";
    return [notice("plain", "Isolation is not active", hint), card(null, view.element)];
  },
};
