// The list of runs, and one run with its plots and figures.

/** @import { Context, Page } from "../lib/page.js" */
/** @import { Column } from "../lib/table.js" */
/** @import { Run } from "./api.js" */
import { h } from "../lib/dom.js";
import { absolute, relative } from "../lib/format.js";
import { announceChange, live } from "../lib/live.js";
import { link } from "../lib/page.js";
import { button, card, notice, twoLines } from "../lib/parts.js";
import { get, request } from "../lib/rest.js";
import { actions, listTable } from "../lib/table.js";
import { loadSwitches, portName, withSwitchNames } from "../map/topology.js";
import { BASE, runs } from "./api.js";
import { titleOf } from "./experiments.js";
import { downloads, figure, plot, runLink, verdict } from "./run-widgets.js";
import { askToStart } from "./start.js";

/** @type {Column<Run>[]} */
const COLUMNS = [
  { title: "Run", cell: (run) => twoLines(runLink(run), relative(run.started)) },
  { title: "Experiment", cell: (run) => titleOf(run.experiment) },
  { title: "Port", cell: (run) => h("span", { title: run.port }, portName(run.port)) },
  { title: "Result", kind: "wide", cell: outcome },
];

/** @type {Page} */
export const page = {
  id: "probes",
  title: "Runs",
  summary: "Experiments with real traffic, and what they found.",
  icon: "M9 3h6M10 3v6l-5 10a1.4 1.4 0 0 0 1.3 2h11.4a1.4 1.4 0 0 0 1.3-2l-5-10V3M7.5 15h9",
  render(context) {
    const id = context.params.get("run");
    return [id ? live(context.signal, () => details(context, id)).element : list(context)];
  },
};

/** @param {Context} context */
function list(context) {
  return listTable(context, {
    source: withSwitchNames(runs),
    columns: [...COLUMNS, ...actions(context.admin, cancelButton)],
    whenEmpty: "No experiment has been run.",
    tools: context.admin && button("Start a run", askToStart, "primary"),
  });
}

/**
 * @param {Context} context
 * @param {string} id
 */
async function details(context, id) {
  /** @type {[Run, unknown]} */
  const [run] = await Promise.all([get(`${BASE}/runs/${encodeURIComponent(id)}`), loadSwitches()]);
  const { make, queueSelection: found, plots = [], metrics = {}, discarded = [] } = run;
  const settings = Object.entries(run.settings).map(([name, value]) => `${name}=${value}`);
  const figures = Object.values(metrics).map((metric) =>
    h("div", {}, h("dt", {}, metric.label), h("dd", {}, figure(metric))),
  );
  return [
    h("p", {}, h("a", { href: link("probes") }, "All runs")),
    card(
      `Run ${run.id}: ${titleOf(run.experiment)} on ${portName(run.port)}`,
      h(
        "div",
        { class: "row spread" },
        h("div", {}, outcome(run)),
        context.admin && cancelButton(run),
      ),
      found &&
        h("p", {}, `Selecting a queue by set_queue: ${found.setQueue}. By DSCP: ${found.dscp}.`),
      discarded.map((reason) => notice("warn", "A trial was repeated.", reason)),
      h(
        "small",
        {},
        `From ${run.source} to ${run.sink}, started `,
        absolute(run.started),
        `. ${make.manufacturer} ${make.hardware} ${make.firmware}, over ${run.channel.toUpperCase()}. ${settings.join(" ")}`,
      ),
      run.verdict && downloads(run.id),
    ),
    plots.length > 0 &&
      card(
        "Plots",
        h(
          "div",
          { class: "plots" },
          plots.map(({ name, title }) => plot(run, name, title)),
        ),
      ),
    figures.length > 0 &&
      card(
        "Figures",
        h("dl", { class: "figures" }, figures),
        h(
          "small",
          {},
          "Means, with 95% confidence intervals if there were several trials. Rates count Ethernet frames.",
        ),
      ),
  ];
}

/** @param {Run} run */
function outcome(run) {
  if (run.verdict) {
    return [verdict(run.verdict), " ", run.reason];
  }
  const bar = h("progress", { value: run.progress, "aria-label": "Progress" });
  return h("div", { class: "gauge" }, bar, h("span", {}, run.activity));
}

/** @param {Run} run */
function cancelButton({ id, state }) {
  async function cancel() {
    await request("DELETE", `${BASE}/runs/${id}`);
    announceChange();
  }
  return state === "running" && button("Cancel run", cancel, "danger");
}
