import assert from "node:assert/strict";
import { test } from "node:test";
import { allRows } from "../../main/resources/web/lib/rest.js";

const ORIGINAL = Array.from({ length: 45_000 }, (_, i) => `old ${i}`);

/** A list that changes after each page. */
function changing(change) {
  const rows = [...ORIGINAL];
  let pages = 0;
  async function page({ offset, limit }) {
    const answer = { rows: rows.slice(offset, offset + limit), more: offset + limit < rows.length };
    change(rows, ++pages);
    return answer;
  }
  return { name: "rows", key: String, page };
}

test("all rows of a log that grows meanwhile come once each", async () => {
  const log = changing((rows, pages) => rows.unshift(`new after ${pages}`));

  assert.deepEqual(await allRows(log), ORIGINAL);
});

for (const ended of [1, 3_000]) {
  test(`no row is lost while ${ended} earlier ones end after each page`, async () => {
    let left;
    const list = changing((rows) => {
      rows.splice(0, ended);
      left = rows;
    });

    const read = new Set(await allRows(list));

    assert.ok(left.length > 10_000);
    assert.equal(left.filter((row) => !read.has(row)).length, 0);
  });
}

test("a list that is replaced faster than it can be read gives an error", async () => {
  const list = changing((rows) => rows.push(...rows.splice(0, 10_000).map((row) => `${row}+`)));

  await assert.rejects(allRows(list), /change too fast/);
});
