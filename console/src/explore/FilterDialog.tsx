import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useState } from "react";
import type { Table } from "../api/schema";
import { runSql } from "../api/sql";
import { formatLabel, formatNumber } from "../data/format";
import { isNumeric } from "../data/result";
import { useDebounced } from "../state/useDebounced";
import { Dialog } from "../ui/Dialog";
import { Check, Field, Select } from "../ui/fields";
import { Loaded } from "../ui/states";
import { toGroup } from "./answer";
import { Queries } from "./queries";
import type { Span } from "./time";
import { type Filter, isGroupable, OPERATORS } from "./view";

interface Scope {
  table: Table;
  span: Span | undefined;
  others: Filter[];
}

/** The commonest values among the rows that the rest of the view keeps. */
function Values({ table, span, others, filter, onChange }: Scope & { filter: Filter; onChange: (f: Filter) => void }) {
  const { column, values } = filter;
  const [typed, setTyped] = useState("");
  const search = useDebounced(typed, 150);
  const filters: Filter[] = search === "" ? others : [...others, { column, operator: "contains", values: [search] }];
  const sql = new Queries(table, { filters, splits: [column], measures: ["rows"] }, span).groups();
  const query = useQuery({
    queryKey: ["values", sql],
    queryFn: ({ signal }) => runSql(sql, { signal }),
    placeholderData: keepPreviousData,
  });
  return (
    <>
      <input
        type="search"
        aria-label="Find a value"
        placeholder="Find a value"
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
      <div className="values">
        <Loaded query={query}>
          {({ rows }) => {
            const counts = new Map(rows.map((row) => [toGroup(row)[0] ?? null, row[1]]));
            const listed = [...values.filter((value) => !counts.has(value)), ...counts.keys()];
            return listed.length === 0 ? (
              <p className="faint">No value matches.</p>
            ) : (
              listed.map((value) => (
                <div className="row" key={JSON.stringify(value)}>
                  <Check
                    label={formatLabel(value)}
                    checked={values.includes(value)}
                    onChange={(on) =>
                      onChange({ ...filter, values: on ? [...values, value] : values.filter((kept) => kept !== value) })
                    }
                  />
                  <span className="faint number">{formatNumber(counts.get(value))}</span>
                </div>
              ))
            );
          }}
        </Loaded>
      </div>
    </>
  );
}

interface FilterDialogProps extends Scope {
  initial: Filter;
  onApply: (filter: Filter) => void;
  onClose: () => void;
}

const picksValues = (operator: Filter["operator"]) => operator === "is" || operator === "not";

export function FilterDialog({ initial, onApply, onClose, ...scope }: FilterDialogProps) {
  const [filter, setFilter] = useState(initial);
  const columns = scope.table.columns.filter(isGroupable);
  const numeric = columns.some((column) => column.name === filter.column && isNumeric(column));
  const operators: Filter["operator"][] = numeric ? ["is", "not", "from", "to"] : ["is", "not", "contains"];
  return (
    <Dialog title="Filter" onClose={onClose}>
      <form
        className="stack"
        onSubmit={(event) => {
          event.preventDefault();
          onApply(filter);
          onClose();
        }}
      >
        <div className="row even">
          <Field label="Column">
            <Select
              value={filter.column}
              options={columns.map(({ name }) => name)}
              onChange={(column) => setFilter({ column, operator: "is", values: [] })}
            />
          </Field>
          <Field label="Condition">
            <Select
              value={filter.operator}
              options={operators.map((operator) => [operator, OPERATORS[operator]] as const)}
              onChange={(operator) =>
                setFilter({
                  ...filter,
                  operator,
                  values: picksValues(operator) === picksValues(filter.operator) ? filter.values : [],
                })
              }
            />
          </Field>
        </div>
        {picksValues(filter.operator) ? (
          <Values key={filter.column} {...scope} filter={filter} onChange={setFilter} />
        ) : (
          <Field label="Value">
            <input
              type={numeric ? "number" : "text"}
              step="any"
              required
              value={filter.values[0] ?? ""}
              onChange={(event) => setFilter({ ...filter, values: [event.target.value] })}
            />
          </Field>
        )}
        <div className="row end">
          <button type="submit" className="button primary" disabled={filter.values.length === 0}>
            Apply
          </button>
        </div>
      </form>
    </Dialog>
  );
}
