import type { UseQueryResult } from "@tanstack/react-query";
import { ChevronRight, TextSelect } from "lucide-react";
import { Fragment, useState } from "react";
import { type Table, USER_SCHEMA } from "../api/schema";
import { identifier } from "../data/quote";
import { useRights } from "../session/rights";
import { link } from "../shell/route";
import { TypeIcon } from "../ui/parts";
import { Loaded } from "../ui/states";

interface Actions {
  onInsert: (sql: string) => void;
  onPreview: (table: Table) => void;
}

function Branch({ table, opened, onInsert, onPreview }: Actions & { table: Table; opened: boolean }) {
  const [open, setOpen] = useState(opened);
  const { name } = table;
  return (
    <li>
      <div className="branch">
        <button type="button" className="leaf grow" aria-expanded={open} title={name} onClick={() => setOpen(!open)}>
          <ChevronRight /> <span>{name}</span>
        </button>
        <button
          type="button"
          className="button quiet icon small"
          aria-label={`Write a query of ${name}`}
          title="Write a query of its rows"
          onClick={() => onPreview(table)}
        >
          <TextSelect />
        </button>
      </div>
      {open && (
        <ul>
          {table.columns.map((column) => (
            <li key={column.name}>
              <button
                type="button"
                className="leaf"
                title={`${column.name} ${column.type}`}
                onClick={() => onInsert(identifier(column.name))}
              >
                <TypeIcon column={column} /> <span>{column.name}</span>
              </button>
            </li>
          ))}
        </ul>
      )}
    </li>
  );
}

export function SchemaTree({ tables, ...actions }: Actions & { tables: UseQueryResult<Table[]> }) {
  const { writesSome } = useRights();
  const [search, setSearch] = useState("");
  const found = ({ name }: { name: string }) => name.toLowerCase().includes(search.toLowerCase());
  const branches = (all: Table[], schema: string) => (
    <ul>
      {all
        .filter((table) => table.schema === schema && (found(table) || table.columns.some(found)))
        .map((table, index) => (
          <Branch key={table.name} table={table} opened={schema === USER_SCHEMA && index === 0} {...actions} />
        ))}
    </ul>
  );
  return (
    <aside className="schema" aria-label="Schema">
      <input
        type="search"
        aria-label="Find a table or column"
        placeholder="Find a table or column"
        value={search}
        onChange={(event) => setSearch(event.target.value)}
      />
      <Loaded query={tables}>
        {(all) => (
          <>
            <h3>Tables</h3>
            {!all.some(({ schema }) => schema === USER_SCHEMA) && (
              <p className="faint">None yet. {writesSome && <a href={link("load")}>Load some data</a>}</p>
            )}
            {branches(all, USER_SCHEMA)}
            {[...new Set(all.map(({ schema }) => schema))]
              .filter((schema) => schema !== USER_SCHEMA)
              .map((schema) => (
                <Fragment key={schema}>
                  <h3>{schema}</h3>
                  {branches(all, schema)}
                </Fragment>
              ))}
          </>
        )}
      </Loaded>
    </aside>
  );
}
