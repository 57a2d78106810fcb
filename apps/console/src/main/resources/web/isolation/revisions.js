// The policy's revisions: who changed what, and the way back.

/** @import { Context } from "../lib/page.js" */
/** @import { Policy, Revision } from "./api.js" */
import { h } from "../lib/dom.js";
import { ask } from "../lib/form.js";
import { relative } from "../lib/format.js";
import { button, twoLines } from "../lib/parts.js";
import { get } from "../lib/rest.js";
import { actions, listTable } from "../lib/table.js";
import { BASE, loadPolicy, revisions } from "./api.js";
import { differences } from "./difference.js";
import { differenceList, review } from "./review.js";

/** @param {Context} context */
export function revisionsView(context) {
  return listTable(context, {
    source: revisions,
    columns: [
      { title: "Revision", kind: "number", cell: (row) => row.number },
      { title: "When", cell: (row) => relative(row.time) },
      { title: "Author", cell: (row) => twoLines(row.author, row.from) },
      { title: "Change", kind: "wide", cell: (row) => row.summary },
      ...actions(true, (/** @type {Revision} */ row) => [
        button("Show", () => show(row)),
        context.admin && button("Roll back to this", () => rollBack(row)),
      ]),
    ],
    whenEmpty: "The policy has never been changed.",
  });
}

/**
 * @param {number} number
 * @returns {Promise<Policy>}
 */
function policyAt(number) {
  return get(`${BASE}/policy/revisions/${number}`);
}

/** @param {Revision} revision */
async function show({ number, author }) {
  const [before, after] = await Promise.all([policyAt(number - 1), policyAt(number)]);
  return ask({
    title: `Revision ${number}`,
    wide: true,
    body: [h("p", {}, `What ${author} changed:`), differenceList(differences(before, after))],
  });
}

/** @param {Revision} revision */
async function rollBack({ number }) {
  return review(await loadPolicy(), JSON.stringify(await policyAt(number)));
}
