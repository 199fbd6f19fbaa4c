import type { Table } from "../api/schema";
import { runSql } from "../api/sql";
import { formatLabel } from "../data/format";
import { identifier } from "../data/quote";
import type { Row } from "../data/result";
import { MAX_SERIES, type Plot } from "../ui/plot";
import { type Group, Queries, SHOWN_GROUPS } from "./queries";
import { bucketStart, bucketStarts, chooseGrain, type Grain, naturalGrain, type Span, WINDOWS } from "./time";
import { measureName, type View } from "./view";

export interface Answer {
  view: View;
  span: Span;
  grain: Grain;
  sql: string;
  totals: Row;
  groups: { group: Group; values: Row }[];
  moreGroups: boolean;
  /** One for each measure, or none if no row matches. */
  plots: Plot[];
}

export const toGroup = (cells: Row): Group => cells.map((cell) => (cell === null ? null : String(cell)));

function spanOf(range: View["range"], first: number, last: number): Span {
  if (Array.isArray(range)) {
    return range;
  }
  return [range === "all" ? first : Math.max(first, last + 1 - WINDOWS[range].millis), last + 1];
}

function plots({ splits, measures }: View, groups: Group[], rows: Row[], times: number[]): Plot[] {
  const cellKey = (time: number, group: Group) => JSON.stringify([time, group]);
  const cells = new Map(
    rows.map((row) => [cellKey(Date.parse(String(row[0])), toGroup(row.slice(1, 1 + splits.length))), row]),
  );
  return measures.map((measure, index) => {
    // No rows make a count or a sum of zero, but leave a gap in an average.
    const absent = measure === "rows" || measure[0] === "sum" || measure[0] === "distinct" ? 0 : null;
    return {
      kind: times.length < 3 ? "bar" : "line",
      axis: "time",
      series: groups.map((group) => ({
        name: splits.length > 0 ? group.map(formatLabel).join(" · ") : measureName(measure),
        points: times.map((time) => {
          const value = Number(cells.get(cellKey(time, group))?.[1 + splits.length + index] ?? Number.NaN);
          return [time, Number.isFinite(value) ? value : absent];
        }),
      })),
    };
  });
}

/** Null if the table has no rows. */
export async function answer(table: Table, view: View, signal: AbortSignal): Promise<Answer | null> {
  const ask = async (sql: string) => (await runSql(sql, { signal })).rows;
  const [[first, last] = []] = await ask(
    `SELECT TIMESTAMP_TO_MILLIS(MIN("__time")), TIMESTAMP_TO_MILLIS(MAX("__time")) FROM ${identifier(table.name)}`,
  );
  if (typeof first !== "number" || typeof last !== "number") {
    return null;
  }
  const span = spanOf(view.range, first, last);
  const asked = chooseGrain(span, view.grain);
  if (!Array.isArray(view.range) && span[0] > first) {
    // A first bucket that is cut short would look like a dip.
    span[0] = Math.min(last, bucketStart(span[0] - 1, asked, 1));
  }
  const queries = new Queries(table, view, span);
  const width = view.splits.length;
  const [[totals = []], ranked] = await Promise.all([ask(queries.totals()), width > 0 ? ask(queries.groups()) : []]);
  const groups = ranked.map((row) => ({ group: toGroup(row.slice(0, width)), values: row.slice(width) }));
  const drawn = width > 0 ? groups.slice(0, MAX_SERIES).map(({ group }) => group) : [[]];
  const sql = queries.overTime(asked, drawn);
  const rows = await ask(sql);
  const times = rows.map((row) => Date.parse(String(row[0])));
  const grain = view.grain === "auto" ? naturalGrain(times, asked) : asked;
  return {
    view,
    span,
    grain,
    sql,
    totals,
    groups: groups.slice(0, SHOWN_GROUPS),
    moreGroups: groups.length > SHOWN_GROUPS,
    plots: rows.length > 0 ? plots(view, drawn, rows, bucketStarts(span, grain)) : [],
  };
}
