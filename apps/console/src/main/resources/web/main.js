// The shell: the menu of the active apps' pages, their warnings, and the page that the URL names.

/** @import { App, Page } from "./lib/page.js" */
import { APPS } from "./apps.js";
import { byId, h, patch, svg } from "./lib/dom.js";
import { repeat } from "./lib/live.js";
import { currentRoute, link } from "./lib/page.js";
import { button, empty, messageOf, notice } from "./lib/parts.js";
import { get, request } from "./lib/rest.js";
import { topologyPage } from "./map/page.js";
import { loadController } from "./map/topology.js";

const REFRESH_MS = 5000;

/** @type {{user: string, admin: boolean, helpdesk: boolean, approver: boolean, sso: boolean} | undefined} */
let session;
/** @type {App[]} */
let apps = [];
/** @type {Page | undefined} */
let shown;
let visit = new AbortController();

/**
 * One app's broken module must not break the other apps' pages.
 * @param {string} name
 * @returns {Promise<App>}
 */
async function loadApp(name) {
  try {
    return (await APPS[name]()).default;
  } catch (error) {
    const warning = `Its pages did not load. Reload to try again. (${messageOf(error)})`;
    return { title: name, pages: [], warnings: async () => [warning] };
  }
}

async function activeApps() {
  const active = new Set((await loadController()).apps);
  const installed = Object.entries(APPS).filter(([name]) => active.has(name));
  const loaded = await Promise.all(installed.map(([name]) => loadApp(name)));
  const hasMap = loaded.some((app) => app.pages.some((page) => page.id === topologyPage.id));
  return hasMap ? loaded : [{ title: "Network", pages: [topologyPage] }, ...loaded];
}

function requestedPage() {
  const id = currentRoute().id || topologyPage.id;
  return apps.flatMap((app) => app.pages).find((page) => page.id === id);
}

/** @param {Page} page */
function menuItem(page) {
  return h(
    "a",
    { key: page.id, href: link(page.id), "aria-current": page === shown && "page" },
    svg("svg", { viewBox: "0 0 24 24", "aria-hidden": "true" }, svg("path", { d: page.icon })),
    page.title,
  );
}

function showMenu() {
  const groups = apps
    .filter(({ pages }) => pages.length > 0)
    .map(({ title, pages }) => h("div", { key: title }, h("p", {}, title), pages.map(menuItem)));
  patch(byId("nav"), groups);
}

function showPage() {
  visit.abort();
  visit = new AbortController();
  shown = requestedPage();
  const title = shown?.title ?? "No such page";
  const context = {
    admin: session?.admin ?? false,
    helpdesk: session?.helpdesk ?? false,
    approver: session?.approver ?? false,
    params: currentRoute().params,
    signal: visit.signal,
  };
  document.title = `${title} · Bulkhead`;
  byId("page").replaceChildren(
    h("hgroup", {}, h("h1", {}, title), shown && h("p", {}, shown.summary)),
    ...(shown?.render(context) ?? [
      empty("The address is wrong, or the app that this page belongs to is not active."),
    ]),
  );
  showMenu();
  document.querySelector("nav [aria-current]")?.scrollIntoView({ block: "nearest" });
}

/** @param {App} app */
async function warningsOf(app) {
  try {
    return ((await app.warnings?.()) ?? []).map((text) => notice("bad", app.title, text));
  } catch (error) {
    return [notice("bad", `${app.title} gives no status`, messageOf(error))];
  }
}

function roleName() {
  const limited = [session?.helpdesk && "help desk", session?.approver && "approver"];
  return session?.admin ? "operator" : limited.filter(Boolean).join(", ") || "read only";
}

async function signOut() {
  location.assign((await request("POST", "/onos/bulkhead/sign-out", { body: {} })).json.next);
}

async function refresh() {
  const first = apps.length === 0;
  try {
    session = await get("/onos/bulkhead/session");
    apps = await activeApps();
  } catch (error) {
    patch(byId("warnings"), notice("bad", "Out of touch with ONOS", messageOf(error)));
    if (first) {
      patch(byId("page"), empty("The console keeps trying."));
    }
    return;
  }
  patch(byId("session"), [
    h("strong", {}, session?.user),
    h("span", {}, roleName()),
    session?.sso && button("Sign out", signOut),
  ]);
  if (first || requestedPage() !== shown) {
    showPage();
  }
  showMenu();
  patch(byId("warnings"), await Promise.all(apps.map(warningsOf)));
}

byId("skip").onclick = () => byId("page").focus();
addEventListener("hashchange", () => {
  if (apps.length > 0) {
    showPage();
    byId("page").focus({ preventScroll: true });
    scrollTo(0, 0);
  }
});
repeat(refresh, REFRESH_MS);
