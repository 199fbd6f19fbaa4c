import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { SearchX, SquareTerminal } from "lucide-react";
import { REFRESH } from "../api/cache";
import { type Table, useUserTables } from "../api/schema";
import { formatNumber, formatTime } from "../data/format";
import { go, link, useRoute } from "../shell/route";
import { MissingTable, NoTables } from "../tables/NoTables";
import { Chart } from "../ui/Chart";
import { Check } from "../ui/fields";
import { Page } from "../ui/parts";
import { Empty, Loaded, Problem } from "../ui/states";
import { type Answer, answer } from "./answer";
import { Breakdown } from "./Breakdown";
import { Controls } from "./Controls";
import { bucketStart, GRAINS } from "./time";
import { defaultView, measureName, readView, type View } from "./view";

type Change = (change: Partial<View>) => void;

function Charts({ shown, onChange }: { shown: Answer; onChange: Change }) {
  const { view, span, grain, totals, plots } = shown;
  if (plots.length === 0) {
    return (
      <Empty icon={SearchX} title="No rows match" text="Widen the time range, or remove a filter.">
        <button type="button" className="button" onClick={() => onChange({ range: "all", filters: [] })}>
          Show all rows
        </button>
      </Empty>
    );
  }
  return (
    <>
      <div className="charts">
        {view.measures.map((measure, index) => (
          <section className="card" key={index} aria-label={measureName(measure)}>
            <h2>{measureName(measure)}</h2>
            <p className="total">{formatNumber(totals[index])}</p>
            <Chart
              label={`${measureName(measure)} over time`}
              plot={plots[index] as Answer["plots"][number]}
              onRange={(from, to) => onChange({ range: [bucketStart(from, grain), bucketStart(to, grain, 1)] })}
            />
          </section>
        ))}
      </div>
      <p className="faint">
        {formatTime(span[0])} to {formatTime(span[1])} UTC, by {GRAINS[grain].name.toLowerCase()}. Drag across a chart
        to zoom in.
      </p>
      {view.splits.length > 0 && <Breakdown shown={shown} onFilter={(filters) => onChange({ filters })} />}
    </>
  );
}

function Exploration({ table, tables, given }: { table: Table; tables: Table[]; given: string | null }) {
  const linked = given === null ? defaultView(table) : readView(given);
  const view = linked ?? defaultView(table);
  const change: Change = (changes) =>
    go(link("explore", { table: table.name, view: JSON.stringify({ ...view, ...changes }) }));
  const query = useQuery({
    queryKey: ["explore", table, view],
    queryFn: ({ signal }) => answer(table, view, signal),
    placeholderData: keepPreviousData,
    refetchInterval: view.live && REFRESH,
    refetchOnWindowFocus: view.live,
    gcTime: 30_000,
  });
  return (
    <Page
      title="Explore"
      actions={
        <>
          <Check label="Live" checked={view.live} onChange={(live) => change({ live })} />
          {query.data && (
            <a className="button" href={link("query", { sql: query.data.sql })}>
              <SquareTerminal /> Open as SQL
            </a>
          )}
        </>
      }
    >
      <Controls table={table} tables={tables} view={view} span={query.data?.span} onChange={change} />
      <Problem error={linked ? null : "This link's view cannot be read, so the whole table is shown."} />
      <div className="stack" aria-busy={query.isPlaceholderData}>
        <Loaded query={query}>
          {(shown) =>
            shown ? <Charts shown={shown} onChange={change} /> : <Empty icon={SearchX} title="This table has no rows" />
          }
        </Loaded>
      </div>
    </Page>
  );
}

export default function ExploreScreen() {
  const { parameters } = useRoute();
  const tables = useUserTables();
  const name = parameters.get("table");
  const table = name === null ? tables.data?.[0] : tables.data?.find((candidate) => candidate.name === name);
  if (tables.data && table) {
    return <Exploration key={table.name} table={table} tables={tables.data} given={parameters.get("view")} />;
  }
  return (
    <Page title="Explore">
      <Loaded query={tables}>
        {() => (name === null ? <NoTables /> : tables.isFetchedAfterMount && <MissingTable name={name} />)}
      </Loaded>
    </Page>
  );
}
