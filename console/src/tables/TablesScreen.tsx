import { ChartLine, SquareTerminal, Upload } from "lucide-react";
import { type Table, useUserTables } from "../api/schema";
import { useSelect } from "../api/sql";
import { formatBytes, formatNumber, formatTime } from "../data/format";
import { identifier } from "../data/quote";
import { useRights } from "../session/rights";
import { go, link, useRoute } from "../shell/route";
import { List } from "../ui/List";
import { Figures, Page, TypeIcon } from "../ui/parts";
import { Loaded } from "../ui/states";
import { Tabs } from "../ui/Tabs";
import { History, useTablesWithHistory } from "./History";
import { NoTables } from "./NoTables";
import { Timeline } from "./Timeline";
import { Views } from "./Views";

const TABS = ["Schema", "Segments", "Views", "History"] as const;

interface Size {
  name: string;
  rows: number;
  bytes: number;
  segments: number;
  first: string;
  last: string;
}

const useSizes = () =>
  useSelect<Size>(`
    SELECT datasource AS "name", SUM(num_rows) AS "rows", SUM("size") AS "bytes", COUNT(*) AS "segments",
      MIN("start") AS "first", MAX("end") AS "last"
    FROM sys.segments GROUP BY 1`).data;

const covered = (size: Size | undefined) => (size ? `${formatTime(size.first)} to ${formatTime(size.last)}` : "–");

function TableList() {
  const { writesSome } = useRights();
  const sizes = new Map(useSizes()?.map((size) => [size.name, size]));
  const tables = useUserTables();
  const dropped = useTablesWithHistory().filter((name) => !tables.data?.some((table) => table.name === name));
  return (
    <Page
      title="Tables"
      actions={
        writesSome && (
          <a className="button" href={link("load")}>
            <Upload /> Load
          </a>
        )
      }
    >
      <Loaded query={tables}>
        {(all) =>
          all.length === 0 ? (
            <NoTables />
          ) : (
            <List
              label="Tables"
              items={all}
              columns={[
                {
                  title: "Table",
                  kind: "wide",
                  cell: ({ name }) => <a href={link("tables", { table: name })}>{name}</a>,
                },
                { title: "Time chunks (UTC)", cell: ({ name }) => covered(sizes.get(name)) },
                { title: "Columns", kind: "number", cell: ({ columns }) => columns.length },
                { title: "Stored rows", kind: "number", cell: ({ name }) => formatNumber(sizes.get(name)?.rows) },
                { title: "Segments", kind: "number", cell: ({ name }) => formatNumber(sizes.get(name)?.segments) },
                { title: "Size", kind: "number", cell: ({ name }) => formatBytes(sizes.get(name)?.bytes ?? 0) },
              ]}
            />
          )
        }
      </Loaded>
      {tables.data && dropped.length > 0 && (
        <List
          label="Dropped tables"
          items={dropped}
          columns={[
            {
              title: "Dropped or emptied, and still in the history",
              kind: "wide",
              cell: (name) => <a href={link("tables", { table: name })}>{name}</a>,
            },
          ]}
        />
      )}
    </Page>
  );
}

function TableDetails({ table, tab }: { table: Table; tab: (typeof TABS)[number] }) {
  const { name, columns } = table;
  const size = useSizes()?.find((candidate) => candidate.name === name);
  return (
    <>
      <div className="card">
        <Figures
          figures={{
            "Stored rows": formatNumber(size?.rows),
            Size: formatBytes(size?.bytes ?? 0),
            Segments: formatNumber(size?.segments),
            "Time chunks (UTC)": covered(size),
          }}
        />
      </div>
      <Tabs
        label="Details"
        tabs={TABS}
        value={tab}
        onChange={(next) => go(link("tables", { table: name, tab: next }), "replaceState")}
      />
      {tab === "Schema" && (
        <List
          label="Columns"
          items={columns}
          columns={[
            {
              title: "Column",
              cell: (column) => (
                <>
                  <TypeIcon column={column} /> {column.name}
                </>
              ),
            },
            { title: "Type", kind: "wide", cell: ({ type }) => <code className="faint">{type}</code> },
          ]}
        />
      )}
      {tab === "Segments" && <Timeline table={name} />}
      {tab === "Views" && <Views table={name} />}
      {tab === "History" && <History name={name} exists />}
    </>
  );
}

function TablePage({ name, tab }: { name: string; tab: string | null }) {
  const tables = useUserTables();
  const table = tables.data?.find((candidate) => candidate.name === name);
  return (
    <Page
      title={name}
      parent={{ title: "Tables", href: link("tables") }}
      actions={
        table && (
          <>
            <a className="button" href={link("query", { sql: `SELECT *\nFROM ${identifier(name)}\nLIMIT 100` })}>
              <SquareTerminal /> Query
            </a>
            <a className="button" href={link("explore", { table: name })}>
              <ChartLine /> Explore
            </a>
          </>
        )
      }
    >
      <Loaded query={tables}>
        {() =>
          table ? (
            <TableDetails table={table} tab={TABS.find((known) => known === tab) ?? "Schema"} />
          ) : (
            <History name={name} exists={false} />
          )
        }
      </Loaded>
    </Page>
  );
}

export default function TablesScreen() {
  const { parameters } = useRoute();
  const name = parameters.get("table");
  return name === null ? <TableList /> : <TablePage key={name} name={name} tab={parameters.get("tab")} />;
}
