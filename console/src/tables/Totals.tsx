import { useQuery } from "@tanstack/react-query";
import { runSql } from "../api/sql";
import { formatChange, formatNumber } from "../data/format";
import { identifier, timestamp } from "../data/quote";
import { type Cell, isNumeric } from "../data/result";
import { List } from "../ui/List";
import { Loaded } from "../ui/states";

const SUMMED_COLUMNS = 30;

/** The count of rows and the sum of each number, in the columns that the table had at that time. */
async function totalsAt(table: string, time: number, signal: AbortSignal): Promise<Map<string, Cell>> {
  const source = `FROM ${identifier(table)} FOR SYSTEM_TIME AS OF ${timestamp(time)}`;
  const { columns } = await runSql(`SELECT * ${source} LIMIT 0`, { signal });
  const numbers = columns.filter(isNumeric).slice(0, SUMMED_COLUMNS);
  // A sum of long ids would overflow as an integer.
  const sums = numbers.map(({ name }) => `SUM(CAST(${identifier(name)} AS DOUBLE))`);
  const { rows } = await runSql(`SELECT ${["COUNT(*)", ...sums].join(", ")} ${source}`, { signal });
  const names = ["Rows", ...numbers.map(({ name }) => `Sum of ${name}`)];
  return new Map(names.map((name, index) => [name, rows[0]?.[index] ?? 0]));
}

interface TotalsProps {
  table: string;
  /** When the change was committed. */
  time: number;
  /** Stored rows. Where there were none, the table may not have existed. */
  before: number;
  after: number;
}

/** Reads the table just before and just after a change, by time travel. */
export function Totals({ table, time, before, after }: TotalsProps) {
  const query = useQuery({
    queryKey: ["totals", table, time],
    queryFn: ({ signal }) => {
      const read = (rows: number, at: number) => (rows > 0 ? totalsAt(table, at, signal) : new Map([["Rows", 0]]));
      return Promise.all([read(before, time - 1), read(after, time)]);
    },
    staleTime: "static",
  });
  return (
    <Loaded query={query}>
      {([earlier, later]) => (
        <List
          label="Totals"
          items={[...new Set([...earlier.keys(), ...later.keys()])]}
          columns={[
            { title: "Total", cell: (name) => name },
            { title: "Before", kind: "number", cell: (name) => formatNumber(earlier.get(name) ?? 0) },
            { title: "After", kind: "number", cell: (name) => formatNumber(later.get(name) ?? 0) },
            {
              title: "Difference",
              kind: "number",
              cell: (name) => formatChange(Number(earlier.get(name) ?? 0), Number(later.get(name) ?? 0)),
            },
          ]}
        />
      )}
    </Loaded>
  );
}
