/** @import { App } from "../lib/page.js" */
import { get } from "../lib/rest.js";
import { BASE } from "./api.js";
import { page as fitness } from "./fitness.js";
import { page as runs } from "./runs.js";

/** @type {App} */
export default {
  title: "qosprobe",
  pages: [fitness, runs],
  warnings: async () => (await get(`${BASE}/status`)).warnings,
};
