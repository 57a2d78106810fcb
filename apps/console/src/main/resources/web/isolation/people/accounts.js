// The portal's local accounts.

/** @import { Context } from "../../lib/page.js" */
/** @import { Account } from "./api.js" */
import { h } from "../../lib/dom.js";
import { ask, input, names } from "../../lib/form.js";
import { link } from "../../lib/page.js";
import { badge, button, twoLines } from "../../lib/parts.js";
import { request } from "../../lib/rest.js";
import { actions, listTable } from "../../lib/table.js";
import { accounts, PORTAL } from "./api.js";
import { importAccounts, showPasswords } from "./import.js";

/** @param {Context} context */
export function accountsView(context) {
  return listTable(context, {
    source: accounts,
    columns: [
      { title: "User", cell: (row) => twoLines(h("strong", {}, row.name), row.displayName) },
      { title: "Groups", kind: "wide", cell: (row) => row.groups.join(", ") || "–" },
      { title: "State", cell: stateBadge },
      {
        title: "Access",
        cell: (row) => h("a", { href: link("grants", { q: row.name }) }, "Grants"),
      },
      ...actions(context.helpdesk, (/** @type {Account} */ row) => [
        context.admin && button("Edit", () => edit(row)),
        button("Reset password", () => resetPassword(row)),
        context.admin && [
          button(row.disabled ? "Enable" : "Disable", () => toggle(row)),
          button("Delete", () => remove(row), "danger"),
        ],
      ]),
    ],
    whenEmpty: "There is no local account. A directory's users are not listed here.",
    tools: [
      context.helpdesk && button("Remove an authenticator", removeAuthenticator),
      context.admin && [
        button("Import CSV", importAccounts),
        button("New account", add, "primary"),
      ],
    ],
  });
}

/** @param {Account} account */
function stateBadge({ disabled, mustChangePassword }) {
  if (disabled) {
    return badge("disabled", "bad");
  }
  return mustChangePassword ? badge("one-time password", "warn") : badge("active", "good");
}

/** @param {Account} account */
function pathOf({ name }) {
  return `${PORTAL}/accounts/${encodeURIComponent(name)}`;
}

/** @param {Account} [account] */
function fields(account) {
  return [
    input("Full name", { name: "displayName", value: account?.displayName }),
    input("Groups", { name: "groups", value: account?.groups.join(", ") }, "Separated by commas"),
  ];
}

function add() {
  return ask({
    title: "New account",
    body: [input("User name", { name: "name", required: true }), fields()],
    confirm: "Add",
    async action(values) {
      const body = { ...values, groups: names(values.groups) };
      showPasswords([(await request("POST", `${PORTAL}/accounts`, { body })).json]);
      return true;
    },
  });
}

/** @param {Account} account */
function edit(account) {
  return ask({
    title: `Edit ${account.name}`,
    body: [fields(account), h("p", {}, "Access that needed a group ends with it, at once.")],
    confirm: "Save",
    async action(values) {
      await request("PUT", pathOf(account), { body: { ...values, groups: names(values.groups) } });
      return `Saved ${account.name}.`;
    },
  });
}

/** @param {Account} account */
function resetPassword(account) {
  return ask({
    title: `Reset the password of ${account.name}?`,
    body: h("p", {}, "They are signed out everywhere, and get a one-time password."),
    confirm: "Reset",
    danger: true,
    async action() {
      showPasswords([(await request("POST", `${pathOf(account)}/reset-password`)).json]);
      return true;
    },
  });
}

/** @param {Account} account */
function toggle(account) {
  const disabled = !account.disabled;
  const verb = disabled ? "Disable" : "Enable";
  return ask({
    title: `${verb} ${account.name}?`,
    body: h("p", {}, disabled ? "Their sessions and grants end." : "They can sign in again."),
    confirm: verb,
    danger: disabled,
    async action() {
      await request("PUT", pathOf(account), { body: { disabled } });
      return `${verb}d ${account.name}.`;
    },
  });
}

/** @param {Account} account */
function remove(account) {
  return ask({
    title: `Delete ${account.name}?`,
    body: h("p", {}, "Their sessions and grants end. The audit log keeps what they did."),
    confirm: "Delete",
    danger: true,
    async action() {
      await request("DELETE", pathOf(account));
      return `Deleted ${account.name}.`;
    },
  });
}

/** By name, since a directory's users have authenticators too. */
function removeAuthenticator() {
  return ask({
    title: "Remove an authenticator",
    body: [
      h("p", {}, "The user is signed out everywhere, and can then set up a new one."),
      input("User name", { name: "name", required: true }),
    ],
    confirm: "Remove",
    danger: true,
    async action({ name }) {
      await request("DELETE", `${PORTAL}/users/${encodeURIComponent(name)}/second-factor`);
      return `${name} can set up a new authenticator.`;
    },
  });
}
