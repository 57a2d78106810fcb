// The one way in which the console saves a policy: a dry run, shown to the operator, comes first.

/** @import { Tone } from "../lib/parts.js" */
/** @import { Grant, PolicyChange, Version } from "./api.js" */
/** @import { Difference } from "./difference.js" */
import { h } from "../lib/dom.js";
import { ask } from "../lib/form.js";
import { counted, endpoint } from "../lib/format.js";
import { badge, code, notice } from "../lib/parts.js";
import { RestError } from "../lib/rest.js";
import { putPolicy } from "./api.js";
import { target } from "./cells.js";
import { differences } from "./difference.js";

const LISTED = 100;
const CONFLICT =
  "Someone else has changed the policy since you opened it, so nothing was saved. Start again from the new one.";

/** @type {Record<Difference["kind"], Tone>} */
const TONES = { added: "good", removed: "bad", changed: "warn" };

/**
 * Throws if the dry run is refused.
 * @param {Version} base The policy that the text was made from.
 * @param {string} text
 * @returns {Promise<boolean>} Whether it was saved.
 */
export async function review(base, text) {
  const change = await put(text, base, true);
  const found = differences(base.policy, JSON.parse(text));
  return ask({
    title: "Review the change",
    wide: true,
    body: [
      found.length > 0 ? differenceList(found) : h("p", {}, "No entry differs."),
      consequences(change),
      change.warnings.map((warning) => notice("warn", "Warning", warning)),
    ],
    confirm: "Save",
    danger: losses(change) > 0,
    async action() {
      const { cutCount } = await put(text, base, false);
      const cut = cutCount > 0 ? `, which cut ${counted(cutCount, "connection")}` : "";
      return `Saved the policy${cut}.`;
    },
  });
}

/** @param {Difference[]} found */
export function differenceList(found) {
  const items = found.slice(0, LISTED).map(({ kind, section, name, details }) =>
    h(
      "li",
      {},
      h("div", {}, badge(kind, TONES[kind]), ` ${section} `, h("strong", {}, name)),
      details.map((detail) => h("div", {}, code(detail))),
    ),
  );
  return h("ul", { class: "differences" }, items, remainder(found.length));
}

/**
 * @param {string} text
 * @param {Version} base
 * @param {boolean} dryRun
 */
async function put(text, base, dryRun) {
  try {
    return await putPolicy(text, base.etag, dryRun);
  } catch (error) {
    throw error instanceof RestError && error.status === 412 ? new RestError(412, CONFLICT) : error;
  }
}

/** @param {PolicyChange} change */
function losses({ cutCount, endedGrantCount, shortenedGrantCount, lapsedRequestCount }) {
  return cutCount + endedGrantCount + shortenedGrantCount + lapsedRequestCount;
}

/** @param {PolicyChange} change */
function consequences(change) {
  if (losses(change) === 0) {
    const tone = change.warnings.length > 0 ? "warn" : "good";
    return notice(tone, "Dry run", "Saving cuts no connection and ends no grant.");
  }
  const { cutCount, endedGrantCount, shortenedGrantCount, lapsedRequestCount } = change;
  const sentences = [
    `Saving cuts ${counted(cutCount, "connection")} and ends ${counted(endedGrantCount, "grant")}.`,
    shortenedGrantCount > 0 && `It shortens ${counted(shortenedGrantCount, "grant")}.`,
    lapsedRequestCount > 0 && `It closes ${counted(lapsedRequestCount, "pending request")}.`,
  ];
  const lines = [
    ...change.cut.map((each) => `${endpoint(each.source, each.sourcePort)} → ${target(each)}`),
    ...change.endedGrants.map(grantName),
    ...change.shortenedGrants.map((grant) => `${grantName(grant)}, shortened`),
    ...change.lapsedRequests.map(({ user, service }) => `request of ${user} for ${service}`),
  ];
  const items = lines.slice(0, LISTED).map((line) => h("li", {}, code(line)));
  return [
    notice("bad", "Dry run", sentences.filter(Boolean).join(" ")),
    h("ul", { class: "differences" }, items, remainder(losses(change))),
  ];
}

/** @param {Grant} grant */
function grantName({ address, service, user }) {
  return `grant of ${service} to ${address}${user ? ` (${user})` : ""}`;
}

/** @param {number} count */
function remainder(count) {
  return count > LISTED && h("li", {}, `and ${(count - LISTED).toLocaleString()} more`);
}
