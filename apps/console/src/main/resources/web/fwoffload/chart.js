// The bytes that went through firewalls and past them, over time.

/** @import { Traffic } from "./api.js" */
import { h, svg } from "../lib/dom.js";
import { badge } from "../lib/parts.js";

const [WIDTH, HEIGHT] = [1000, 170];
const FEWEST_SLOTS = 40;
const PREFIXES = ["", "k", "M", "G", "T", "P"];

/**
 * With three digits and a decimal prefix, as in "1.25 MB".
 * @param {number} amount
 * @param {string} unit
 */
export function scaled(amount, unit) {
  const rounded = Number(amount.toPrecision(3));
  const power = Math.min(Math.floor(Math.log10(Math.max(rounded, 1)) / 3), PREFIXES.length - 1);
  return `${(rounded / 1000 ** power).toLocaleString()} ${PREFIXES[power]}${unit}`;
}

/** @param {Traffic} traffic */
export function trafficChart({ slots, slotMillis }) {
  /** @param {number} bytes */
  const rate = (bytes) => scaled((8000 * bytes) / slotMillis, "bit/s");
  const peak = Math.max(0, ...slots.map((slot) => slot.firewallBytes + slot.bypassedBytes));
  const scale = (HEIGHT - 1) / Math.max(peak, 1);
  const step = WIDTH / Math.max(slots.length, FEWEST_SLOTS);
  const bars = slots.map(({ start, firewallBytes, bypassedBytes }, index) => {
    const column = { x: WIDTH - (slots.length - index) * step, width: step - 1 };
    const [through, past] = [firewallBytes * scale, bypassedBytes * scale];
    const time = new Date(start).toLocaleTimeString();
    return svg(
      "g",
      {},
      svg("title", {}, `${time}: ${rate(firewallBytes)} through, ${rate(bypassedBytes)} past`),
      svg("rect", { ...column, class: "warn", y: HEIGHT - through, height: through }),
      svg("rect", { ...column, class: "good", y: HEIGHT - through - past, height: past }),
    );
  });
  const levels = [1, HEIGHT - 1].map((y) => svg("line", { x1: 0, x2: WIDTH, y1: y, y2: y }));
  const since = slots[0] ? `Since ${new Date(slots[0].start).toLocaleTimeString()}. ` : "";
  return [
    h("div", { class: "row" }, badge("through firewalls", "warn"), badge("past them", "good")),
    svg(
      "svg",
      { class: "chart", viewBox: `0 0 ${WIDTH} ${HEIGHT}`, role: "img", "aria-label": "Traffic" },
      levels,
      bars,
    ),
    h("small", {}, `${since}Each bar is ${slotMillis / 1000} s, and the top is ${rate(peak)}.`),
  ];
}
