import { expect, test } from "vitest";
import { Queries } from "./queries";
import { bucketStarts, chooseGrain, naturalGrain } from "./time";

const day = (text: string) => Date.parse(text);

test("every name and value of a view is quoted, and leaving out values keeps the nulls", () => {
  const table = { schema: "druid", name: 't"', columns: [{ name: 'c"', type: "VARCHAR" }] };
  const queries = new Queries(table, {
    splits: ['c"'],
    measures: [["distinct", 'c"']],
    filters: [
      { column: 'c"', operator: "not", values: ["'"] },
      { column: 'c"', operator: "contains", values: ["%'"] },
    ],
  });

  expect(queries.overTime("P1D", [["a'"], [null]])).toBe(`SELECT TIME_FLOOR("__time", 'P1D') AS "Time",
  "c""",
  COUNT(DISTINCT "c""") AS "Distinct c"""
FROM "t"""
WHERE ("c""" IN ('''')) IS NOT TRUE
  AND ICONTAINS_STRING("c""", '%''')
  AND (("c""" IN ('a'''))
    OR ("c""" IS NULL))
GROUP BY 1, 2
ORDER BY 1`);
});

test("buckets follow the calendar, and weeks start on Monday", () => {
  const span: [number, number] = [day("2024-12-31"), day("2025-02-01")];

  expect(bucketStarts(span, "P1M")).toEqual([day("2024-12-01"), day("2025-01-01")]);
  expect(bucketStarts(span, "P1Y")).toEqual([day("2024-01-01"), day("2025-01-01")]);
  expect(bucketStarts(span, "P1W")[0]).toBe(day("2024-12-30"));
});

test("a step is made coarser where it would give too many points, or where the rows are coarser", () => {
  expect(chooseGrain([day("2025-01-01"), day("2025-01-08")], "auto")).toBe("PT1H");
  expect(chooseGrain([day("2025-01-01"), day("2025-01-08")], "PT1S")).toBe("PT10M");
  expect(naturalGrain([day("2025-01-01"), day("2025-01-03")], "PT1H")).toBe("P1D");
});
