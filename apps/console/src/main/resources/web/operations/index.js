/** @import { App } from "../lib/page.js" */
/** @import { Tone } from "../lib/parts.js" */
import { h } from "../lib/dom.js";
import { live } from "../lib/live.js";
import { badge, card, code, tiles } from "../lib/parts.js";
import { get } from "../lib/rest.js";
import { loadSwitches, switchName } from "../map/topology.js";
import { tokensPage } from "./tokens.js";

/**
 * @typedef {"ok" | "warning" | "problem"} Result
 * @typedef {{check: string, claim: string, result: Result}} Check
 * @typedef {{check: string, subject: string, message: string, remedy: string}} Finding
 * @typedef {{problems: number, warnings: number, checks: Check[], findings: Finding[]}} Diagnosis
 */

/** @type {Record<Result, Tone>} */
const TONES = { ok: "good", warning: "warn", problem: "bad" };

/** @type {App} */
export default {
  title: "Operations",
  pages: [
    tokensPage,
    {
      id: "doctor",
      title: "Doctor",
      summary: "What weakens this deployment, and how to fix it.",
      icon: "M9 4h6v5h5v6h-5v5H9v-5H4V9h5z",
      render: (context) => [live(context.signal, overview).element],
    },
  ],
};

async function overview() {
  /** @type {[Diagnosis, unknown]} */
  const [{ problems, warnings, checks, findings }] = await Promise.all([
    get("/onos/bulkhead/api/doctor"),
    loadSwitches(),
  ]);
  return [
    tiles([
      { label: "Problems", value: problems },
      { label: "Warnings", value: warnings },
      { label: "Checks passed", value: checks.filter(({ result }) => result === "ok").length },
    ]),
    card(
      "Checks",
      h(
        "ul",
        { class: "checks" },
        checks.map((check) => row(check, findings)),
      ),
    ),
  ];
}

/**
 * @param {Check} check
 * @param {Finding[]} findings
 */
function row({ check, claim, result }, findings) {
  const own = findings.filter((finding) => finding.check === check);
  return h(
    "li",
    { key: check },
    badge(result, TONES[result]),
    h("div", {}, h("strong", {}, claim), own.map(explain)),
  );
}

/** @param {Finding} finding */
function explain({ subject, message, remedy }) {
  return h(
    "div",
    { class: "finding" },
    h("p", {}, code(subject.startsWith("of:") ? switchName(subject) : subject), ": ", message),
    h("p", {}, "To fix: ", withCommands(remedy)),
  );
}

/** @param {string} text Commands are in backquotes. */
function withCommands(text) {
  return text.split("`").map((part, index) => (index % 2 === 1 ? code(part) : part));
}
