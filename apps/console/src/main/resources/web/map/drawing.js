// The map as SVG.

/** @import { Point } from "./layout.js" */
/** @import { Link, Switch, Topology } from "./topology.js" */
import { svg } from "../lib/dom.js";
import { counted } from "../lib/format.js";
import { freeArc, placeSwitches } from "./layout.js";

/**
 * @typedef {object} Device
 * @property {string} key
 * @property {string} switch
 * @property {string} label
 * @property {string} [detail] A second line.
 * @property {string} [tooltip]
 * @property {"server" | "firewall" | "quarantined" | "more"} [kind]
 * @property {string} [href]
 */

/**
 * @typedef {object} Load
 * @property {string[]} ends The ids of the link's two switches.
 * @property {number} share
 * @property {string} label
 * @property {string} detail
 * @property {string} tooltip
 * @property {string} href
 */
/**
 * @typedef {object} Scene
 * @property {Topology} topology
 * @property {Device[]} [devices]
 * @property {Load[]} [loads] The first for each link is shown.
 * @property {string[]} [path] The devices' keys and the switches' ids that it passes, in order.
 * @property {(id: string) => string} [devicesLink] Where a switch's devices are listed.
 */

/** A larger network shows only a count of each switch's devices, and those on the path. */
const MAX_DETAILED_SWITCHES = 8;
const DETAILED = { hop: 270, clearance: 190, reach: 88, margin: { x: 185, y: 128 } };
const COMPACT = { hop: 135, clearance: 92, reach: 62, margin: { x: 145, y: 95 } };
const ANGLE_PER_DEVICE = Math.PI / 5.5;
const MAX_NAME_LENGTH = 11;

let cached = { shape: "", places: /** @type {Map<string, Point>} */ (new Map()) };

/**
 * @param {Scene} scene
 * @param {boolean} upright Whether to turn the map for a narrow screen.
 */
export function draw({ topology, devices = [], loads = [], path, devicesLink }, upright) {
  const detailed = topology.switches.length <= MAX_DETAILED_SWITCHES;
  const style = detailed ? DETAILED : COMPACT;
  const places = placesOf(topology, style);
  /** @param {string} id */
  const at = (id) => {
    const { x, y } = places.get(id) ?? { x: 0, y: 0 };
    return upright ? { x: y * 0.8, y: x } : { x, y };
  };
  const stops = new Set(path);
  /** @type {Map<string, Point>} */
  const spots = new Map();

  const groups = topology.switches.map((node) => {
    const centre = at(node.id);
    const peers = topology.links.flatMap(({ a, b }) =>
      a === node.id ? b : b === node.id ? a : [],
    );
    const arc = freeArc(centre, peers.map(at));
    const own = devices.filter((device) => device.switch === node.id);
    const href = own.length > 0 ? devicesLink?.(node.id) : undefined;
    const room = Math.max(1, Math.floor(arc.size / ANGLE_PER_DEVICE));
    const shown = detailed ? fitting(own, room, stops, href) : own.filter((d) => stops.has(d.key));
    const shapes = shown.map((device, i) => {
      const angle = arc.start + (arc.size * (i + 1)) / (shown.length + 1);
      const spot = along(centre, angle, style.reach);
      spots.set(device.key, spot);
      return deviceShape(device, spot, labelPlace(spot, angle, upright), stops.has(device.key));
    });
    const cables = shown.map(({ key }) => line(centre, spots.get(key) ?? centre, "cable"));
    const count = !detailed && own.length > 0 ? counted(own.length, "device") : "";
    const onPath = stops.has(node.id);
    return { cables, shapes, onPath, box: switchShape(node, centre, onPath, count, href) };
  });

  const points = (path ?? [])
    .flatMap((stop) => spots.get(stop) ?? (places.has(stop) ? at(stop) : []))
    .map(({ x, y }) => `${x},${y}`)
    .join(" ");
  /** @param {Link} link */
  const loadOf = ({ a, b }) => loads.find(({ ends }) => ends.includes(a) && ends.includes(b));
  const layers = [
    topology.links.map((link) => linkShape(link, at(link.a), at(link.b), loadOf(link))),
    groups.map(({ cables }) => cables),
    // The path passes over a switch that it does not visit, and under those that it does.
    groups.map(({ box, onPath }) => !onPath && box),
    path && ["route", "flow"].map((name) => svg("polyline", { class: name, points })),
    groups.map(({ box, onPath }) => onPath && box),
    groups.map(({ shapes }) => shapes),
    topology.links.map((link) => loadShape(loadOf(link), at(link.a), at(link.b), detailed)),
  ];
  const centres = topology.switches.map(({ id }) => at(id));
  const margin = upright && detailed ? { x: 150, y: 135 } : style.margin;
  return { ...bounds(centres, margin), layers: layers.map((layer) => svg("g", {}, layer)) };
}

/**
 * @param {Topology} topology
 * @param {{hop: number, clearance: number}} style
 */
function placesOf({ switches, links }, { hop, clearance }) {
  const ids = switches.map(({ id }) => id);
  const shape = JSON.stringify([ids, links.map(({ a, b }) => [a, b])]);
  if (shape !== cached.shape) {
    cached = { shape, places: placeSwitches(ids, links, hop, clearance) };
  }
  return cached.places;
}

