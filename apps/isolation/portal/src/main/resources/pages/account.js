// The user's own account.
import { h } from "./dom.js";
import { setUpAuthenticator } from "./proof.js";
import { send } from "./store.js";
import { button, form, intro, password, pill } from "./widgets.js";

/** @import { State, User } from "./types.js" */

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
      : !user.pass &&
        h(
          "p.muted",
          {},
          "Your password is kept by your organisation's directory. Change it there.",
        ),
    user.hasPassword && !user.logins.includes("sso") && secondFactor(user),
  ];
}

/** @param {User} user */
function secondFactor({ hasSecondFactor }) {
  return h(
    "section.card.narrow",
    {},
    h("div.row", {}, h("h2", {}, "Second factor"), hasSecondFactor && pill("Set up", "good")),
    h(
      "p.muted.small",
      {},
      hasSecondFactor
        ? "If you lose your authenticator app, the help desk can remove it."
        : "Some services ask for a code from an authenticator app on your phone.",
    ),
    !hasSecondFactor && button("button", "Set up an authenticator", () => setUpAuthenticator()),
  );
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
