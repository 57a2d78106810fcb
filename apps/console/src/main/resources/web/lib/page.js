// What an app's module gives the shell, and the addresses of its pages.

/**
 * @typedef {object} App
 * @property {string} title The heading of its pages in the menu.
 * @property {Page[]} pages
 * @property {() => Promise<string[]>} [warnings] Polled, and shown above every page.
 */

/**
 * @typedef {object} Page
 * @property {string} id Its name in the URL, unique among all apps.
 * @property {string} title
 * @property {string} summary One sentence under the title.
 * @property {string} icon An SVG path, stroked in a box of 24 by 24.
 * @property {(context: Context) => Node[]} render
 */

/**
 * @typedef {object} Context
 * @property {boolean} admin Whether the user may change anything.
 * @property {boolean} helpdesk Whether they may change what one device or one person has.
 * @property {boolean} approver Whether they may decide requests.
 * @property {URLSearchParams} params
 * @property {AbortSignal} signal Fires when the user leaves the page.
 */

/** @typedef {Record<string, string | number | null | undefined>} Query */

/**
 * Leaves out what is empty.
 * @param {Query} query
 */
export function queryString(query) {
  const params = new URLSearchParams();
  for (const [name, value] of Object.entries(query)) {
    if ((value ?? "") !== "") {
      params.set(name, String(value));
    }
  }
  return params.size > 0 ? `?${params}` : "";
}

/**
 * @param {string} id
 * @param {Query} query
 */
export function link(id, query = {}) {
  return `#/${id}${queryString(query)}`;
}

export function currentRoute() {
  const [id = "", ...query] = location.hash.replace(/^#\/?/, "").split("?");
  return { id, params: new URLSearchParams(query.join("?")) };
}

/**
 * Puts a page's state into the URL, for a reload or a colleague, without showing the page anew.
 * @param {Query} query
 */
export function remember(query) {
  const { id, params } = currentRoute();
  history.replaceState(null, "", link(id, { ...Object.fromEntries(params), ...query }));
}
