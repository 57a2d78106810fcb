/** @import { Page } from "../lib/page.js" */
/** @import { Column } from "../lib/table.js" */
import { h, patch } from "../lib/dom.js";
import { input, valuesOf } from "../lib/form.js";
import { absolute, counted } from "../lib/format.js";
import { queryString, remember } from "../lib/page.js";
import { badge, card, code, empty, loading, messageOf, notice, twoLines } from "../lib/parts.js";
import { get } from "../lib/rest.js";
import { table } from "../lib/table.js";
import { BASE } from "./api.js";

/**
 * @typedef {{user: string, service: string, address: string, from: string, until: string,
 *   grantedBy: string, approvedBy: string, approvalSkipped: boolean, reason: string,
 *   daysUsed: number}} Period
 */

const SHOWN = 200;
const USUAL_DAYS = 30;

/** @type {Column<Period>[]} */
const COLUMNS = [
  { title: "User", cell: (row) => twoLines(row.user || "–", code(row.address)) },
  { title: "Service", cell: (row) => h("strong", {}, row.service) },
  { title: "Held", cell: (row) => twoLines(absolute(row.from), ["until ", absolute(row.until)]) },
  {
    title: "Decided by",
    cell: (row) => [
      twoLines(row.grantedBy, row.approvedBy && "as approver"),
      row.approvalSkipped && badge("without approval", "warn"),
    ],
  },
  { title: "Reason", kind: "wide", cell: (row) => row.reason || "–" },
  { title: "Days used", kind: "number", cell: (row) => row.daysUsed },
];

/** @type {Page} */
export const accessReportPage = {
  id: "access-report",
  title: "Access report",
  summary: "Who held and who used a service between two dates, who approved it, and why.",
  icon: "M4 20V4M4 20h16M9 16v-5M14 16V7M19 16v-3",
  render({ params }) {
    const monthAgo = new Date(Date.now() - USUAL_DAYS * 86_400_000).toISOString().slice(0, 10);
    const form = h(
      "form",
      { class: "inline" },
      input("First day", { name: "since", type: "date", value: params.get("since") ?? monthAgo }),
      input("Last day", { name: "until", type: "date", value: params.get("until") }),
      input("Service", { name: "service", value: params.get("service"), placeholder: "any" }),
      input("User", { name: "user", value: params.get("user"), placeholder: "any" }),
      h("button", { type: "submit", class: "primary" }, "Show"),
    );
    const result = h("div", { class: "stack" });
    // Not live, since each report reads the whole log.
    async function show() {
      patch(result, loading());
      const failure = (/** @type {unknown} */ error) =>
        notice("bad", "No report", messageOf(error));
      patch(result, await report(valuesOf(form)).catch(failure));
    }
    form.onsubmit = (event) => {
      event.preventDefault();
      remember(valuesOf(form));
      show();
    };
    show();
    return [card(null, form), card(null, result)];
  },
};

/** @param {Record<string, string>} scope */
async function report(scope) {
  /** @type {{periods: Period[], more: boolean}} */
  const { periods, more } = await get(`${BASE}/access-report`, { ...scope, limit: SHOWN });
  if (periods.length === 0) {
    return empty("Nobody held a grant like this on those days.");
  }
  const href = `${location.origin}${BASE}/access-report.csv${queryString(scope)}`;
  const size = more ? `The first ${SHOWN} rows` : counted(periods.length, "row");
  const link = h("a", { href, download: "access-report.csv" }, "Download all as CSV");
  return [h("p", {}, `${size}. Days are in UTC. `, link), table(COLUMNS, periods)];
}
