/** @import { Page } from "../lib/page.js" */
/** @import { List } from "../lib/rest.js" */
import { h } from "../lib/dom.js";
import { ask, input, items, select } from "../lib/form.js";
import { relative } from "../lib/format.js";
import { button, code } from "../lib/parts.js";
import { list, request } from "../lib/rest.js";
import { actions, listTable } from "../lib/table.js";

/** @typedef {{name: string, role: string, apis: string[], createdBy: string, expires: string}} Token */

const API = "/onos/bulkhead/api/tokens";

/** @type {List<Token>} */
const tokens = list(API, "tokens", ({ name }) => name);

/** @type {Page} */
export const tokensPage = {
  id: "tokens",
  title: "API tokens",
  summary: "A token stands for the operator who made it, with one role and for a limited time.",
  icon: "M3 12a4 4 0 1 0 8 0 4 4 0 1 0-8 0M11 12h10v4M17 12v3",
  render: (context) => [
    listTable(context, {
      source: tokens,
      columns: [
        { title: "Name", cell: (row) => h("strong", {}, row.name) },
        { title: "Role", cell: (row) => row.role },
        { title: "APIs", kind: "wide", cell: (row) => row.apis.join(", ") || "all" },
        { title: "Made by", cell: (row) => row.createdBy },
        { title: "Expires", cell: (row) => relative(row.expires) },
        ...actions(context.admin, (/** @type {Token} */ row) =>
          button("Revoke", () => revoke(row), "danger"),
        ),
      ],
      whenEmpty: "There is no API token.",
      tools: context.admin && button("New token", issue, "primary"),
    }),
  ],
};

function issue() {
  return ask({
    title: "New API token",
    body: [
      input("Name", { name: "name", required: true }),
      select("Role", "role", [
        ["viewer", "Viewer"],
        ["approver", "Approver"],
        ["helpdesk", "Help desk"],
        ["admin", "Administrator"],
      ]),
      input("APIs", { name: "apis" }, "As in dosguard, isolation/portal. Empty for all."),
      input("Days", { name: "days", type: "number", min: 1, value: 90, required: true }),
    ],
    confirm: "Make",
    async action({ name, role, apis, days }) {
      const body = { name, role, apis: items(apis), seconds: Number(days) * 86_400 };
      const { token } = (await request("POST", API, { body })).json;
      ask({
        title: `The token ${name}`,
        wide: true,
        body: [
          h("p", {}, "Nothing shows it again. Send it after Authorization: Bearer."),
          code(token),
        ],
      });
      return true;
    },
  });
}

/** @param {Token} token */
function revoke({ name }) {
  return ask({
    title: `Revoke ${name}?`,
    body: h("p", {}, "Whatever uses it is refused from now on."),
    confirm: "Revoke",
    danger: true,
    async action() {
      await request("DELETE", `${API}/${name}`);
      return `Revoked ${name}.`;
    },
  });
}
