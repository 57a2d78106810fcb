// The experiments, with the settings that each one takes and the plot that shows it best.

const STAGES = ["stageSeconds"];
const QUEUES = [...STAGES, "bottleneckKbps", "queues", "dscp"];
const GUARANTEES = [...QUEUES, "guaranteedKbps"];

/** @type {Record<string, {title: string, settings: string[], plot?: string}>} */
export const EXPERIMENTS = {
  guarantee: { title: "Guarantee", settings: GUARANTEES, plot: "throughput" },
  flood: { title: "Guarantee against a UDP flood", settings: GUARANTEES, plot: "throughput" },
  priority: { title: "Priority", settings: QUEUES, plot: "throughput" },
  "inverted-priority": { title: "Inverted priority", settings: QUEUES, plot: "throughput" },
  meter: { title: "Meter", settings: [...STAGES, "meterKbps"], plot: "throughput" },
  "rule-delay": { title: "Rule delay", settings: ["maxMillis"], plot: "delay" },
  "packet-in-delay": { title: "Packet-in delay", settings: ["maxMillis"], plot: "rtt" },
  "install-rate": { title: "Installation rate", settings: ["rules", "minRulesPerSecond"] },
  "table-capacity": {
    title: "Table capacity",
    settings: ["rules", "minRules"],
    plot: "installation",
  },
};

/** @type {Record<string, [label: string, hint: string]>} */
export const SETTINGS = {
  port: ["Port under test", "By default the sink's"],
  trials: ["Trials", "3, or 1 for a table's capacity"],
  stageSeconds: ["Seconds in a stage", "30"],
  bottleneckKbps: ["Bottleneck in kbit/s", "10000"],
  queues: ["Two queues", "0, 1; the favoured one second"],
  dscp: ["Their DSCP values", "8 times each queue's number"],
  guaranteedKbps: ["Their guarantees in kbit/s", "10% and 90% of the bottleneck"],
  meterKbps: ["Meter in kbit/s", "4000"],
  maxMillis: ["Longest delay that passes, in ms", "20"],
  rules: ["Most rules to add", "200, or 20000 for a table's capacity"],
  minRulesPerSecond: ["Lowest rate that passes, in rules/s", "100"],
  minRules: ["Smallest table that passes", "1000"],
};

/** @param {string} experiment */
export function titleOf(experiment) {
  return EXPERIMENTS[experiment]?.title ?? experiment;
}