/**
 * The devices that there is room for, those on the path among them, and a placeholder for the rest.
 * @param {Device[]} devices
 * @param {number} room
 * @param {Set<string>} stops
 * @param {string | undefined} href
 * @returns {Device[]}
 */
function fitting(devices, room, stops, href) {
  if (devices.length <= room) {
    return devices;
  }
  let spare = room - 1 - devices.filter(({ key }) => stops.has(key)).length;
  const kept = devices.filter(({ key }) => stops.has(key) || spare-- > 0);
  const label = `${devices.length - kept.length} more`;
  const id = devices[0].switch;
  return [...kept, { key: `more at ${id}`, switch: id, label, kind: "more", href }];
}

/**
 * @param {Switch} node
 * @param {Point} centre
 * @param {boolean} onPath
 * @param {string} count
 * @param {string | undefined} href
 */
function switchShape({ id, name, available }, { x, y }, onPath, count, href) {
  const short = name.length > MAX_NAME_LENGTH ? `…${name.slice(1 - MAX_NAME_LENGTH)}` : name;
  const note = available ? count : "offline";
  const width = Math.max(52, 7 * short.length + 12, 6 * note.length + 12);
  return svg(
    href ? "a" : "g",
    { key: id, href, class: classes("switch", !available && "down", onPath && "on-path") },
    svg("title", {}, `${name} (${id})`),
    svg("rect", { x: x - width / 2, y: y - 18, width, height: 36, rx: 8 }),
    svg("text", { x, y: note ? y - 6 : y }, short),
    note && svg("text", { x, y: y + 8, class: "detail" }, note),
  );
}

/**
 * @param {Device} device
 * @param {Point} spot
 * @param {Point & {anchor: string}} labelAt
 * @param {boolean} onPath
 */
function deviceShape({ key, label, detail, tooltip, kind, href }, spot, { x, y, anchor }, onPath) {
  return svg(
    href ? "a" : "g",
    { key, href, class: classes("device", kind, onPath && "on-path"), "text-anchor": anchor },
    svg("title", {}, tooltip ?? label),
    mark(kind, spot),
    svg("text", { x, y: detail ? y - 6 : y }, label),
    detail && svg("text", { x, y: y + 7, class: "detail" }, detail),
  );
}

/**
 * @param {Device["kind"]} kind
 * @param {Point} spot
 */
function mark(kind, { x, y }) {
  if (kind === "firewall") {
    return svg("path", { d: `M${x} ${y - 10}l10 10-10 10-10-10z` });
  }
  return kind === "server"
    ? svg("rect", { x: x - 7, y: y - 7, width: 14, height: 14, rx: 3 })
    : svg("circle", { cx: x, cy: y, r: 7 });
}

/**
 * On the side that faces away from the switch, but below where a narrow screen has no room for that.
 * @param {Point} spot
 * @param {number} angle
 * @param {boolean} upright
 */
function labelPlace({ x, y }, angle, upright) {
  const [across, down] = [Math.cos(angle), Math.sin(angle)];
  if (Math.abs(across) < 0.15 || (upright && Math.abs(down) < 0.15)) {
    return { x, y: y + (down < -0.5 ? -23 : 23), anchor: "middle" };
  }
  return { x: x + 13 * Math.sign(across), y: y + 6 * down, anchor: across > 0 ? "start" : "end" };
}

/**
 * @param {Link} link
 * @param {Point} from
 * @param {Point} to
 * @param {Load | undefined} load
 */
function linkShape({ up }, from, to, load) {
  const share = load?.share ?? 0;
  const shape = line(
    from,
    to,
    classes("link", !up && "down", share >= 0.3 && "busy", share >= 0.8 && "full"),
  );
  shape.append(svg("title", {}, load?.tooltip ?? (up ? "Link" : "Link down")));
  return shape;
}

/**
 * @param {Load | undefined} load
 * @param {Point} from
 * @param {Point} to
 * @param {boolean} always A large map has room only for the loads that matter.
 */
function loadShape(load, from, to, always) {
  const [x, y] = [(from.x + to.x) / 2, (from.y + to.y) / 2];
  return (
    load &&
    (always || load.label !== "0%") &&
    svg(
      "a",
      { key: load.ends.toSorted().join(), href: load.href, class: "load" },
      svg("title", {}, load.tooltip),
      svg("rect", { x: x - 34, y: y - 16, width: 68, height: 32, rx: 8 }),
      svg("text", { x, y: y - 6 }, load.label),
      svg("text", { x, y: y + 8, class: "detail" }, load.detail),
    )
  );
}

/**
 * @param {Point} from
 * @param {Point} to
 * @param {string} name
 */
function line(from, to, name) {
  return svg("line", { x1: from.x, y1: from.y, x2: to.x, y2: to.y, class: name });
}

/**
 * @param {Point} from
 * @param {number} angle
 * @param {number} length
 */
function along(from, angle, length) {
  return { x: from.x + length * Math.cos(angle), y: from.y + length * Math.sin(angle) };
}

/**
 * @param {Point[]} points
 * @param {Point} margin
 */
function bounds(points, margin) {
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, top] = [Math.min(...xs) - margin.x, Math.min(...ys) - margin.y];
  const [right, bottom] = [Math.max(...xs) + margin.x, Math.max(...ys) + margin.y];
  return { left, top, width: right - left, height: bottom - top };
}

/** @param {(string | false | undefined)[]} names */
function classes(...names) {
  return names.filter(Boolean).join(" ");
}
