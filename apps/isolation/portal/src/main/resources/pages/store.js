// Calls the portal's API, and holds its latest state.

/** @import { Options, State } from "./types.js" */

const TIMEOUT_MS = 20_000;
const QUARANTINED = 423;

export const store = {
  /** @type {State | null | undefined} undefined until the first answer, null when signed out */
  state: undefined,
  trouble: "",
  quarantined: false,
  /** @type {Options | undefined} the ways in which this device can sign in */
  options: undefined,
  /** Why a sign-in at the provider failed. */
  refusal: "",
  wasSignedOut: false,
  onchange() {},
};

let clockOffset = 0;
let changes = 0;

/** The portal's time, since the device's own clock may be wrong. */
export function now() {
  return Date.now() + clockOffset;
}

export async function refresh() {
  const before = changes;
  const { status, body } = await call("state");
  // An answer to a request from before the latest change is out of date.
  if (changes !== before) return;
  if (status === 200) accept(body);
  else if (status === 401) await offerSignIn();
  else if (status === QUARANTINED) quarantined(body.message);
  else Object.assign(store, { trouble: body.message, quarantined: false }).onchange();
}

/** If the browser has just come back from the provider, hands its answer to the portal. */
export async function finishSso() {
  const query = location.search.slice(1);
  if (!new URLSearchParams(query).has("state")) return;
  history.replaceState(null, "", "/");
  await send("sign-in-sso", { query }).catch((error) => {
    store.refusal = error.message;
  });
}

/** A device that 802.1X or a guest's pass has signed in needs no form. */
async function offerSignIn() {
  const wasSignedIn = Boolean(store.state);
  const { status, body } = await call("options");
  store.options = status === 200 ? body : undefined;
  const reply = store.options?.deviceUser ? await post("sign-in-device", {}) : undefined;
  if (reply?.status === 200) accept(reply.body);
  else signedOut(wasSignedIn);
}

/**
 * Makes a change. A refusal is thrown, with a message for the user.
 * @param {string} route
 */
export async function send(route, fields = {}) {
  const { status, body } = await post(route, fields);
  if (status !== 200) {
    if (store.state && status) await refresh();
    throw new Error(body.message);
  }
  changes++;
  if (body.user) accept(body);
  else if (body.next) location.assign(body.next);
  else if (route === "sign-out") {
    store.state = null;
    await offerSignIn();
  }
  return body;
}

/** @param {string} route @param {object} fields */
function post(route, fields) {
  return call(route, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRF-Token": store.state?.csrf ?? "" },
    body: JSON.stringify(fields),
  });
}

/**
 * The status is 0 if no answer came.
 * @param {string} route @param {RequestInit} options
 */
async function call(route, options = {}) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), TIMEOUT_MS);
  try {
    const response = await fetch(`/api/${route}`, { ...options, signal: abort.signal });
    return { status: response.status, body: await response.json() };
  } catch {
    return { status: 0, body: { message: "The portal is not answering. Check your connection." } };
  } finally {
    clearTimeout(timer);
  }
}

/** @param {State} state */
function accept(state) {
  const offset = Date.parse(state.now) - Date.now();
  // Small differences are the network's delay, and would make countdowns jump.
  if (!store.state || Math.abs(offset - clockOffset) > 1000) clockOffset = offset;
  Object.assign(store, { state, trouble: "", quarantined: false }).onchange();
}

/** @param {boolean} wasSignedOut by somebody else, or by the clock */
function signedOut(wasSignedOut) {
  Object.assign(store, { state: null, trouble: "", quarantined: false, wasSignedOut }).onchange();
}

/** @param {string} trouble */
function quarantined(trouble) {
  Object.assign(store, { state: undefined, trouble, quarantined: true }).onchange();
}
