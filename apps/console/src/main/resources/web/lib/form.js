// Inputs, and the dialog that asks before something is changed.

/** @import { Attributes, Child } from "./dom.js" */
import { h, patch } from "./dom.js";
import { announceChange } from "./live.js";
import { button, messageOf, notice, toast } from "./parts.js";

const TYPING_PAUSE_MS = 200;
let lastId = 0;

/**
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [hint]
 */
export function labelled(label, control, hint) {
  control.id = `field-${++lastId}`;
  const help = hint && h("small", { id: `${control.id}-hint` }, hint);
  if (help) {
    control.setAttribute("aria-describedby", help.id);
  }
  return h("div", { class: "field" }, h("label", { for: control.id }, label), control, help);
}

/**
 * @param {string} label
 * @param {Attributes} attributes
 * @param {string} [hint]
 */
export function input(label, attributes, hint) {
  const plain = { autocomplete: "off", autocapitalize: "off", spellcheck: "false" };
  return labelled(label, h("input", { ...plain, ...attributes }), hint);
}

/**
 * @param {string} label
 * @param {string} name
 * @param {[value: string, label: string][]} choices
 * @param {string | null} [chosen]
 */
export function select(label, name, choices, chosen) {
  const items = choices.map(([value, text]) =>
    h("option", { value, selected: value === chosen }, text),
  );
  return labelled(label, h("select", { name, required: true }, items));
}

/**
 * @param {string} label
 * @param {string | null} value
 * @param {(text: string) => void} onSearch Called when the typing pauses.
 */
export function searchBox(label, value, onSearch) {
  const box = h("input", { type: "search", "aria-label": label, placeholder: label, value });
  let timer = 0;
  box.oninput = () => {
    clearTimeout(timer);
    timer = setTimeout(() => onSearch(box.value.trim()), TYPING_PAUSE_MS);
  };
  return box;
}

/**
 * @param {HTMLFormElement} form
 * @returns {Record<string, string>}
 */
export function valuesOf(form) {
  return Object.fromEntries([...new FormData(form)].map(([name, v]) => [name, String(v).trim()]));
}

/** @param {string} text A list, with commas or spaces between its items. */
export function items(text = "") {
  return text.split(/[\s,]+/).filter(Boolean);
}

/** @param {string} text A list with commas between its items, which may have spaces in them. */
export function names(text) {
  return text.split(/\s*,\s*/).filter(Boolean);
}

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {Child} body
 * @property {string} [confirm] The label of the button that goes ahead. Without it there is none.
 * @property {boolean} [danger]
 * @property {boolean} [wide]
 * @property {(values: Record<string, string>) => Promise<string | boolean>} [action] Returns what
 *   to tell the user, or else whether it is done. What it throws is shown in the open dialog.
 */

/**
 * @param {Question} question
 * @returns {Promise<boolean>} Whether the action was carried out.
 */
export function ask({ title, body, confirm, danger, wide, action }) {
  const problem = h("div", { role: "alert" });
  const cancel = button(confirm ? "Cancel" : "Close", close);
  const submit = h(
    "button",
    { type: "submit", class: danger ? "danger solid" : "primary" },
    confirm,
  );
  const buttons = h("div", { class: "row end" }, cancel, confirm && submit);
  const form = h("form", { class: "stack" }, h("h2", {}, title), body, problem, buttons);
  const dialog = h("dialog", { "aria-label": title, class: wide && "wide" }, form);
  const open = new AbortController();
  let done = false;

  // The `close` event comes a frame later. Until then the button that asked would ignore the user.
  function close() {
    dialog.close();
    dialog.remove();
    open.abort();
  }

  form.onsubmit = async (event) => {
    event.preventDefault();
    if (submit.ariaBusy) {
      return;
    }
    submit.ariaBusy = "true";
    patch(problem, null);
    try {
      const outcome = await action?.(valuesOf(form));
      if (typeof outcome === "string") {
        toast(outcome);
      }
      if (outcome) {
        done = true;
        close();
        announceChange();
      }
    } catch (error) {
      patch(problem, notice("bad", "Not done", messageOf(error)));
      if (!dialog.open) {
        toast(messageOf(error), "bad");
      }
    } finally {
      submit.ariaBusy = null;
    }
  };

  dialog.oncancel = dialog.onclose = close;
  addEventListener("hashchange", close, { signal: open.signal });
  document.body.appendChild(dialog).showModal();
  return new Promise((resolve) => {
    open.signal.onabort = () => resolve(done);
  });
}
