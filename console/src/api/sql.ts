import { useQuery } from "@tanstack/react-query";
import type { Result, Row } from "../data/result";
import { REFRESH } from "./cache";
import { ApiError, path, send } from "./http";
import { parseJson } from "./json";

const ENDPOINT = "druid/v2/sql";
const HEADER_LINES = 3;

export interface SqlOptions {
  signal?: AbortSignal;
  context?: Record<string, unknown>;
  /** Stop reading after this many rows. */
  limit?: number;
}

export async function runSql(query: string, { signal, context, limit = Infinity }: SqlOptions = {}): Promise<Result> {
  const response = await send(ENDPOINT, {
    body: { query, context, resultFormat: "arrayLines", header: true, typesHeader: true, sqlTypesHeader: true },
    signal,
  });
  const lines = await readLines(response, HEADER_LINES + limit + 1);
  const [names = [], , types = []] = lines.slice(0, HEADER_LINES) as string[][];
  return {
    columns: names.map((name, index) => ({ name, type: types[index] ?? "OTHER" })),
    rows: lines.slice(HEADER_LINES, HEADER_LINES + limit),
    complete: lines.length <= HEADER_LINES + limit,
  };
}

/** A whole answer ends in a blank line. Without one, the query failed part-way. */
async function readLines(response: Response, most: number): Promise<Row[]> {
  const broken = new ApiError("The query stopped part-way, so its rows are not shown.", 0);
  const reader = (response.body ?? new Blob().stream()).pipeThrough(new TextDecoderStream()).getReader();
  const rows: Row[] = [];
  let rest = "";
  let ended = false;
  while (rows.length < most) {
    const { value, done } = await reader.read().catch(() => Promise.reject(broken));
    if (done) {
      return ended ? rows : Promise.reject(broken);
    }
    const lines = value.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop() ?? "";
    for (const line of lines) {
      ended = line === "";
      if (!ended) {
        rows.push(parseJson(line) as Row);
      }
    }
  }
  await reader.cancel();
  return rows;
}

/** The rows of a query whose column names the console chose, as objects. */
export async function select<T>(query: string, signal?: AbortSignal): Promise<T[]> {
  const { columns, rows } = await runSql(query, { signal });
  return rows.map((row) => Object.fromEntries(columns.map(({ name }, index) => [name, row[index]])) as T);
}

/** Like select, and asked again while it is on show. */
export const useSelect = <T>(query: string) =>
  useQuery({
    queryKey: ["select", query],
    queryFn: ({ signal }) => select<T>(query, signal),
    refetchInterval: REFRESH,
  });

export function cancelSql(id: string): Promise<unknown> {
  return send(`${ENDPOINT}/${path`${id}`}`, { method: "DELETE" });
}
