/** @import { Page, Query } from "../lib/page.js" */
/** @import { Column } from "../lib/table.js" */
/** @import { FlowRule, Trace } from "./api.js" */
import { h } from "../lib/dom.js";
import { input, select, valuesOf } from "../lib/form.js";
import { duration, relative } from "../lib/format.js";
import { live } from "../lib/live.js";
import { remember } from "../lib/page.js";
import { button, card, code, codeLines, empty, notice } from "../lib/parts.js";
import { get, RestError } from "../lib/rest.js";
import { table } from "../lib/table.js";
import { switchName } from "../map/topology.js";
import { mapView } from "../map/view.js";
import { BASE } from "./api.js";
import { pathText } from "./cells.js";
import { grant } from "./grants.js";
import { sceneLoader } from "./map-data.js";

/** @type {Column<FlowRule>[]} */
const RULE_COLUMNS = [
  { title: "Switch", cell: (row) => switchName(row.switch) },
  { title: "Match", kind: "wide", cell: (row) => code(row.match.join(" ")) },
  { title: "Actions", cell: (row) => codeLines(row.actions) },
  { title: "Priority", kind: "number", cell: (row) => row.priority },
  { title: "Lifetime", cell: (row) => (row.hardTimeout ? duration(row.hardTimeout) : "–") },
];

/** @type {Page} */
export const tracePage = {
  id: "trace",
  title: "Trace",
  summary: "What would become of a connection, and why. Nothing is sent.",
  icon: "M4 10a6 6 0 1 0 12 0 6 6 0 1 0-12 0M15 15l6 6",
  render({ helpdesk, params, signal }) {
    const form = traceForm(params);
    /** @type {Query} */
    let asked = params.has("source") ? valuesOf(form) : {};
    const loadScene = sceneLoader();
    const show = mapView();

    const result = live(signal, async () => {
      if (!asked.source) {
        return card(
          null,
          empty("Give a source and a destination to see the verdict and the path."),
        );
      }
      /** @type {Trace} */
      let trace;
      try {
        trace = await get(`${BASE}/trace`, asked);
      } catch (error) {
        if (error instanceof RestError && error.status === 400) {
          return notice("warn", "Cannot trace this", error.message);
        }
        throw error;
      }
      const map = trace.path.length > 0 && show(await loadScene(trace));
      return [
        verdict(trace, helpdesk),
        trace.warnings.map((warning) => notice("warn", "QoS may not hold", warning)),
        map && card(`Path: ${pathText(trace)}`, h("small", {}, `Why: ${trace.pathReason}.`), map),
        trace.rules.length > 0 && card("Rules it would get", table(RULE_COLUMNS, trace.rules)),
      ];
    });

    form.onsubmit = (event) => {
      event.preventDefault();
      asked = valuesOf(form);
      remember({ port: null, sourcePort: null, ...asked });
      result.refresh();
    };
    return [card(null, form), result.element];
  },
};

/** @param {URLSearchParams} params */
function traceForm(params) {
  /** @param {string} name */
  const named = (name) => ({ name, value: params.get(name) });
  const port = { type: "number", min: 1, max: 65535 };
  const protocols = ["tcp", "udp", "icmp", "esp", "gre", "sctp"];
  const form = h(
    "form",
    { class: "inline" },
    input("Source", { ...named("source"), required: true, placeholder: "IP address or user" }),
    input("Destination", { ...named("destination"), required: true, placeholder: "IP address" }),
    select(
      "Protocol",
      "protocol",
      protocols.map((p) => [p, p.toUpperCase()]),
      params.get("protocol"),
    ),
    input("Port", { ...named("port"), ...port, required: true }),
    input("Source port", { ...named("sourcePort"), ...port, placeholder: "any" }),
    h("button", { type: "submit", class: "primary" }, "Trace"),
  );
  function offerPorts() {
    for (const field of form.querySelectorAll("[type=number]")) {
      field.toggleAttribute("disabled", !["tcp", "udp"].includes(valuesOf(form).protocol));
    }
  }
  form.onchange = offerPorts;
  offerPorts();
  return form;
}

/**
 * @param {Trace} trace
 * @param {boolean} helpdesk
 */
function verdict({ verdict, reason, obstacle, until, basis, source, service }, helpdesk) {
  if (verdict === "deny") {
    const grantable = helpdesk && service && basis === "default-deny";
    const offer = grantable && button(`Grant ${service}`, () => grant(source, service));
    return notice("bad", "Denied", reason, offer);
  }
  if (obstacle) {
    return notice("warn", "Allowed, but it would not get through", `${reason}; ${obstacle}`);
  }
  return notice("good", "Allowed", [reason, until && [" (ends ", relative(until), ")"]]);
}
