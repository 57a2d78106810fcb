import assert from "node:assert/strict";
import { test } from "node:test";
import { differences } from "../../main/resources/web/isolation/difference.js";

const lines = (before, after) =>
  differences(before, after).map((d) => [d.kind, d.section, d.name, ...d.details].join("|"));

test("entries are matched by name, and only changed fields are listed", () => {
  const before = { services: [{ name: "web", ports: [80], vlan: 2 }, { name: "old" }] };
  const after = {
    services: [
      { name: "new", ports: [22] },
      { name: "web", ports: [80, 443], vlan: 2 },
    ],
  };

  assert.deepEqual(lines(before, after), [
    "changed|services|web|ports: 80 → 80, 443",
    "removed|services|old",
    "added|services|new|ports: 22",
  ]);
});

test("plain lists, single values and sections that are left out count too", () => {
  const before = { auditMode: [], portal: "https://a/", networks: ["10.0.0.0/8"] };
  const after = { auditMode: ["10.0.0.1"], portal: "https://b/" };

  assert.deepEqual(lines(before, after), [
    "added|auditMode|10.0.0.1",
    "changed|portal||https://a/ → https://b/",
    "removed|networks|10.0.0.0/8",
  ]);
});

test("another spelling of the same policy is no difference", () => {
  const before = { services: [{ name: "web", ports: [80] }], pins: [] };

  assert.deepEqual(lines(before, { services: [{ ports: ["80"], name: "web" }] }), []);
});
