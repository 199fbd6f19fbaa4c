import type { Table } from "../api/schema";
import { identifier, literal, timestamp, typedLiteral } from "../data/quote";
import type { Grain, Span } from "./time";
import { type Filter, type Measure, measureName, type View } from "./view";

export const SHOWN_GROUPS = 50;

export type Group = (string | null)[];

function condition({ columns }: Table, { column, operator, values }: Filter): string {
  const name = identifier(column);
  const type = columns.find((candidate) => candidate.name === column)?.type ?? "VARCHAR";
  const literals = values.filter((value) => value !== null).map((value) => typedLiteral(value, type));
  const oneOf = [
    ...(literals.length > 0 ? [`${name} IN (${literals.join(", ")})`] : []),
    ...(values.includes(null) ? [`${name} IS NULL`] : []),
  ].join(" OR ");
  switch (operator) {
    case "is":
      return `(${oneOf})`;
    case "not":
      // NOT would drop the nulls too.
      return `(${oneOf}) IS NOT TRUE`;
    case "contains":
      return `ICONTAINS_STRING(${type === "VARCHAR" ? name : `CAST(${name} AS VARCHAR)`}, ${literal(values[0] ?? "")})`;
    case "from":
      return `${name} >= ${literals[0] ?? "NULL"}`;
    case "to":
      return `${name} <= ${literals[0] ?? "NULL"}`;
  }
}

function aggregate(measure: Measure): string {
  if (measure === "rows") {
    return "COUNT(*)";
  }
  const [kind, column] = measure;
  return kind === "distinct" ? `COUNT(DISTINCT ${identifier(column)})` : `${kind.toUpperCase()}(${identifier(column)})`;
}

export const groupFilters = (splits: string[], group: Group): Filter[] =>
  splits.map((column, index) => ({ column, operator: "is", values: [group[index] ?? null] }));

/** The SQL behind one view of one table. */
export class Queries {
  constructor(
    private readonly table: Table,
    private readonly view: Pick<View, "filters" | "splits" | "measures">,
    private readonly span?: Span,
  ) {}

  totals(): string {
    return this.grouped([], []);
  }

  /** The groups with the greatest first measure, and one more if there is one. */
  groups(): string {
    const keys = this.view.splits.map(identifier);
    const order = [`${keys.length + 1} DESC`, ...keys.map((_, index) => index + 1)].join(", ");
    return `${this.grouped(keys, [])}\nORDER BY ${order}\nLIMIT ${SHOWN_GROUPS + 1}`;
  }

  overTime(grain: Grain, groups: Group[]): string {
    const { splits } = this.view;
    const members = groups.map((group) => this.conditions(groupFilters(splits, group)).join(" AND "));
    const keys = [`TIME_FLOOR("__time", ${literal(grain)}) AS "Time"`, ...splits.map(identifier)];
    return `${this.grouped(keys, splits.length > 0 && groups.length > 0 ? [`(${members.join("\n    OR ")})`] : [])}\nORDER BY 1`;
  }

  private conditions(filters: Filter[]): string[] {
    return filters.map((filter) => condition(this.table, filter));
  }

  private grouped(keys: string[], extra: string[]): string {
    const measures = this.view.measures.map(
      (measure) => `${aggregate(measure)} AS ${identifier(measureName(measure))}`,
    );
    const times = this.span ? [`"__time" >= ${timestamp(this.span[0])} AND "__time" < ${timestamp(this.span[1])}`] : [];
    const where = [...times, ...this.conditions(this.view.filters), ...extra];
    return [
      `SELECT ${[...keys, ...measures].join(",\n  ")}`,
      `FROM ${identifier(this.table.name)}`,
      ...(where.length > 0 ? [`WHERE ${where.join("\n  AND ")}`] : []),
      ...(keys.length > 0 ? [`GROUP BY ${keys.map((_, index) => index + 1).join(", ")}`] : []),
    ].join("\n");
  }
}
