// Calls the portal's API, and holds its latest state.

/** @import { State } from "./types.js" */

const TIMEOUT_MS = 20_000;

export const store = {
  /** @type {State | null | undefined} undefined until the first answer, null when signed out */
  state: undefined,
  trouble: "",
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
  else if (status === 401) signedOut(Boolean(store.state));
  else Object.assign(store, { trouble: body.message }).onchange();
}

/**
 * Makes a change. A refusal is thrown, with a message for the user.
 * @param {string} route
 */
export async function send(route, fields = {}) {
  const { status, body } = await call(route, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-CSRF-Token": store.state?.csrf ?? "" },
    body: JSON.stringify(fields),
  });
  if (status !== 200) {
    if (store.state && status) await refresh();
    throw new Error(body.message);
  }
  changes++;
  if (body.user) accept(body);
  else signedOut(false);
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
  Object.assign(store, { state, trouble: "" }).onchange();
}

/** @param {boolean} wasSignedOut by somebody else, or by the clock */
function signedOut(wasSignedOut) {
  Object.assign(store, { state: null, trouble: "", wasSignedOut }).onchange();
}
