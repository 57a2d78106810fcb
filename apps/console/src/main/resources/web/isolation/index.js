/** @import { App } from "../lib/page.js" */
import { accessReportPage } from "./access-report.js";
import { loadStatus } from "./api.js";
import { auditLogPage } from "./audit-log.js";
import { auditModePage } from "./audit-mode.js";
import { connectionsPage } from "./connections.js";
import { devicesPage } from "./devices.js";
import { grantsPage } from "./grants.js";
import { mapPage } from "./map.js";
import { dot1xWarnings } from "./people/dot1x.js";
import { peoplePage, waitingForOperator } from "./people/index.js";
import { policyPage } from "./policy.js";
import { routingPage } from "./routing.js";
import { switchesPage } from "./switches.js";
import { tracePage } from "./trace.js";

/** @type {App} */
export default {
  title: "Isolation",
  pages: [
    mapPage,
    connectionsPage,
    grantsPage,
    peoplePage,
    devicesPage,
    switchesPage,
    routingPage,
    tracePage,
    policyPage,
    auditModePage,
    auditLogPage,
    accessReportPage,
  ],
  warnings: async () => [
    ...(await loadStatus()).warnings,
    ...(await dot1xWarnings()),
    ...(await waitingForOperator()),
  ],
};
