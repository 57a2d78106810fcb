// What both of qosprobe's pages show of a run.

/** @import { Tone } from "../lib/parts.js" */
/** @import { Metric, Run } from "./api.js" */
import { chartImage } from "../lib/chart.js";
import { h } from "../lib/dom.js";
import { link, queryString } from "../lib/page.js";
import { badge } from "../lib/parts.js";
import { BASE } from "./api.js";

/** @type {Record<string, Tone>} */
const TONES = { pass: "good", fit: "good", fail: "bad", unfit: "bad" };
const FORMATS = { html: "HTML report", csv: "Figures (CSV)", series: "Series (CSV)", json: "JSON" };

/** @param {string} word A verdict or a fitness. */
export function verdict(word) {
  return badge(word, TONES[word] ?? "warn");
}

/** @param {Run} run */
export function runLink({ id }) {
  return h("a", { href: link("probes", { run: id }) }, `Run ${id}`);
}

/**
 * The controller draws the plots, so that they are the same here and in the report.
 * @param {Run} run
 * @param {string} name
 * @param {string} title
 */
export function plot({ id }, name, title) {
  return chartImage(`${BASE}/runs/${id}/plots/${name}`, title);
}

/** @param {Metric | undefined} metric */
export function figure(metric) {
  if (!metric || metric.mean === null) {
    return metric ? "never" : "–";
  }
  const { mean, high, unit, never, trials } = metric;
  const margin = high === null ? "" : ` ± ${number(high - mean)}`;
  const missed = never > 0 ? ` (never in ${never} of ${never + trials} trials)` : "";
  return `${number(mean)}${margin} ${unit}`.trim() + missed;
}

/** @param {string} [runs] Their ids; by default, all that the profiles refer to. */
export function downloads(runs) {
  const links = Object.entries(FORMATS).map(([format, label]) => {
    const href = `${location.origin}${BASE}/export${queryString({ format, runs })}`;
    return h("a", { href, download: true }, label);
  });
  return h("p", { class: "row downloads" }, h("span", {}, "Download"), links);
}

/** @param {number} value */
function number(value) {
  const digits = Math.abs(value) >= 100 ? "maximumFractionDigits" : "maximumSignificantDigits";
  return value.toLocaleString([], { [digits]: Math.abs(value) >= 100 ? 0 : 3 });
}
