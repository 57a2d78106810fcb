/** @import { App } from "../lib/page.js" */
import { get } from "../lib/rest.js";
import { tabbed } from "../lib/tabs.js";
import { historyView } from "./history.js";
import { tasksView } from "./tasks.js";

/** @type {App} */
export default {
  title: "telemetry",
  pages: [
    {
      id: "flows",
      title: "Flows",
      summary: "Who talked to what, and when.",
      icon: "M4 7h14l-3-3M20 17H6l3 3",
      render: (context) =>
        tabbed(context, "Flows", [
          { id: "history", title: "History", render: historyView },
          { id: "tasks", title: "Tasks and sensors", render: tasksView },
        ]),
    },
  ],
  warnings: async () => (await get("/onos/telemetry/status")).warnings,
};
