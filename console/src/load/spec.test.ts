import { expect, test } from "vitest";
import { applyChoices, type Spec, tableNameFor, withSecrets } from "./spec";

const reading = (inputSource: unknown): Spec => ({ spec: { ioConfig: { inputSource } } });

test("rollup sums decimals, keeps integers, and finds a free name for its count", () => {
  const types = new Map(Object.entries({ count: "LONG", amount: "DOUBLE", note: "STRING" }));
  const dataSchema = {
    dataSource: "",
    timestampSpec: { column: "time" },
    dimensionsSpec: { dimensions: [...types.keys()].map((name) => ({ name, type: "auto" })) },
    granularitySpec: { rollup: false },
  };
  const choices = { table: "t", rollup: "hour", roles: new Map([["note", "omit" as const]]), badRows: 0 };

  expect(applyChoices({ spec: { ioConfig: {}, dataSchema } }, choices, types).spec.dataSchema).toMatchObject({
    dimensionsSpec: { dimensions: [{ name: "count" }], dimensionExclusions: ["note"] },
    metricsSpec: [{ name: "_count" }, { type: "doubleSum", fieldName: "amount" }],
    granularitySpec: { rollup: true, queryGranularity: "hour" },
  });
});

test("secrets go back into the source that they were given for, and no other", () => {
  const source = { label: "", table: "", spec: reading({ url: "a", secret: "real" }) };
  const proposed = reading({ url: "a", secret: "******" });
  const moved = reading({ url: "b", secret: "******" });

  expect(withSecrets(proposed, proposed, source)).toEqual(source.spec);
  expect(withSecrets(moved, proposed, source)).toEqual(moved);
});

test("a table is named for its file or folder", () => {
  expect(["sales 2025.csv.gz", "s3://lake/orders/", "Zürich.json"].map(tableNameFor)).toEqual([
    "sales_2025",
    "orders",
    "Zürich",
  ]);
});
