import { expect, test } from "vitest";
import { parseJson } from "../api/json";
import { toCsv, toJson } from "./download";
import type { Result, Row } from "./result";

const result = (columns: [string, string][], ...rows: Row[]): Result => ({
  columns: columns.map(([name, type]) => ({ name, type })),
  rows,
  complete: true,
});

test.each([
  ["=1+1", "'=1+1"],
  ["+1", "'+1"],
  ["-1", "'-1"],
  ["@SUM(A1)", "'@SUM(A1)"],
  ["  =1", "'  =1"],
  ["＝1", "'＝1"],
  ["\tx", `"'\tx"`],
  ['=A1,"x"', `"'=A1,""x"""`],
  ["a;=1", '"a;=1"'],
  ["a\n=1", '"a\n=1"'],
  ["<b>1-1</b>", "<b>1-1</b>"],
])("the text %j is the field %j, as a name and as a value", (text, field) => {
  expect(toCsv(result([[text, "VARCHAR"]], [text])).join("")).toBe(`\uFEFF${field}\r\n${field}\r\n`);
});

test("numbers stay numbers, and empty text differs from null", () => {
  const columns: [string, string][] = [
    ["n", "DOUBLE"],
    ["s", "VARCHAR"],
  ];
  expect(toCsv(result(columns, [-1.5, ""], ["-Infinity", null], [-(2n ** 63n), "x"])).slice(1)).toEqual([
    '-1.5,""\r\n',
    "-Infinity,\r\n",
    "-9223372036854775808,x\r\n",
  ]);
});

test("JSON keeps every digit, every character and every column of a repeated name", () => {
  const row = parseJson('[9007199254740993, "=<b>\\"", 0.30000000000000004]') as Row;
  const columns = ["a", "a", "__proto__"].map((name): [string, string] => [name, "OTHER"]);
  expect(toJson(result(columns, row)).join("")).toBe(
    '[\n{"a":9007199254740993,"a_2":"=<b>\\"","__proto__":0.30000000000000004}\n]\n',
  );
  expect(JSON.parse(toJson(result(columns)).join(""))).toEqual([]);
});
