// Profiles, their plots, and the runs that make them.

/** @import { Context } from "../lib/page.js" */
/** @import { Profile, Run } from "./api.js" */
import { liveChart } from "../lib/chart.js";
import { h } from "../lib/dom.js";
import { ask, input, items, labelled, select } from "../lib/form.js";
import { link } from "../lib/page.js";
import { button, card, twoLines } from "../lib/parts.js";
import { allRows, get, request } from "../lib/rest.js";
import { actions, download, listTable } from "../lib/table.js";
import { API, chains, instances, profiles, runs } from "./api.js";

const AXES = {
  rate: "Requests a second",
  size: "Bytes of an answer",
  flows: "Flows",
  cpuPercent: "CPU percent",
};

/**
 * The chosen profile, or else the first, with the working point of a chain that uses it.
 * @param {string | null} chosen
 */
export async function plot(chosen) {
  const [all, used] = await Promise.all([allRows(profiles), allRows(chains)]);
  const modelled = all.filter((profile) => profile.chosen);
  const name = (modelled.find((profile) => profile.name === chosen) ?? modelled[0])?.name;
  const points = used.flatMap(({ functions, allocation, measured }) => {
    const share = allocation?.[functions.findIndex(({ profile }) => profile === name)];
    if (!share || !measured) {
      return [];
    }
    const [rate, flows] = [measured.rate, measured.flows].map((n) =>
      Math.ceil(n / share.instances),
    );
    return { rate, flows, size: measured.size, cpuPercent: share.cpuPercent };
  });
  return (
    name && card(`Profile of ${name}`, await liveChart(`${API}/profiles/${name}/chart`, points[0]))
  );
}

/** @param {Context} context */
export function profileTable(context) {
  return listTable(context, {
    title: "Profiles",
    param: "find",
    source: profiles,
    tools: context.admin && [
      button("Import", importProfile),
      button("Measure", startRun, "primary"),
    ],
    columns: [
      {
        title: "Profile",
        cell: ({ name }) => h("a", { href: link("sizing", { profile: name }) }, name),
      },
      { title: "Working points", kind: "number", cell: (row) => row.configurations },
      { title: "Samples", kind: "number", cell: (row) => row.samples },
      {
        title: "Model",
        kind: "wide",
        cell: ({ chosen, models }) =>
          chosen &&
          twoLines(chosen, `off by about ${Math.round(100 * Math.expm1(models[0].rmse))}%`),
      },
      ...actions(true, (/** @type {Profile} */ { name }) => [
        button("Export", async () =>
          download(`${name}.json`, JSON.stringify(await get(`${API}/profiles/${name}`))),
        ),
        context.admin && button("Remove", () => remove(name)),
      ]),
    ],
    whenEmpty: "No function has been measured.",
  });
}

/** @param {Context} context */
export function runTable(context) {
  return listTable(context, {
    title: "Runs",
    param: "run",
    source: runs,
    columns: [
      { title: "Profile", cell: (row) => row.profile },
      { title: "State", cell: (row) => twoLines(row.state, row.error) },
      {
        title: "Samples",
        kind: "wide",
        cell: ({ profile, done, total }) =>
          h(
            "div",
            { class: "gauge" },
            h("meter", { value: done / total, "aria-label": `Progress of ${profile}` }),
            h("span", {}, `${done} of ${total}`),
          ),
      },
      ...actions(context.admin, (/** @type {Run} */ { profile, state }) => {
        const verb = state === "running" ? "Cancel" : "Resume";
        return (
          state !== "done" &&
          button(verb, () => request("POST", `${API}/runs/${profile}/${verb.toLowerCase()}`))
        );
      }),
    ],
    whenEmpty: "No run has been started.",
  });
}

async function startRun() {
  const spares = await allRows(instances, { test: "true" });
  return ask({
    title: "Measure a function",
    body: [
      input("Name of the profile", { name: "profile", required: true }),
      select(
        "Spare instance",
        "instance",
        spares.map(({ name }) => [name, name]),
      ),
      Object.entries(AXES).map(([name, label]) =>
        input(label, { name, required: true }, "Up to ten values"),
      ),
    ],
    confirm: "Start",
    async action(values) {
      const grid = Object.fromEntries(Object.keys(AXES).map((name) => [name, items(values[name])]));
      const { json } = await request("POST", `${API}/runs`, { body: { ...values, ...grid } });
      return `Taking ${json.total} samples.`;
    },
  });
}

function importProfile() {
  const chooser = h("input", { type: "file", accept: ".json", required: true });
  return ask({
    title: "Import a profile",
    body: [input("Name", { name: "name", required: true }), labelled("File", chooser)],
    confirm: "Import",
    async action({ name }) {
      await request("PUT", `${API}/profiles/${encodeURIComponent(name)}`, {
        body: await chooser.files?.[0].text(),
      });
      return `${name} is imported.`;
    },
  });
}

/** @param {string} name */
function remove(name) {
  return ask({
    title: `Remove ${name}?`,
    body: h("p", {}, "Its samples are lost, unless you have exported them."),
    confirm: "Remove",
    danger: true,
    async action() {
      await request("DELETE", `${API}/profiles/${name}`);
      return `${name} is removed.`;
    },
  });
}
