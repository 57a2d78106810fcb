// Buttons, badges, cards and the other widgets that pages share.

/** @import { Child } from "./dom.js" */
import { byId, h } from "./dom.js";

/** @typedef {"good" | "warn" | "bad" | "plain"} Tone */

const TOAST_MS = 6000;

/** @param {unknown} error */
export function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

/**
 * A failure of `action` is shown to the user. A second click while it runs does nothing.
 * @param {string} label
 * @param {() => unknown} action
 * @param {"primary" | "danger"} [kind]
 */
export function button(label, action, kind) {
  let running = false;
  async function onclick() {
    if (running) {
      return;
    }
    running = true;
    try {
      await action();
    } catch (error) {
      toast(messageOf(error), "bad");
    } finally {
      running = false;
    }
  }
  return h("button", { type: "button", key: label, class: kind, onclick }, label);
}

/**
 * @param {string} text
 * @param {Tone} tone
 */
export function toast(text, tone = "good") {
  const element = byId("toasts").appendChild(h("p", { class: `notice ${tone}` }, text));
  setTimeout(() => element.remove(), TOAST_MS);
}

/**
 * @param {Tone} tone
 * @param {string} title
 * @param {Child} text
 * @param {Child} [action]
 */
export function notice(tone, title, text, action) {
  const words = h("p", {}, h("strong", {}, title), " ", text);
  return h("div", { class: `notice ${tone}` }, words, action);
}

/**
 * @param {Child} text
 * @param {Tone} tone
 */
export function badge(text, tone = "plain") {
  return h("span", { class: `badge ${tone}` }, text);
}

/**
 * @param {string | null} title
 * @param {Child[]} children
 */
export function card(title, ...children) {
  return h(
    "section",
    { class: "card", "aria-label": title },
    title && h("h2", {}, title),
    children,
  );
}

/** @param {{label: string, value: number | string, href?: string}[]} figures */
export function tiles(figures) {
  const items = figures.map(({ label, value, href }) =>
    h(href ? "a" : "div", { href }, h("strong", {}, value.toLocaleString()), h("span", {}, label)),
  );
  return h("div", { class: "tiles" }, items);
}

/** @param {Child[]} children */
export function empty(...children) {
  return h("p", { class: "state" }, children);
}

export function loading() {
  return h("p", { class: "state loading" }, "Loading…");
}

/** @param {Child} text An address or an id. */
export function code(text) {
  return h("code", {}, text);
}

/**
 * @param {Child} main
 * @param {Child} detail Smaller, on a line of its own.
 */
export function twoLines(main, detail) {
  return [h("div", {}, main), detail && h("small", {}, detail)];
}

/** @param {string[]} addresses */
export function codeLines(addresses) {
  return addresses.map((address) => h("div", {}, code(address)));
}
