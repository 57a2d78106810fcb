// The switches' profiles, and one experiment's results side by side.

/** @import { Context, Page } from "../lib/page.js" */
/** @import { Column } from "../lib/table.js" */
/** @import { Profile, Run } from "./api.js" */
import { h } from "../lib/dom.js";
import { ask } from "../lib/form.js";
import { relative } from "../lib/format.js";
import { live } from "../lib/live.js";
import { link } from "../lib/page.js";
import { badge, button, card, empty, twoLines } from "../lib/parts.js";
import { allRows, request } from "../lib/rest.js";
import { actions, table } from "../lib/table.js";
import { loadSwitches, portName } from "../map/topology.js";
import { BASE, profiles } from "./api.js";
import { EXPERIMENTS, titleOf } from "./experiments.js";
import { downloads, figure, plot, runLink, verdict } from "./run-widgets.js";

/** @type {Column<Profile>[]} */
const COLUMNS = [
  { title: "Switch", cell: (one) => twoLines(one.name, relative(one.updated)) },
  {
    title: "Make",
    cell: ({ make }) => twoLines(`${make.manufacturer} ${make.hardware}`, make.firmware),
  },
  {
    title: "Fitness",
    kind: "wide",
    cell: (one) => [one.stale ? badge("stale", "warn") : verdict(one.fitness), " ", one.reason],
  },
  { title: "Queue by", cell: (one) => one.queueSelection ?? "–" },
  { title: "Table", kind: "number", cell: (one) => one.tableCapacity?.toLocaleString() ?? "–" },
];

/** @type {Page} */
export const page = {
  id: "fitness",
  title: "Fitness",
  summary: "What each switch was seen to do, side by side.",
  icon: "M5 20V10M12 20V4M19 20v-7",
  render: (context) => [live(context.signal, () => load(context)).element],
};

/** @param {Context} context */
async function load(context) {
  const [all] = await Promise.all([allRows(profiles), loadSwitches()]);
  if (all.length === 0) {
    const start = h("a", { href: link("probes") }, "a run");
    return card(null, empty("No switch has been probed. Its profile begins with ", start, "."));
  }
  const forgetting = actions(context.admin, (/** @type {Profile} */ one) =>
    button("Forget", () => forget(one)),
  );
  const results = all.flatMap((profile) => profile.results);
  const done = Object.keys(EXPERIMENTS).filter((name) =>
    results.some((run) => run.experiment === name),
  );
  const chosen = done.find((name) => name === context.params.get("experiment")) ?? done[0] ?? "";
  const tabs = done.map((experiment) =>
    h(
      "a",
      { href: link("fitness", { experiment }), "aria-current": experiment === chosen && "page" },
      titleOf(experiment),
    ),
  );
  return [
    card(
      "Profiles",
      table([...COLUMNS, ...forgetting], all, (one) => one.device),
      downloads(),
    ),
    card(
      "Comparison",
      h("nav", { class: "tabs", "aria-label": "Experiments" }, tabs),
      comparison(
        results.filter((run) => run.experiment === chosen),
        EXPERIMENTS[chosen]?.plot,
      ),
    ),
  ];
}

/**
 * @param {Run[]} runs
 * @param {string} [plotName]
 */
function comparison(runs, plotName) {
  const channels = new Set(runs.map((run) => run.channel));
  /** @param {Run} run */
  const name = (run) =>
    portName(run.port) + (channels.size > 1 ? `, ${run.channel.toUpperCase()}` : "");
  const panels = runs.map((run) =>
    h(
      "div",
      { class: "stack", key: run.id },
      h(
        "div",
        { class: "row" },
        h("strong", {}, name(run)),
        verdict(run.verdict ?? ""),
        runLink(run),
      ),
      plotName &&
        Object.keys(run.metrics ?? {}).length > 0 &&
        plot(run, plotName, `The plot of run ${run.id}`),
      h("p", {}, run.reason),
    ),
  );
  const metrics = new Map(runs.flatMap((run) => Object.entries(run.metrics ?? {})));
  /** @type {Column<string>[]} */
  const columns = runs.map((run) => ({
    title: name(run),
    kind: "number",
    cell: (key) => figure(run.metrics?.[key]),
  }));
  columns.unshift({ title: "Figure", kind: "wide", cell: (key) => metrics.get(key)?.label });
  return [
    h("div", { class: "plots" }, panels),
    metrics.size > 0 && table(columns, [...metrics.keys()]),
  ];
}

/** @param {Profile} profile */
function forget({ device, name }) {
  return ask({
    title: `Forget the profile of ${name}?`,
    body: h("p", {}, "The switch will count as never probed. Its runs stay."),
    confirm: "Forget",
    danger: true,
    async action() {
      await request("DELETE", `${BASE}/profiles/${device}`);
      return `Forgot the profile of ${name}.`;
    },
  });
}
