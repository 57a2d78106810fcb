// The switches and links, as ONOS knows them.

/** @import { List } from "../lib/rest.js" */
import { get } from "../lib/rest.js";

/** @typedef {{id: string, name: string, available: boolean}} Switch */
/** @typedef {{a: string, b: string, up: boolean}} Link `a` sorts before `b`. */
/** @typedef {{switches: Switch[], links: Link[]}} Topology */
/**
 * @typedef {object} Controller
 * @property {string[]} apps
 * @property {{id: string, name: string | null, available: boolean}[]} switches
 * @property {{from: string, to: string, active: boolean}[]} links
 */

/** @type {Map<string, string>} */
const names = new Map();
/**
 * ONOS forgets a link that fails. Keeping it shows the failure, and keeps the layout stable.
 * @type {Map<string, Link>}
 */
const seenLinks = new Map();

/** @returns {Promise<Controller>} */
export function loadController() {
  return get("/onos/bulkhead/api/controller");
}

export async function loadSwitches() {
  return named((await loadController()).switches);
}

/**
 * @param {Controller["switches"]} switches
 * @returns {Switch[]}
 */
function named(switches) {
  for (const { id, name } of switches) {
    names.set(id, name ?? shortId(id));
  }
  return switches
    .map(({ id, available }) => ({ id, available, name: switchName(id) }))
    .sort((a, b) => (a.id < b.id ? -1 : 1));
}

/**
 * The same list, which also loads the names that its cells give to switches.
 * @template Row
 * @param {List<Row>} source
 * @returns {List<Row>}
 */
export function withSwitchNames(source) {
  return {
    ...source,
    page: async (query) => (await Promise.all([source.page(query), loadSwitches()]))[0],
  };
}

/** @returns {Promise<Topology>} */
export async function loadTopology() {
  const controller = await loadController();
  const switches = named(controller.switches);
  for (const link of seenLinks.values()) {
    link.up = false;
  }
  for (const { from, to, active } of controller.links) {
    const [a = "", b = ""] = [from, to].sort();
    const up = active || Boolean(seenLinks.get(`${a} ${b}`)?.up);
    seenLinks.set(`${a} ${b}`, { a, b, up });
  }
  const ids = new Set(switches.map(({ id }) => id));
  const known = [...seenLinks.values()].filter(({ a, b }) => a !== b && ids.has(a) && ids.has(b));
  return { switches, links: known.map((link) => ({ ...link })) };
}

/**
 * The name that the last load found for a switch.
 * @param {string} id
 */
export function switchName(id) {
  return names.get(id) ?? shortId(id);
}

/** @param {string} attachment A switch's id, a slash and a port. */
export function splitAttachment(attachment) {
  const slash = attachment.lastIndexOf("/");
  return { id: attachment.slice(0, slash), port: attachment.slice(slash + 1) };
}

/** @param {string} attachment */
export function portName(attachment) {
  const { id, port } = splitAttachment(attachment);
  return `${switchName(id)}/${port}`;
}

/** @param {string} id */
function shortId(id) {
  return id.replace(/^of:0+(?=.)/, "of:…");
}
