// The ways of signing in: a password, the organisation's provider, a voucher or a sponsor.
import { h } from "./dom.js";
import { send, store } from "./store.js";
import { button, field, form, password } from "./widgets.js";

const PLAIN = { autocapitalize: "none", spellcheck: "false", required: true };

export function signInPage() {
  const { vouchers, sponsors } = store.options ?? {};
  if (vouchers && location.hash === "#voucher") return voucherPage();
  if (sponsors && location.hash === "#sponsor") return sponsorPage();
  return [
    h("h1", {}, "Network access"),
    h("p.muted", {}, "Sign in to open the services that you need on this device."),
    passwordForm(),
    (vouchers || sponsors) &&
      h(
        "div.actions",
        {},
        h("span.muted", {}, "A guest?"),
        vouchers && h("a", { href: "#voucher" }, "Use a voucher"),
        sponsors && h("a", { href: "#sponsor" }, "Ask a sponsor"),
      ),
  ];
}

function passwordForm() {
  const provider = store.options?.sso;
  const fields = [
    store.wasSignedOut &&
      h("p.note", { "data-key": "ended" }, "Your session has ended. Sign in again."),
    store.refusal && h("p.note.bad", { "data-key": "refusal" }, store.refusal),
    provider && [
      button("button.primary", `Sign in with ${provider}`, () => send("begin-sso")),
      h("p.muted.small", { "data-key": "or" }, "Or with a password for this portal:"),
    ],
    field("User name", "input", { name: "name", autocomplete: "username", ...PLAIN }),
    password("Password", "password", "current-password"),
  ];
  const submit = h(
    provider ? "button" : "button.primary",
    { type: "submit", "data-key": "go" },
    "Sign in",
  );
  return form("form.card", fields, submit, (values) => send("sign-in", values));
}

function voucherPage() {
  const code = field("Voucher", "input", { name: "code", autocomplete: "off", ...PLAIN });
  return guestPage(
    "Use a voucher",
    "Its time starts when it is first used.",
    code,
    "Sign in",
    "sign-in-voucher",
  );
}

function sponsorPage() {
  const fields = [
    field("Your sponsor's user name", "input", { name: "sponsor", autocomplete: "off", ...PLAIN }),
    field("Reason (optional)", "textarea", { name: "reason", rows: 2, maxlength: 500 }),
  ];
  const text = "The person whom you are visiting can let you in from their own portal page.";
  return guestPage("Ask a sponsor", text, fields, "Send request", "sign-in-guest");
}

/** @param {string} title @param {string} text @param {unknown} fields @param {string} verb @param {string} route */
function guestPage(title, text, fields, verb, route) {
  const name = field("Your name", "input", {
    name: "name",
    autocomplete: "name",
    maxlength: 100,
    required: true,
  });
  return [
    h("h1", {}, title),
    h("p.muted", {}, text),
    form("form.card", [name, fields], h("button.primary", { type: "submit" }, verb), (values) =>
      send(route, values),
    ),
    h("a", { href: "#" }, "Back"),
  ];
}
