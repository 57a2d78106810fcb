import assert from "node:assert/strict";
import { test } from "node:test";
import { toCsv } from "../../main/resources/web/lib/csv.js";

const cell = (value) => toCsv([{ value }]).slice('\uFEFF"value"\r\n'.length, -2);

test("what a spreadsheet would run becomes text", () => {
  for (const formula of ["=1+1", "+1", "-1", "@SUM(A1)", "  =1", "＝1"]) {
    assert.equal(cell(formula), `"'${formula}"`);
  }
});

test("so does a formula after a separator of another locale", () => {
  assert.equal(cell("a;=1\t+2\n@3"), `"a;'=1\t'+2\n'@3"`);
});

test("ordinary values are left alone", () => {
  assert.equal(cell('a "b", c-d'), '"a ""b"", c-d"');
  assert.equal(cell(-5), "-5");
  assert.equal(cell(null), '""');
  assert.equal(cell(["10.0.0.1", "fd00::1"]), '"10.0.0.1 fd00::1"');
  assert.equal(cell([{ in: 1 }]), '"[{""in"":1}]"');
});

test("a field that only a later row has gets a column", () => {
  assert.equal(toCsv([{ a: 1 }, { b: 2 }]), '\uFEFF"a","b"\r\n1,""\r\n"",2\r\n');
});
