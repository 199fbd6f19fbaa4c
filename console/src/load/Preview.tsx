import { useMemo } from "react";
import { formatNumber, plural } from "../data/format";
import { type Column, toCell } from "../data/result";
import { Grid } from "../ui/Grid";
import type { Sample } from "./sampler";

const SHOWN_ERRORS = 20;
const SQL_TYPES: Record<string, string> = { LONG: "BIGINT", DOUBLE: "DOUBLE", FLOAT: "FLOAT", STRING: "VARCHAR" };

function tabulate({ logicalSegmentSchema, data }: Sample) {
  const columns = logicalSegmentSchema.map(
    ({ name, type }): Column => ({ name, type: name === "__time" ? "TIMESTAMP" : (SQL_TYPES[type] ?? "OTHER") }),
  );
  const rows = data
    .flatMap(({ parsed }) => (parsed ? [new Map(Object.entries(parsed))] : []))
    .map((row) =>
      columns.map(({ name }) => (name === "__time" ? new Date(Number(row.get(name))).toJSON() : toCell(row.get(name)))),
    );
  return { columns, rows, errors: data.flatMap(({ error }) => error ?? []) };
}

export function Preview({ sample, withRows }: { sample: Sample; withRows: boolean }) {
  const { columns, rows, errors } = useMemo(() => tabulate(sample), [sample]);
  return (
    <>
      {withRows && <Grid label="Parsed rows" columns={columns} rows={rows} />}
      {errors.length > 0 && (
        <details className="unreadable">
          <summary>{plural(errors.length, "row")} of the sample cannot be read</summary>
          {errors.slice(0, SHOWN_ERRORS).map((error, index) => (
            <p key={index}>{error}</p>
          ))}
        </details>
      )}
      <p className="row bar foot" role="status">
        <span className="grow">
          A sample of {plural(sample.numRowsRead, "row")} is stored as {formatNumber(rows.length)}
        </span>
        {rows.length > 0 && <b>Rollup ratio {(sample.numRowsIndexed / rows.length).toFixed(1)}×</b>}
      </p>
    </>
  );
}
