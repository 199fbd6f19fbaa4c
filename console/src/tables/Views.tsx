import { Sigma } from "lucide-react";
import { useSelect } from "../api/sql";
import { formatBytes, formatNumber } from "../data/format";
import { identifier, literal } from "../data/quote";
import { link } from "../shell/route";
import { Figures } from "../ui/parts";
import { Empty, Loaded, Problem } from "../ui/states";

interface Rollup {
  name: string;
  definition: string;
  rows_stored: number;
  ratio: number | null;
  bytes: number;
  rows_pending: number;
  queries_served: number;
  error: string | null;
}

const example = (table: string) => `CREATE MATERIALIZED VIEW ${identifier(`${table}_hourly`)} AS
SELECT TIME_FLOOR("__time", 'PT1H') AS "__time", COUNT(*) AS "events"
FROM ${identifier(table)}
GROUP BY 1`;

/** The views of a table, or its own definition if it is a rollup. */
export function Views({ table }: { table: string }) {
  const rollups = useSelect<Rollup>(`SELECT * FROM sys.rollups WHERE ${literal(table)} IN ("name", "source")`);
  return (
    <Loaded query={rollups}>
      {(all) =>
        all.length === 0 ? (
          <Empty
            icon={Sigma}
            title="No views"
            text="A view keeps a rollup current, and queries of the table use it unasked."
          >
            <a className="button" href={link("query", { sql: example(table) })}>
              Write one
            </a>
          </Empty>
        ) : (
          all.map((rollup) => (
            <section className="card stack" key={rollup.name} aria-label={rollup.name}>
              <h2>
                <a href={link("tables", { table: rollup.name })}>{rollup.name}</a>
              </h2>
              <Figures
                figures={{
                  "Rollup ratio": rollup.ratio === null ? "–" : `${formatNumber(rollup.ratio)}×`,
                  "Stored rows": formatNumber(rollup.rows_stored),
                  Size: formatBytes(rollup.bytes),
                  "Rows pending": formatNumber(rollup.rows_pending),
                  "Queries served": formatNumber(rollup.queries_served),
                }}
              />
              <Problem error={rollup.error} />
              <pre className="faint">{rollup.definition}</pre>
            </section>
          ))
        )
      }
    </Loaded>
  );
}
