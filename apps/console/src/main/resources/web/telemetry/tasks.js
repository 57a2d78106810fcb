// The monitoring tasks, and the sensors that run them.

/** @import { Context } from "../lib/page.js" */
/** @import { List } from "../lib/rest.js" */
import { h } from "../lib/dom.js";
import { ask, input, items, select } from "../lib/form.js";
import { byteSize, counted, duration, relative } from "../lib/format.js";
import { badge, button, code, empty, twoLines } from "../lib/parts.js";
import { get, list, request } from "../lib/rest.js";
import { actions, listTable, table } from "../lib/table.js";

const API = "/onos/telemetry";
const FIELDS = ["source", "destination", "protocol", "sourcePort", "destinationPort"];

/**
 * @typedef {{name: string, filter: Record<string, string | number | null>, fields: string[],
 *   intervalSeconds: number, method: string, offPath: boolean, size: number}} Task
 */
/**
 * @typedef {{name: string, capture: string, interfaces: number, missedPackets: number,
 *   undecodedPackets: number, error: string}} TaskState
 */
/** @typedef {{name: string, alive: boolean, lastSeen: string | null, tasks: TaskState[]}} Sensor */

/** @type {List<Task>} */
const tasks = list(`${API}/tasks`, "tasks", ({ name }) => name);

/** @type {List<Sensor>} */
const sensors = list(`${API}/sensors`, "sensors", ({ name }) => name);

/** @param {Context} context */
export function tasksView(context) {
  return h(
    "div",
    { class: "stack" },
    listTable(context, {
      title: "Tasks",
      source: tasks,
      tools: context.admin && button("New task", add, "primary"),
      columns: [
        { title: "Task", cell: (one) => twoLines(h("strong", {}, one.name), filterOf(one)) },
        {
          title: "Fields",
          kind: "wide",
          cell: (one) => (hasAllFields(one) ? "all" : one.fields.join(", ")),
        },
        {
          title: "Method",
          cell: (one) =>
            twoLines(one.method.toUpperCase(), `${one.offPath ? "off" : "on"} the path`),
        },
        {
          title: "Interval",
          cell: (one) => twoLines(duration(one.intervalSeconds), counted(one.size, "flow")),
        },
        ...actions(true, (/** @type {Task} */ one) => [
          (one.method === "coupons" || !hasAllFields(one)) &&
            button("Results", () => showResults(one)),
          context.admin && button("Remove", () => remove(one), "danger"),
        ]),
      ],
      whenEmpty: "There is no task, so the sensors count nothing.",
    }),
    listTable(context, {
      title: "Sensors",
      param: "sensor",
      source: sensors,
      columns: [
        {
          title: "Sensor",
          cell: (one) =>
            twoLines(h("strong", {}, one.name), one.lastSeen && relative(one.lastSeen)),
        },
        {
          title: "State",
          cell: (one) => (one.alive ? badge("reporting", "good") : badge("silent", "bad")),
        },
        {
          title: "Tasks",
          kind: "wide",
          cell: (one) => one.tasks.map((task) => h("div", {}, stateOf(task))),
        },
      ],
      whenEmpty: "No sensor has a token. Make one with telemetry:agent-add.",
    }),
  );
}

/** @param {Task} task */
function hasAllFields({ fields }) {
  return FIELDS.every((field) => fields.includes(field));
}

/** @param {Task} task */
function filterOf({ filter }) {
  const terms = Object.entries(filter).filter(([, value]) => value !== null);
  return terms.map((term) => term.join(" ")).join(", ") || "all traffic";
}

/** @param {TaskState} task */
function stateOf({ name, capture, interfaces, missedPackets, undecodedPackets, error }) {
  const how = `${capture === "ring" ? "a packet ring" : "eBPF"} on ${counted(interfaces, "interface")}`;
  const lost = `${counted(missedPackets + undecodedPackets, "packet")} not counted`;
  return `${name}: ${error || (capture ? `${how}, ${lost}` : "starting")}`;
}

function add() {
  return ask({
    title: "New task",
    body: [
      input("Name", { name: "name", required: true }),
      input("Address or prefix", { name: "network" }, "At either end. Empty means any."),
      input("Protocol", { name: "protocol", placeholder: "tcp" }),
      input("Port", { name: "port", inputmode: "numeric" }),
      input(
        "Fields",
        { name: "fields", value: FIELDS.join(", ") },
        "With all five, FCAP and SMON feed the history.",
      ),
      input("Interval in seconds", { name: "intervalSeconds", value: 2, inputmode: "numeric" }),
      select("Method", "method", [
        ["fcap", "FCAP: exact counts"],
        ["smon", "SMON: a sketch"],
        ["coupons", "Coupons: heavy flows alone"],
      ]),
      input(
        "Heavy from",
        { name: "heavyPackets", value: 1000, inputmode: "numeric" },
        "For coupons: a flow's packets in one interval.",
      ),
      select("Where", "offPath", [
        ["false", "On the path"],
        ["true", "Off the path, through a ring buffer"],
      ]),
    ],
    confirm: "Add",
    async action({ name = "", network, protocol, port, fields, ...more }) {
      if ((await tasks.page({ name })).rows.length > 0) {
        throw new Error(`name: there is a task ${name} already`);
      }
      const filter = { network: network || null, protocol: protocol || null, port: port || null };
      const body = { name, filter, fields: items(fields), ...more };
      await request("PUT", `${API}/tasks/${encodeURIComponent(name)}`, { body });
      return `The sensors take up ${name} within seconds.`;
    },
  });
}

/** @param {Task} task */
function remove({ name }) {
  return ask({
    title: `Remove the task ${name}?`,
    body: h("p", {}, "The sensors stop counting for it. The history keeps what they have counted."),
    confirm: "Remove",
    danger: true,
    async action() {
      await request("DELETE", `${API}/tasks/${name}`);
      return `${name} is removed.`;
    },
  });
}

/** @param {Task} task */
async function showResults({ name, fields }) {
  /** @type {{results: Record<string, any>[]}} */
  const { results } = await get(`${API}/tasks/${name}/results`, { limit: 50 });
  const rows = table(
    [
      { title: "Where", cell: (row) => twoLines(`${row.interface}, ${row.direction}`, row.sensor) },
      ...fields.map((title) => ({
        title,
        cell: (/** @type {Record<string, any>} */ row) => code(String(row[title])),
      })),
      { title: "Packets", kind: "number", cell: (row) => row.packets.toLocaleString() },
      { title: "Bytes", kind: "number", cell: (row) => byteSize(row.bytes) },
    ],
    results,
  );
  return ask({
    title: `The latest counts of ${name}`,
    wide: true,
    body: results.length > 0 ? rows : empty("It has counted nothing yet."),
  });
}
