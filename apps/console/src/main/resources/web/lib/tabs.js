// A page of several views, of which the URL names one.

/** @import { Context } from "./page.js" */
import { h } from "./dom.js";
import { currentRoute, link } from "./page.js";

/**
 * @param {Context} context
 * @param {string} label
 * @param {{id: string, title: string, render: (context: Context) => Node}[]} views
 */
export function tabbed(context, label, views) {
  const chosen = views.find(({ id }) => id === context.params.get("view")) ?? views[0];
  const tabs = views.map(({ id, title }) => {
    const href = link(currentRoute().id, { view: id });
    return h("a", { href, "aria-current": id === chosen.id && "page" }, title);
  });
  return [h("nav", { class: "tabs", "aria-label": label }, tabs), chosen.render(context)];
}
