import assert from "node:assert/strict";
import { test } from "node:test";
import { allRows } from "../../main/resources/web/lib/rest.js";

test("all rows of a log that grows meanwhile come once each", async () => {
  const original = Array.from({ length: 25_000 }, (_, i) => `old ${i}`);
  const log = [...original];
  async function page({ offset, limit }) {
    const answer = { rows: log.slice(offset, offset + limit), more: offset + limit < log.length };
    log.unshift(`new after ${offset}`);
    return answer;
  }

  assert.deepEqual(await allRows({ name: "log", key: String, page }), original);
});
