import { useQuery } from "@tanstack/react-query";
import type { Column } from "../data/result";
import { select } from "./sql";

export interface Table {
  schema: string;
  name: string;
  columns: Column[];
}

/** The schema that holds the users' own tables. */
export const USER_SCHEMA = "druid";

const COLUMNS = `
  SELECT TABLE_SCHEMA AS "schema", TABLE_NAME AS "table", COLUMN_NAME AS "name", DATA_TYPE AS "type"
  FROM INFORMATION_SCHEMA.COLUMNS ORDER BY TABLE_SCHEMA, TABLE_NAME, ORDINAL_POSITION`;

async function readTables(signal: AbortSignal): Promise<Table[]> {
  const tables: Table[] = [];
  for (const { schema, table, name, type } of await select<Column & { schema: string; table: string }>(
    COLUMNS,
    signal,
  )) {
    if (tables.at(-1)?.name !== table || tables.at(-1)?.schema !== schema) {
      tables.push({ schema, name: table, columns: [] });
    }
    tables.at(-1)?.columns.push({ name, type });
  }
  return tables;
}

const tablesQuery = {
  queryKey: ["schema"],
  queryFn: ({ signal }: { signal: AbortSignal }) => readTables(signal),
  refetchInterval: 10_000,
};

const ownTables = (tables: Table[]) => tables.filter((table) => table.schema === USER_SCHEMA);

export const useAllTables = () => useQuery(tablesQuery);

export const useUserTables = () => useQuery({ ...tablesQuery, select: ownTables });

export interface Routine {
  name: string;
  signatures: string | null;
}

export const useRoutines = () =>
  useQuery({
    queryKey: ["routines"],
    queryFn: () =>
      select<Routine>(`SELECT ROUTINE_NAME AS "name", SIGNATURES AS "signatures" FROM INFORMATION_SCHEMA.ROUTINES`),
    staleTime: "static",
  });
