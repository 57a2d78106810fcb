// The parts that pages share.
import { find, h } from "./dom.js";

/**
 * @typedef {(values: Record<string, unknown>, form: HTMLFormElement) => unknown} Submit
 *
 * @typedef {object} Question
 * @property {string} title
 * @property {string} text
 * @property {unknown} [fields]
 * @property {string} confirm the text of the button that acts
 * @property {"primary" | "danger"} [tone]
 * @property {Submit} action
 */

let toastTimer = 0;

/** @param {string} message */
export function toast(message, bad = false) {
  const box = find("#toast");
  box.textContent = message;
  box.className = bad ? "bad" : "";
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => box.replaceChildren(), bad ? 9000 : 4000);
}

/** @param {string} title @param {string} text @param {unknown} [extra] */
export function intro(title, text, extra) {
  return h(
    "div.intro",
    {},
    h("div", {}, h("h1", { tabindex: -1 }, title), h("p.muted", {}, text)),
    extra,
  );
}

/** @param {string} title @param {string} text */
export function empty(title, text) {
  return h("div.card.empty", { "data-key": "empty" }, h("h2", {}, title), h("p.muted", {}, text));
}

/** @param {string | number} text @param {string} [tone] */
export function pill(text, tone) {
  return h(tone ? `span.pill.${tone}` : "span.pill", {}, text);
}

/**
 * @param {string} label
 * @param {string} tag
 * @param {Record<string, unknown>} attributes
 * @param {unknown[]} children
 */
export function field(label, tag, attributes, ...children) {
  return h("label", {}, label, h(tag, attributes, ...children));
}

/**
 * A button whose `action` may be slow, or refused. Text that it resolves to is announced.
 * @param {string} selector
 * @param {string} text
 * @param {() => unknown} action
 * @param {string} [label]
 */
export function button(selector, text, action, label) {
  /** @param {{ currentTarget: HTMLElement }} event */
  const onclick = ({ currentTarget }) =>
    busy(currentTarget, action, (message) => toast(message, true));
  return h(selector, { type: "button", "aria-label": label, onclick }, text);
}

/**
 * A form that hands its fields to `action`, and shows a refusal above its buttons.
 * @param {string} selector
 * @param {unknown} fields
 * @param {unknown} buttons
 * @param {Submit} action
 */
export function form(selector, fields, buttons, action) {
  /** @param {Event & { currentTarget: HTMLFormElement }} event */
  function onsubmit(event) {
    event.preventDefault();
    const element = event.currentTarget;
    const alert = find("[role=alert]", element);
    alert.textContent = "";
    const run = () => action(Object.fromEntries(new FormData(element)), element);
    busy(find("[type=submit]", element), run, (message) => alert.replaceChildren(message));
  }
  return h(
    selector,
    { onsubmit },
    fields,
    h("p.note.bad", { role: "alert", "data-own-text": true }),
    buttons,
  );
}

/**
 * Asks before acting. The dialog stays open if the action is refused.
 * @param {Question} question
 */
export function ask({ title, text, fields = [], confirm, tone = "primary", action }) {
  const cancel = h("button", { type: "button", onclick: () => dialog.close() }, "Cancel");
  const buttons = h("div.actions", {}, cancel, h(`button.${tone}`, { type: "submit" }, confirm));
  const content = [h("h2", {}, title), h("p.muted", {}, text), fields];
  const dialog = document.createElement("dialog");
  dialog.setAttribute("aria-label", title);
  dialog.onclose = () => dialog.remove();
  dialog.append(
    form("form", content, buttons, async (values, element) => {
      const result = await action(values, element);
      dialog.close();
      return result;
    }),
  );
  document.body.append(dialog);
  dialog.showModal();
}

/**
 * @param {HTMLElement} control
 * @param {() => unknown} action
 * @param {(message: string) => void} refuse
 */
async function busy(control, action, refuse) {
  // Not `disabled`, which would take the keyboard's focus away.
  if (control.hasAttribute("aria-busy")) return;
  control.setAttribute("aria-busy", "true");
  try {
    const message = await action();
    if (typeof message === "string") toast(message);
  } catch (error) {
    refuse(/** @type {Error} */ (error).message);
  } finally {
    control.removeAttribute("aria-busy");
  }
}

/**
 * @param {string} label
 * @param {string} name
 * @param {string} autocomplete
 * @param {number} [minlength]
 */
export function password(label, name, autocomplete, minlength) {
  return field(label, "input", {
    type: "password",
    name,
    autocomplete,
    minlength,
    maxlength: 256,
    required: true,
  });
}
