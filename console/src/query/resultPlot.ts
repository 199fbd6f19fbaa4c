import { formatLabel } from "../data/format";
import { type Cell, type Column, isNumeric, isTime, type Result } from "../data/result";
import { MAX_SERIES, type Plot, type Point } from "../ui/plot";

export const MAX_LABELS = 100;

/** Positions of columns. A chart has a series for each of `values`, or for each value of `split`. */
export interface Axes {
  kind: Plot["kind"];
  x: number;
  values: number[];
  split?: number;
}

/** Time along the bottom if there is any, else labels; the numbers upwards; and a second label as the series. */
export function suggestAxes(columns: Column[]): Axes {
  const where = (test: (column: Column) => boolean) => columns.flatMap((column, at) => (test(column) ? [at] : []));
  const times = where(isTime);
  const labels = where((column) => !isTime(column) && !isNumeric(column));
  const x = times[0] ?? labels[0] ?? 0;
  const numbers = where(isNumeric).filter((at) => at !== x || columns.length === 1);
  const split = labels.find((at) => at !== x);
  return {
    kind: times.length > 0 ? "line" : "bar",
    x,
    split,
    values: split === undefined ? numbers : numbers.slice(0, 1),
  };
}

const height = (cell: Cell | undefined) => (cell !== null && Number.isFinite(Number(cell)) ? Number(cell) : null);

/** @returns the plot, and whether it had to leave out labels or series */
export function plotResult({ columns, rows }: Result, { kind, x, values, split }: Axes) {
  const along = columns[x] as Column;
  const scale = isTime(along) ? "time" : isNumeric(along) && kind === "line" ? "value" : undefined;
  const labels = new Map<Cell, number>();
  const series = new Map<Cell, Plot["series"][number]>();
  let partial = false;
  for (const row of rows) {
    const cell = row[x] ?? null;
    if (!scale && !labels.has(cell) && labels.size < MAX_LABELS) {
      labels.set(cell, labels.size);
    }
    const position = scale ? height(scale === "time" ? Date.parse(String(cell)) : cell) : labels.get(cell);
    for (const value of values) {
      const key = split === undefined ? value : (row[split] ?? null);
      if (!series.has(key) && series.size < MAX_SERIES) {
        series.set(key, { name: split === undefined ? (columns[value]?.name ?? "") : formatLabel(key), points: [] });
      }
      const points: Point[] | undefined = series.get(key)?.points;
      if (points && typeof position === "number") {
        points.push([position, height(row[value])]);
      } else {
        partial = true;
      }
    }
  }
  for (const { points } of series.values()) {
    points.sort(([left], [right]) => left - right);
  }
  const plot: Plot = { kind, axis: scale ?? [...labels.keys()].map(formatLabel), series: [...series.values()] };
  return { plot, partial };
}
