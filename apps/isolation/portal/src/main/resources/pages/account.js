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

export function firstPasswordPage() {
  return [
    h("h1", {}, "Choose a password"),
    h("p.muted", {}, "The one that you were given opens nothing until you replace it."),
    passwordForm("form.card", null, "One-time password"),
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
      ? passwordForm(
          "form.card.narrow",
          h(
            "div",
            {},
            h("h2", {}, "Change password"),
            h("p.muted.small", {}, "This signs your other devices out."),
          ),
          "Current password",
        )
      : h(
          "p.muted",
          {},
          "Your password is kept by your organisation's directory. Change it there.",
        ),
  ];
}

/** @param {string} selector @param {unknown} heading @param {string} current the old password's label */
function passwordForm(selector, heading, current) {
  const fields = [
    heading,
    password(current, "current", "current-password"),
    password("New password (8 characters or more)", "password", "new-password", 8),
    password("New password again", "again", "new-password"),
  ];
  return form(
    selector,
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
