import { expect, test } from "vitest";
import { errorRange, onlyReads, prepare } from "./statement";

test.each([
  ["select 1", true],
  ["-- INSERT\n/* x */ SET a = 'b;'; WITH t AS (SELECT 1) SELECT * FROM t", true],
  ["INSERT INTO t SELECT 1", false],
  ["-- SELECT\nDELETE FROM t", false],
  ["/* SELECT */ SET a = '; SELECT'; REPLACE INTO t", false],
])("whether %j only reads is %s", (text, reads) => {
  expect(onlyReads(text)).toBe(reads);
});

test("a plan is asked for after the settings, and its error is placed in the selection", () => {
  const sent = prepare("SET a = 1;\nSELECT ctiy", 100, true);

  expect(sent.sql).toBe("SET a = 1;\nEXPLAIN PLAN FOR SELECT ctiy");
  expect(errorRange(sent, { line: "2", column: "25", endLine: "2", endColumn: "28" })).toEqual({ from: 118, to: 122 });
});

test("an error past the end stays within the text", () => {
  expect(errorRange(prepare("SELECT", 0, false), { line: "1", column: "7" })).toEqual({ from: 6, to: 6 });
  expect(errorRange(prepare("SELECT", 0, false), {})).toBeUndefined();
});
