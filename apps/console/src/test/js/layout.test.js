import assert from "node:assert/strict";
import { test } from "node:test";
import { freeArc, placeSwitches } from "../../main/resources/web/map/layout.js";

const CLEARANCE = 90;
const range = (count, prefix) => Array.from({ length: count }, (_, i) => `${prefix}${i}`);
const place = ({ ids, links }) => placeSwitches(ids, links, 150, CLEARANCE);

const NETWORKS = {
  "one switch": { ids: ["s"], links: [] },
  "switches without links": { ids: range(12, "s"), links: [] },
  "a ring": {
    ids: range(30, "s"),
    links: range(30, "s").map((a, i) => ({ a, b: `s${(i + 1) % 30}` })),
  },
  "two cores with sixty access switches": {
    ids: [...range(2, "core"), ...range(60, "s")],
    links: range(60, "s").flatMap((a) => range(2, "core").map((b) => ({ a, b }))),
  },
};

for (const [name, network] of Object.entries(NETWORKS)) {
  test(`${name}: no switch covers another`, () => {
    const points = [...place(network).values()];

    assert.equal(points.length, network.ids.length);
    points.forEach((a, i) => {
      assert.ok(Number.isFinite(a.x + a.y));
      for (const b of points.slice(i + 1)) {
        assert.ok(Math.hypot(a.x - b.x, a.y - b.y) > 0.95 * CLEARANCE);
      }
    });
  });

  test(`${name}: the order in which ONOS lists it does not matter`, () => {
    const reversed = { ids: [...network.ids].reverse(), links: [...network.links].reverse() };

    assert.deepEqual(place(reversed), place(network));
  });
}

test("devices go on the side that has no links", () => {
  const { start, size } = freeArc({ x: 0, y: 0 }, [
    { x: 1, y: 1 },
    { x: 1, y: -1 },
  ]);

  assert.deepEqual([start, size], [Math.PI / 4, 1.5 * Math.PI]);
});
