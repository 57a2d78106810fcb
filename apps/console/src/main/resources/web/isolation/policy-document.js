// The whole policy as text.

/** @import { Context } from "../lib/page.js" */
/** @import { Policy, Version } from "./api.js" */
import { h, patch } from "../lib/dom.js";
import { ask } from "../lib/form.js";
import { badge, button, card, loading, messageOf, notice } from "../lib/parts.js";
import { RestError } from "../lib/rest.js";
import { download } from "../lib/table.js";
import { loadPolicy } from "./api.js";
import { review } from "./review.js";

/**
 * Unsaved work. It is kept while another page is shown.
 * @type {{base: Version, text: string} | undefined}
 */
let draft;

addEventListener("beforeunload", (event) => draft && event.preventDefault());

/** @param {Context} context */
export function documentView({ admin }) {
  const editor = h("textarea", {
    "aria-label": "Policy document",
    spellcheck: "false",
    autocapitalize: "off",
    wrap: "off",
    readonly: !admin,
  });
  const state = h("span");
  const problem = h("div", { role: "alert" });
  const body = h("div", { class: "stack" }, loading());
  /** @type {Version} */
  let base;

  function showState() {
    patch(state, draft ? badge("not saved", "warn") : badge("as saved", "good"));
  }

  async function load() {
    try {
      base = draft?.base ?? (await loadPolicy());
    } catch (error) {
      const retry = button("Try again", load);
      body.replaceChildren(notice("bad", "Could not load", messageOf(error), retry));
      return;
    }
    editor.value = draft?.text ?? print(base.policy);
    patch(problem, null);
    showState();
    if (!editor.isConnected) {
      body.replaceChildren(toolbar, problem, editor);
    }
  }

  /** @param {Version} against */
  async function save(against) {
    patch(problem, null);
    try {
      if (await review(against, editor.value)) {
        draft = undefined;
        await load();
      }
    } catch (error) {
      // The review then lists the other change among what saving would undo.
      const conflict = error instanceof RestError && error.status === 412;
      const compare = button("Compare with the new policy", async () => save(await loadPolicy()));
      patch(problem, notice("bad", "Not saved", messageOf(error), conflict && compare));
    }
  }

  async function reload() {
    if (!draft || (await mayDiscard())) {
      draft = undefined;
      await load();
    }
  }

  editor.oninput = () => {
    draft = editor.value === print(base.policy) ? undefined : { base, text: editor.value };
    showState();
  };
  const buttons = [
    button("Download", () => download("policy.json", editor.value)),
    button("Reload", reload),
    admin && button("Review and save", () => save(base), "primary"),
  ];
  const toolbar = h("div", { class: "row spread" }, state, h("div", { class: "row" }, buttons));
  load();
  return card(null, body);
}

function mayDiscard() {
  return ask({
    title: "Discard your edits?",
    body: h("p", {}, "The policy document has edits that are not saved."),
    confirm: "Discard",
    danger: true,
    action: async () => true,
  });
}

/**
 * Indented, with each list of plain values on one line. JSON has no line break inside a string.
 * @param {Policy} policy
 */
function print(policy) {
  const plainList = /\[\n(?: +[^ {[\]].*\n)+ *\]/g;
  const text = JSON.stringify(policy, null, 2).replace(plainList, (list) =>
    list.replace(/,\n */g, ", ").replace(/\n */g, ""),
  );
  return `${text}\n`;
}
