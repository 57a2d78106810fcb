/** @import { App } from "./lib/page.js" */

/**
 * The module of each ONOS app that has pages, in the menu's order. It is loaded once the app is
 * active.
 * @type {Record<string, () => Promise<{default: App}>>}
 */
export const APPS = {
  "org.bulkhead.isolation": () => import("./isolation/index.js"),
  "org.bulkhead.telemetry": () => import("./telemetry/index.js"),
  "org.bulkhead.botdetect": () => import("./botdetect/index.js"),
  "org.bulkhead.sizing": () => import("./sizing/index.js"),
  "org.bulkhead.dosguard": () => import("./dosguard/index.js"),
  "org.bulkhead.fwoffload": () => import("./fwoffload/index.js"),
  "org.bulkhead.qosprobe": () => import("./qosprobe/index.js"),
  "org.bulkhead.common": () => import("./operations/index.js"),
};
