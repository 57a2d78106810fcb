// Shows again who one is, for a service that demands a recent sign-in or a second factor.
import { h } from "./dom.js";
import { send, store } from "./store.js";
import { ask, field, password } from "./widgets.js";

/** @import { Service } from "./types.js" */

/** The light border that a QR code needs, in modules. */
const MARGIN = 4;

/** @param {Service} service */
export function needsProof({ demand }) {
  return demand !== "ANY_SESSION";
}

/**
 * At the provider the browser leaves the page, and the user carries on when it is back.
 * @param {Service} service @param {() => unknown} then
 */
export function prove({ name, demand }, then) {
  const user = store.state?.user;
  const withCode = demand === "SECOND_FACTOR";
  if (user?.pass) throw new Error(`${name} is not open to guests.`);
  if (user?.logins.includes("sso") || !user?.hasPassword) return send("begin-sso", { demand });
  if (withCode && !user.hasSecondFactor) return setUpAuthenticator(then);
  return confirm(
    "Confirm that it is you",
    `${name} needs a ${withCode ? "second factor" : "recent sign-in"}.`,
    [],
    withCode,
    then,
  );
}

/** @param {() => unknown} [then] */
export async function setUpAuthenticator(then) {
  const { secret, qr } = await send("second-factor");
  const key = h("p.small", {}, "Or type this key: ", h("code", {}, secret.replace(/.{4}/g, "$& ")));
  const text = "Scan this with an authenticator app, and enter the code that it shows.";
  confirm("Set up an authenticator", text, [drawn(qr), key], true, then);
}

/** @param {string} title @param {string} text @param {unknown} first @param {boolean} withCode @param {() => unknown} [then] */
function confirm(title, text, first, withCode, then) {
  const code = field("Code", "input", {
    name: "code",
    inputmode: "numeric",
    autocomplete: "one-time-code",
    required: true,
  });
  ask({
    title,
    text,
    fields: [first, password("Password", "password", "current-password"), withCode && code],
    confirm: "Confirm",
    async action(values) {
      await send("confirm", values);
      then?.();
    },
  });
}

/** @param {string[]} rows of 0 and 1 */
function drawn(rows) {
  const size = rows.length + 2 * MARGIN;
  const canvas = /** @type {HTMLCanvasElement} */ (
    h("canvas.qr", { width: size, height: size, role: "img", "aria-label": "QR code" })
  );
  const context = canvas.getContext("2d");
  rows.forEach((row, y) => {
    for (const { index } of row.matchAll(/1/g)) context?.fillRect(index + MARGIN, y + MARGIN, 1, 1);
  });
  return canvas;
}
