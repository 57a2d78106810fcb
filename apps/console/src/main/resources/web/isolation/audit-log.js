/** @import { Page } from "../lib/page.js" */
/** @import { Tone } from "../lib/parts.js" */
/** @import { Column } from "../lib/table.js" */
/** @import { AuditEvent } from "./api.js" */
import { absolute } from "../lib/format.js";
import { badge, twoLines } from "../lib/parts.js";
import { listTable } from "../lib/table.js";
import { events } from "./api.js";

/** @type {Record<string, Tone>} */
const TONES = { alerts: "bad", denials: "warn" };
/** Alerts that say that a trouble is over. */
const RECOVERIES = ["firewall-up"];

/** @type {Column<AuditEvent>[]} */
const COLUMNS = [
  { title: "Time", cell: (row) => absolute(row.time) },
  { title: "Event", cell: (row) => badge(row.type, toneOf(row)) },
  { title: "Who", cell: (row) => twoLines(row.actor, row.from) },
  {
    title: "Message",
    kind: "wide",
    cell: (row) => twoLines(row.message, eventDetails(row)),
  },
];

/** @type {Page} */
export const auditLogPage = {
  id: "audit-log",
  title: "Audit log",
  summary: "Changes, alerts, denials and the use of grants, newest first.",
  icon: "M5 3h14v18H5zM9 8h6M9 12h6M9 16h3",
  render: (context) => [
    listTable(context, {
      source: events,
      columns: COLUMNS,
      filters: [
        {
          name: "stream",
          label: "Stream",
          choices: [
            ["", "All events"],
            ["changes", "Changes"],
            ["alerts", "Alerts"],
            ["denials", "Denials"],
            ["usage", "Use of grants"],
          ],
        },
      ],
      whenEmpty: "Nothing has been logged yet.",
    }),
  ],
};

/** @param {AuditEvent} event */
function toneOf({ stream, type }) {
  return RECOVERIES.includes(type) ? "good" : TONES[stream];
}

/** @param {AuditEvent} event */
function eventDetails({ count, message, details = {} }) {
  const unsaid = Object.entries(details).filter(([, value]) => !message.includes(value));
  const parts = unsaid.map(([name, value]) => `${name}: ${value}`);
  return [...(count > 1 ? [`${count.toLocaleString()} times`] : []), ...parts].join(" · ");
}
