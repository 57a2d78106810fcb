// Signing in, and the user's own account.
import { h } from "./dom.js";
import { send, store } from "./store.js";
import { field, form, intro, pill } from "./widgets.js";

/** @import { State } from "./types.js" */

export function signInPage() {
  const fields = [
    store.wasSignedOut &&
      h("p.note", { "data-key": "ended" }, "Your session has ended. Sign in again."),
    field("User name", "input", {
      name: "name",
      autocomplete: "username",
      autocapitalize: "none",
      spellcheck: "false",
      required: true,
    }),
    password("Password", "password", "current-password"),
  ];
  return [
    h("h1", {}, "Network access"),
    h("p.muted", {}, "Sign in to open the services that you need on this device."),
    form("form.card", fields, h("button.primary", { type: "submit" }, "Sign in"), (values) =>
      send("sign-in", values),
    ),
  ];
}

/** @param {State} state */
export function accountPage({ user }) {
  return [
    intro("Account", "Your groups decide which services you may use."),
    h(
      "section.card.narrow",
      {},
      h(
        "div",
        {},
        h("h2", {}, user.displayName),
        user.name !== user.displayName && h("p.muted.small", {}, user.name),
      ),
      h(
        "div.actions",
        {},
        user.groups.length
          ? user.groups.map((group) => pill(group))
          : h("span.muted", {}, "You are in no group."),
      ),
    ),
    user.local
      ? passwordForm()
      : h(
          "p.muted",
          {},
          "Your password is kept by your organisation's directory. Change it there.",
        ),
  ];
}

function passwordForm() {
  const fields = [
    h(
      "div",
      {},
      h("h2", {}, "Change password"),
      h("p.muted.small", {}, "This signs your other devices out."),
    ),
    password("Current password", "current", "current-password"),
    password("New password (8 characters or more)", "password", "new-password", 8),
    password("New password again", "again", "new-password"),
  ];
  return form(
    "form.card.narrow",
    fields,
    h("button.primary", { type: "submit" }, "Change password"),
    async ({ again, ...values }, element) => {
      if (again !== values.password) throw new Error("The two new passwords differ.");
      await send("password", values);
      element.reset();
      return "Your password has been changed.";
    },
  );
}

/**
 * @param {string} label
 * @param {string} name
 * @param {string} autocomplete
 * @param {number} [minlength]
 */
function password(label, name, autocomplete, minlength) {
  return field(label, "input", {
    type: "password",
    name,
    autocomplete,
    minlength,
    maxlength: 256,
    required: true,
  });
}
