// Vouchers, and the guests who have or ask for access.

/** @import { Context } from "../../lib/page.js" */
/** @import { Tone } from "../../lib/parts.js" */
/** @import { List } from "../../lib/rest.js" */
import { toCsv } from "../../lib/csv.js";
import { h } from "../../lib/dom.js";
import { ask, input } from "../../lib/form.js";
import { relative } from "../../lib/format.js";
import { badge, button, code, codeLines, twoLines } from "../../lib/parts.js";
import { list, request } from "../../lib/rest.js";
import { actions, download, listTable } from "../../lib/table.js";
import { PORTAL } from "./api.js";

/**
 * @typedef {{id: string, user: string, name: string, note: string, state: string,
 *   sponsor?: string, decidedBy?: string, until: string}} Guest
 */

const LISTED = 10;

/** @type {Record<string, Tone>} */
const TONES = { waiting: "warn", active: "good", declined: "bad" };

/** @type {List<Guest>} */
const guests = list(`${PORTAL}/guests`, "guests", ({ id }) => id);

/** @param {Context} context */
export function guestsView(context) {
  return listTable(context, {
    source: guests,
    columns: [
      { title: "Guest", cell: (row) => twoLines(row.name || "–", code(row.user)) },
      { title: "Note", kind: "wide", cell: (row) => row.note || "–" },
      {
        title: "State",
        cell: (row) =>
          twoLines(
            badge(row.state, TONES[row.state]),
            row.sponsor ? `sponsor ${row.sponsor}` : `voucher by ${row.decidedBy}`,
          ),
      },
      { title: "Ends", cell: (row) => relative(row.until) },
      ...actions(context.helpdesk, (/** @type {Guest} */ row) =>
        button("End", () => end(row), "danger"),
      ),
    ],
    whenEmpty: "There is no voucher and no guest.",
    tools: context.helpdesk && button("New vouchers", issue, "primary"),
  });
}

function issue() {
  return ask({
    title: "New vouchers",
    body: [
      input("How many", { name: "count", type: "number", min: 1, value: 1, required: true }),
      input(
        "Hours",
        { name: "hours", type: "number", min: 1, value: 8, required: true },
        "From a voucher's first use",
      ),
      input("Note", { name: "note" }, "Goes into the audit log."),
    ],
    confirm: "Make",
    async action({ count, hours, note }) {
      const body = { count, seconds: Number(hours) * 3600, note };
      showCodes((await request("POST", `${PORTAL}/guests`, { body })).json.vouchers);
      return true;
    },
  });
}

/** @param {(Guest & {code: string})[]} vouchers */
function showCodes(vouchers) {
  const rows = vouchers.map((each) => ({ voucher: each.code, useBy: each.until, note: each.note }));
  ask({
    title: rows.length === 1 ? "Voucher" : `${rows.length} vouchers`,
    body: [
      h("p", {}, "Nothing shows this again. A guest types the code into the portal."),
      rows.length <= LISTED && h("div", {}, codeLines(rows.map((row) => row.voucher))),
      h(
        "div",
        {},
        button("Download CSV", () => download("vouchers.csv", toCsv(rows)), "primary"),
      ),
    ],
  });
}

/** @param {Guest} guest */
function end({ id, name, user }) {
  return ask({
    title: `End the pass of ${name || user}?`,
    body: h("p", {}, "Its grants end, and its voucher stops working."),
    confirm: "End",
    danger: true,
    async action() {
      await request("DELETE", `${PORTAL}/guests/${id}`);
      return "The pass has ended.";
    },
  });
}
