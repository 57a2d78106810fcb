// Importing accounts, and handing over their one-time passwords.

/** @import { Import, IssuedAccount } from "./api.js" */
import { toCsv } from "../../lib/csv.js";
import { h, patch } from "../../lib/dom.js";
import { ask, labelled } from "../../lib/form.js";
import { counted } from "../../lib/format.js";
import { repeat } from "../../lib/live.js";
import { button, code, notice } from "../../lib/parts.js";
import { get, request } from "../../lib/rest.js";
import { download, table } from "../../lib/table.js";
import { PORTAL } from "./api.js";

/** For a thousand passwords, on a slow machine. */
const IMPORT_TIMEOUT_MS = 600_000;
const PROGRESS_MS = 500;
const LISTED = 10;

export function importAccounts() {
  const chooser = h("input", { type: "file", accept: ".csv,text/csv", required: true });
  const hint =
    "CSV in UTF-8, with the column username and any of display name, groups, password and disabled.";
  return ask({
    title: "Import accounts",
    body: labelled("File", chooser, hint),
    confirm: "Check",
    async action() {
      const file = chooser.files?.[0];
      confirmImport(file, await send(file, true));
      return true;
    },
  });
}

/**
 * @param {File | undefined} body
 * @param {boolean} dryRun
 * @returns {Promise<Import>}
 */
async function send(body, dryRun) {
  const options = {
    body,
    headers: { "Content-Type": "text/csv" },
    query: { dryRun: `${dryRun}` },
    timeoutMs: IMPORT_TIMEOUT_MS,
  };
  return (await request("POST", `${PORTAL}/accounts.csv`, options)).json;
}

/**
 * @param {File | undefined} file
 * @param {Import} check
 */
function confirmImport(file, { accounts, ignoredColumns }) {
  /** @param {string} kind */
  const count = (kind) => accounts.filter(({ change }) => change === kind).length;
  const progress = h("div", { role: "status" });
  ask({
    title: `Import ${counted(accounts.length, "account")}?`,
    body: [
      h(
        "p",
        {},
        `${count("created")} new, ${count("updated")} updated, ${count("unchanged")} unchanged.`,
      ),
      ignoredColumns.length > 0 && notice("warn", "Ignored columns", ignoredColumns.join(", ")),
      progress,
    ],
    confirm: "Import",
    async action() {
      const running = new AbortController();
      repeat(() => showProgress(progress), PROGRESS_MS, running.signal);
      const result = await send(file, false).finally(() => running.abort());
      showPasswords(result.accounts);
      return `Imported ${counted(result.accounts.length, "account")}.`;
    },
  });
}

/** @param {HTMLElement} element */
async function showProgress(element) {
  // The import's own reply tells of any failure.
  const { importing } = await get(`${PORTAL}/status`).catch(() => ({}));
  if (importing) {
    const bar = h("progress", { value: importing.done, max: importing.total });
    patch(element, [bar, ` ${importing.done} of ${importing.total} passwords`]);
  }
}

/** @param {IssuedAccount[]} accounts */
export function showPasswords(accounts) {
  const rows = accounts.flatMap(({ name, displayName, password }) =>
    password ? [{ name, displayName, password }] : [],
  );
  if (rows.length === 0) {
    return;
  }
  ask({
    title: rows.length === 1 ? "One-time password" : `${rows.length} one-time passwords`,
    body: [
      h("p", {}, "Nothing shows this again. Users choose their own password when they sign in."),
      rows.length <= LISTED &&
        table(
          [
            { title: "User", cell: (row) => row.name },
            { title: "Password", cell: (row) => code(row.password) },
          ],
          rows,
        ),
      h(
        "div",
        {},
        button("Download CSV", () => download("passwords.csv", toCsv(rows)), "primary"),
      ),
    ],
  });
}
