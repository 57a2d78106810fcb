// Shows the charts that the controller draws. Their style sheet follows the light or dark theme.

/** @import { Query } from "./page.js" */
import { h, svg } from "./dom.js";
import { queryString } from "./page.js";
import { RestError, TIMEOUT_MS } from "./rest.js";

/** Only these are copied into the page, so that a chart brings no script, link or style. */
const TAGS = /^(svg|g|title|text|path|rect|circle|polyline|polygon)$/;
const ATTRIBUTES = /^(class|role|aria-label|viewBox|c?[xy]|r|d|width|height|points|text-anchor)$/;

/**
 * A chart that does not change, from a route that sends `SvgChart.document()`.
 * @param {string} path
 * @param {string} title
 */
export function chartImage(path, title) {
  const src = location.origin + path;
  return h("img", { class: "plot", key: src, src, alt: title, width: 480, height: 260 });
}

/**
 * A chart for `live`, from a route that sends `SvgChart.inline()`. Unlike an image it shows its
 * tooltips, and it is updated in place.
 * @param {string} path
 * @param {Query} query
 */
export async function liveChart(path, query = {}) {
  const request = new XMLHttpRequest();
  request.open("GET", location.origin + path + queryString(query));
  request.timeout = TIMEOUT_MS;
  await new Promise((resolve) => {
    request.onloadend = resolve;
    request.send();
  });
  if (request.status !== 200 || !request.responseXML) {
    throw new RestError(request.status, "ONOS did not send the chart.");
  }
  return copy(request.responseXML.documentElement);
}

/**
 * @param {Node} node
 * @returns {SVGElement | string | null}
 */
function copy(node) {
  if (!(node instanceof Element)) {
    return node.nodeValue;
  }
  if (!TAGS.test(node.localName)) {
    return null;
  }
  const allowed = [...node.attributes].filter(({ name }) => ATTRIBUTES.test(name));
  return svg(
    /** @type {keyof SVGElementTagNameMap} */ (node.localName),
    Object.fromEntries(allowed.map(({ name, value }) => [name, value])),
    [...node.childNodes].map(copy),
  );
}
