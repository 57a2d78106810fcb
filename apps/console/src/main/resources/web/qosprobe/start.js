// The dialog that starts a run.

import { h, patch } from "../lib/dom.js";
import { ask, input, items, labelled, select } from "../lib/form.js";
import { link } from "../lib/page.js";
import { allRows, request } from "../lib/rest.js";
import { portName } from "../map/topology.js";
import { BASE, endpoints } from "./api.js";
import { EXPERIMENTS, SETTINGS } from "./experiments.js";

export async function askToStart() {
  const online = (await allRows(endpoints)).filter((one) => one.online);
  online.sort((a, b) => `${a.port}`.localeCompare(`${b.port}`, [], { numeric: true }));
  if (online.length < 2) {
    throw new Error("A run needs two hosts on which bulkhead-agent probe is running.");
  }
  /** @type {[string, string][]} */
  const agents = online.map(({ name, port }) => [
    name,
    port ? `${name} on ${portName(port)}` : name,
  ]);
  /** @type {[string, string][]} */
  const experiments = Object.entries(EXPERIMENTS).map(([name, { title }]) => [name, title]);
  const choice = select("Experiment", "experiment", experiments);
  const settings = h("div", { class: "fields" }, fieldsOf("guarantee"));
  choice.onchange = (event) => {
    patch(settings, null);
    patch(settings, fieldsOf(/** @type {HTMLSelectElement} */ (event.target).value));
  };
  let id = "";
  const started = await ask({
    title: "Start a run",
    wide: true,
    body: [
      h("p", {}, "A run fills the port under test, which its other users will notice."),
      choice,
      h(
        "div",
        { class: "fields" },
        select("Source", "source", agents),
        select("Sink", "sink", agents, agents[1]?.[0]),
      ),
      settings,
    ],
    confirm: "Start",
    async action(values) {
      const given = Object.entries(values).filter(([, value]) => value !== "");
      const body = given.map(([name, value]) => [
        name,
        items(value).length > 1 ? items(value) : value,
      ]);
      id = (await request("POST", `${BASE}/runs`, { body: Object.fromEntries(body) })).json.id;
      return true;
    },
  });
  if (started) {
    location.hash = link("probes", { run: id });
  }
}

/** @param {string} experiment */
function fieldsOf(experiment) {
  const fields = ["port", "trials", ...(EXPERIMENTS[experiment]?.settings ?? [])].map((name) => {
    const [label = name, hint] = SETTINGS[name] ?? [];
    return input(label, { name }, hint);
  });
  const consent = h("input", {
    type: "checkbox",
    name: "fillTable",
    value: "true",
    required: true,
  });
  const warning = "The switch takes no new connection while its table is full.";
  return [fields, experiment === "table-capacity" && labelled("Fill the table", consent, warning)];
}
