// Requests to ONOS. The browser adds the login that it was given for the console.

/** @import { Query } from "./page.js" */
import { queryString } from "./page.js";

export const TIMEOUT_MS = 30_000;
/** The most rows that the apps give at once. */
const MAX_LIMIT = 10_000;
/** How many rows may end between two pages, at the first attempt and at the next. */
const OVERLAPS = [1_000, 8_000];

/** For answers that do not come from an app, and so have no message. */
const MEANINGS = new Map([
  [401, "You are not signed in. Reload the page to sign in."],
  [403, "Your account may not do this."],
  [404, "The app does not answer. It may be starting or stopping."],
]);

export class RestError extends Error {
  /**
   * @param {number} status 0 if no answer came.
   * @param {string} message
   */
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}

/**
 * @param {string} method
 * @param {string} path
 * @param {{query?: Query, body?: unknown, headers?: Record<string, string>, timeoutMs?: number}} options
 *   A body that is a string or a file is sent as it is.
 * @returns {Promise<{json: any, headers: Headers}>}
 */
export async function request(
  method,
  path,
  { query = {}, body, headers = {}, timeoutMs = TIMEOUT_MS } = {},
) {
  const type = body === undefined ? undefined : { "Content-Type": "application/json" };
  let response;
  let text;
  try {
    // A relative URL would inherit a login typed into the address bar, which fetch refuses.
    response = await fetch(location.origin + path + queryString(query), {
      method,
      headers: { Accept: "application/json", ...type, ...headers },
      body: typeof body === "string" || body instanceof Blob ? body : JSON.stringify(body),
      cache: "no-store",
      signal: AbortSignal.timeout(timeoutMs),
    });
    text = await response.text();
  } catch {
    const doubt = method === "GET" ? "" : " The change may or may not have been made.";
    throw new RestError(0, `ONOS does not answer.${doubt}`);
  }
  const json = text && response.headers.get("Content-Type")?.includes("json") && JSON.parse(text);
  if (!response.ok) {
    const { status } = response;
    throw new RestError(status, json?.message ?? MEANINGS.get(status) ?? `ONOS gave ${status}.`);
  }
  return { json, headers: response.headers };
}

/**
 * @param {string} path
 * @param {Query} query
 */
export async function get(path, query = {}) {
  return (await request("GET", path, { query })).json;
}

/**
 * @template Row
 * @typedef {object} List
 * @property {string} name
 * @property {(row: Row) => string} key What tells a row from the others.
 * @property {(query: Query) => Promise<{rows: Row[], more: boolean}>} page
 */

/**
 * A route that answers `{"<name>": [...], "more": false}` and takes `q`, `offset` and `limit`.
 * @template Row
 * @param {string} path
 * @param {string} name
 * @param {(row: Row) => string} key
 * @returns {List<Row>}
 */
export function list(path, name, key) {
  /** @param {Query} query */
  async function page(query) {
    const json = await get(path, query);
    return { rows: json[name], more: json.more };
  }
  return { name, key, page };
}

/**
 * Every matching row. Rows that come and go meanwhile shift the others, so the pages overlap.
 * @template Row
 * @param {List<Row>} source
 * @param {Query} query
 */
export async function allRows(source, query = {}) {
  for (const overlap of OVERLAPS) {
    const rows = await joinPages(source, query, overlap);
    if (rows) {
      return rows;
    }
  }
  throw new Error(`The ${source.name} change too fast to be read whole. Narrow the search.`);
}

/**
 * Null if a page shares no row with those before it, since rows may then lie in between.
 * @template Row
 * @param {List<Row>} source
 * @param {Query} query
 * @param {number} overlap
 */
async function joinPages(source, query, overlap) {
  /** @type {Row[]} */
  let all = [];
  for (let offset = 0, more = true; more; offset += MAX_LIMIT - overlap) {
    const page = await source.page({ ...query, offset, limit: MAX_LIMIT });
    const seen = new Set(all.map(source.key));
    const unseen = page.rows.filter((row) => !seen.has(source.key(row)));
    if (offset > 0 && unseen.length === page.rows.length) {
      return null;
    }
    all = all.concat(unseen);
    more = page.more;
  }
  return all;
}
