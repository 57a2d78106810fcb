// The map in its frame, which scrolls and zooms.

/** @import { Scene } from "./drawing.js" */
import { byId, h, svg } from "../lib/dom.js";
import { empty } from "../lib/parts.js";
import { draw } from "./drawing.js";

const ZOOMS = [100, 150, 200, 300, 400];

/** Returns a function that draws a page's map, and keeps the zoom from one call to the next. */
export function mapView() {
  let level = 0;

  /**
   * @param {string} label
   * @param {string} sign
   * @param {number} step
   */
  function zoomButton(label, sign, step) {
    const onclick = () => {
      level = Math.max(0, Math.min(level + step, ZOOMS.length - 1));
      resize(`${ZOOMS[level]}%`);
    };
    return h("button", { type: "button", "aria-label": label, title: label, onclick }, sign);
  }

  /** @param {Scene} scene */
  return (scene) => {
    if (scene.topology.switches.length === 0) {
      return empty("No switch has connected to ONOS yet.");
    }
    const { left, top, width, height, layers } = draw(scene, innerWidth < 600);
    const size = `${ZOOMS[level]}%`;
    const viewBox = `${left} ${top} ${width} ${height}`;
    const picture = svg("svg", { viewBox, width: size, height: size }, layers);
    const frame = {
      id: "map",
      class: "frame",
      tabindex: 0,
      role: "group",
      "aria-label": "Network map",
    };
    const zoom = [zoomButton("Zoom in", "+", 1), zoomButton("Zoom out", "−", -1)];
    return h(
      "div",
      { key: "map", class: "map" },
      h("div", frame, picture),
      h("div", { class: "zoom" }, zoom),
    );
  };
}

/**
 * Keeps in the middle of the frame what was there.
 * @param {string} size
 */
function resize(size) {
  const frame = byId("map");
  const x = (frame.scrollLeft + frame.clientWidth / 2) / frame.scrollWidth;
  const y = (frame.scrollTop + frame.clientHeight / 2) / frame.scrollHeight;
  frame.firstElementChild?.setAttribute("width", size);
  frame.firstElementChild?.setAttribute("height", size);
  frame.scrollLeft = x * frame.scrollWidth - frame.clientWidth / 2;
  frame.scrollTop = y * frame.scrollHeight - frame.clientHeight / 2;
}
