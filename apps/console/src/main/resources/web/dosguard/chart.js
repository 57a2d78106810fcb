// The load over time, against the two levels at which dosguard steps in.

/** @import { Window } from "./api.js" */
import { h, svg } from "../lib/dom.js";

const [WIDTH, HEIGHT, MARGIN] = [1000, 170, 4];
const TOP_LOAD = 1.75;
const SLOTS = 240;
const LEVELS = [
  { load: 1, tone: "warn", label: "Meter" },
  { load: 1.5, tone: "bad", label: "Drop" },
];

/** @param {number} load */
function y(load) {
  return HEIGHT - MARGIN - (Math.min(load, TOP_LOAD) / TOP_LOAD) * (HEIGHT - MARGIN);
}

/** @param {Window[]} windows Oldest first. */
export function loadChart(windows) {
  const step = WIDTH / SLOTS;
  const bars = windows.map(({ load, flows, start }, index) => {
    const x = WIDTH - (windows.length - index) * step;
    const tone = LEVELS.filter((level) => load >= level.load).at(-1)?.tone;
    const shape = { x, y: y(load), width: step - 1, height: HEIGHT - y(load) - MARGIN + 1 };
    const tip = `${new Date(start).toLocaleTimeString()}: ${Math.round(100 * load)}%, ${flows} flows in all`;
    return svg("rect", { ...shape, class: tone }, svg("title", {}, tip));
  });
  const levels = LEVELS.map(({ load, tone, label }) =>
    svg(
      "g",
      { class: tone },
      svg("line", { x1: 0, x2: WIDTH, y1: y(load), y2: y(load) }),
      svg("text", { x: 0, y: y(load) - MARGIN }, `${label} at ${100 * load}%`),
    ),
  );
  const since = windows[0] ? `Since ${new Date(windows[0].start).toLocaleTimeString()}. ` : "";
  return [
    svg(
      "svg",
      { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Load" },
      bars,
      levels,
    ),
    h("small", {}, `${since}Each bar is one window's busiest sender, against its own threshold.`),
  ];
}
