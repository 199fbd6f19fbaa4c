import { writeJson } from "../api/json";

export type Cell = string | number | bigint | boolean | null;
export type Row = Cell[];

export interface Column {
  name: string;
  /** The SQL type, such as BIGINT. */
  type: string;
}

export interface Result {
  columns: Column[];
  rows: Row[];
  /** False if more rows were left unread. */
  complete: boolean;
}

const NUMBERS = ["BIGINT", "INTEGER", "SMALLINT", "TINYINT", "DOUBLE", "FLOAT", "REAL", "DECIMAL"];

export const isNumeric = ({ type }: Column) => NUMBERS.includes(type);

export const isTime = ({ type }: Column) => type === "TIMESTAMP" || type === "DATE";

/** Arrays and objects become their JSON. */
export function toCell(value: unknown): Cell {
  return typeof value === "object" && value !== null ? writeJson(value) : ((value ?? null) as Cell);
}
