import * as z from "zod/mini";
import type { Table } from "../api/schema";
import { formatLabel } from "../data/format";
import { type Column, isNumeric } from "../data/result";
import { readAs } from "../state/saved";
import { GRAINS, type Grain, WINDOWS } from "./time";

export const MAX_SPLITS = 3;
export const MAX_MEASURES = 6;

export const OPERATORS = { is: "is", not: "is not", contains: "contains", from: "at least", to: "at most" } as const;

export const AGGREGATES = {
  sum: "Sum of",
  avg: "Average of",
  min: "Least",
  max: "Greatest",
  distinct: "Distinct",
} as const;

const keysOf = <T extends string>(names: Record<T, unknown>) => z.enum(Object.keys(names) as T[]);
const time = z.int().check(z.gte(-8e15), z.lte(8e15));

const filter = z.object({
  column: z.string(),
  operator: keysOf(OPERATORS),
  values: z.array(z.nullable(z.string())).check(z.minLength(1)),
});

const measure = z.union([z.literal("rows"), z.tuple([keysOf(AGGREGATES), z.string()])]);

// A link may come from anyone, so a view holds only names, values and choices, never SQL.
const view = z.object({
  range: z.union([z.literal("all"), keysOf(WINDOWS), z.tuple([time, time])]),
  grain: z.union([z.literal("auto"), keysOf<Grain>(GRAINS)]),
  filters: z.array(filter),
  splits: z.array(z.string()).check(z.maxLength(MAX_SPLITS)),
  measures: z.array(measure).check(z.minLength(1), z.maxLength(MAX_MEASURES)),
  live: z.boolean(),
});

export type Filter = z.infer<typeof filter>;
export type Measure = z.infer<typeof measure>;
export type View = z.infer<typeof view>;

/** A table that was rolled up usually keeps its number of events in a column named count. */
export function defaultView({ columns }: Table): View {
  const counted = columns.some(({ name, type }) => name === "count" && type === "BIGINT");
  return {
    range: "all",
    grain: "auto",
    filters: [],
    splits: [],
    measures: [counted ? ["sum", "count"] : "rows"],
    live: true,
  };
}

/** Undefined if the text is not a view. */
export const readView = (text: string) => readAs(view, text);

export const isGroupable = (column: Column) => column.type === "VARCHAR" || isNumeric(column);

export const measureName = (shown: Measure) => (shown === "rows" ? "Rows" : `${AGGREGATES[shown[0]]} ${shown[1]}`);

export const filterName = ({ column, operator, values }: Filter) =>
  `${column} ${OPERATORS[operator]} ${values.map(formatLabel).join(", ")}`;
