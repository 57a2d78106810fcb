// The frame around the pages, and the loop that keeps them current.
import { accountPage, firstPasswordPage } from "./account.js";
import { approvalsPage, pending } from "./approvals.js";
import { blockedPage, fixable } from "./blocked.js";
import { servicesPage } from "./catalogue.js";
import { devicesPage } from "./devices.js";
import { find, h, patch } from "./dom.js";
import { isOn } from "./services.js";
import { signInPage } from "./sign-in.js";
import { finishSso, refresh, send, store } from "./store.js";
import { ask, button, pill, toast } from "./widgets.js";

/** @import { State } from "./types.js" */

const POLL_MS = 2000;
const HIDDEN_POLL_MS = 30_000;

/**
 * @typedef {object} Page
 * @property {string} id
 * @property {string} title
 * @property {(state: State) => unknown} view
 * @property {(state: State) => number} [count] of things that await the user there
 * @property {(state: State) => boolean} [shown]
 */

/** @type {Page[]} */
const PAGES = [
  { id: "services", title: "Services", view: servicesPage },
  { id: "devices", title: "My devices", view: devicesPage },
  { id: "blocked", title: "Blocked", view: blockedPage, count: fixable },
  {
    id: "approvals",
    title: "Approvals",
    view: approvalsPage,
    count: (state) => pending(state).length + state.guests.length,
    shown: ({ user }) => user.approver,
  },
  { id: "account", title: "Account", view: accountPage },
];

const root = find("#app");
let shownKey = "";
let polled = 0;
let waiting = new Set();

function render() {
  const { state, trouble } = store;
  if (state === undefined && !trouble) return;
  if (!state) document.querySelector("dialog")?.close();
  const ready = state && !state.user.mustChangePassword;
  patch(root, ready ? frame(state) : [state ? newcomer() : alone()]);
  const key = find("main").dataset.key ?? "";
  if (key !== shownKey) root.querySelector(ready ? "h1" : "input")?.focus({ preventScroll: true });
  shownKey = key;
  if (state) announceAnswers(state);
  if (state && store.refusal) {
    toast(store.refusal, true);
    store.refusal = "";
  }
}

function newcomer() {
  document.title = "Choose a password · Network access";
  const signOut = button("button.quiet", "Sign out", () => send("sign-out"));
  return h("main.alone", { "data-key": "first-password" }, logo(44), firstPasswordPage(), signOut);
}

function alone() {
  const signedOut = store.state === null;
  document.title = signedOut ? "Sign in · Network access" : "Network access";
  return h(
    "main.alone",
    { "data-key": signedOut ? `sign-in${location.hash}` : "trouble" },
    logo(44),
    signedOut
      ? signInPage()
      : [
          h("h1", {}, store.quarantined ? "This device is in quarantine" : "Portal unavailable"),
          h("p.muted", { role: "alert" }, store.trouble),
          button("button.primary", "Try again", refresh),
        ],
  );
}

/** @param {State} state */
function frame(state) {
  const pages = PAGES.filter((page) => page.shown?.(state) ?? true);
  const current = pages.find((page) => location.hash === `#${page.id}`) ?? pages[0];
  const requests = pending(state).length + state.guests.length;
  document.title = `${requests ? `(${requests}) ` : ""}${current.title} · Network access`;
  /** @param {Page} page */
  const link = ({ id, title, count = () => 0 }) =>
    h(
      "a",
      { href: `#${id}`, "data-key": id, "aria-current": id === current.id && "page" },
      title,
      count(state) > 0 && pill(count(state), "wait"),
    );
  return [
    h(
      "header",
      {},
      h(
        "div.bar",
        {},
        logo(28),
        h("strong", {}, "Network access"),
        h(
          "a",
          { href: "#account", "aria-current": current.id === "account" && "page" },
          h("span.muted", {}, h("bdi", {}, state.user.displayName), " · "),
          "Account",
        ),
        // 802.1X would sign the device in again by itself.
        !state.user.logins.some((method) => ["eap", "accounting"].includes(method)) &&
          button("button.quiet", "Sign out", () => signOut(state)),
      ),
      h("nav", {}, pages.filter(({ id }) => id !== "account").map(link)),
    ),
    h(
      "main",
      { "data-key": current.id },
      store.trouble &&
        h(
          "p.note.bad",
          { role: "alert", "data-key": "trouble" },
          `${store.trouble} This page may be out of date, and keeps trying.`,
        ),
      current.view(state),
    ),
  ];
}

/** @param {number} size */
function logo(size) {
  return h("img", { src: "/logo.svg", alt: "", width: size, height: size });
}

/** @param {State} state */
function signOut({ services }) {
  const on = services.filter(({ grant }) => isOn(grant)).map(({ name }) => name);
  const action = () => send("sign-out");
  if (on.length === 0) return action();
  return ask({
    title: "Sign out?",
    text: `This switches off ${on.join(", ")} on this device. To keep working, just close the page.`,
    confirm: "Sign out",
    tone: "danger",
    action,
  });
}

/**
 * An answer can come while the user is on another page.
 * @param {State} state
 */
function announceAnswers({ services }) {
  const requests = services.flatMap(({ request }) => request ?? []);
  for (const { id, state, service, closedBy } of requests) {
    if (waiting.has(id) && ["approved", "declined"].includes(state))
      toast(`${closedBy} ${state} your request for ${service}.`);
  }
  waiting = new Set(requests.filter(({ state }) => state === "pending").map(({ id }) => id));
}

async function poll() {
  const due = !document.hidden || Date.now() - polled >= HIDDEN_POLL_MS;
  if (due && store.state !== null) {
    polled = Date.now();
    await refresh();
  }
  setTimeout(poll, POLL_MS);
}

store.onchange = render;
addEventListener("hashchange", render);
setInterval(() => document.hidden || render(), 1000);
finishSso().then(poll);
