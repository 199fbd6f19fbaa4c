import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { Table } from "../api/schema";
import { isNumeric, isTime } from "../data/result";
import { go, link } from "../shell/route";
import { Field, type Option, Select, TextOnCommit } from "../ui/fields";
import { FilterDialog } from "./FilterDialog";
import { GRAINS, type Span, WINDOWS } from "./time";
import {
  AGGREGATES,
  filterName,
  isGroupable,
  MAX_MEASURES,
  MAX_SPLITS,
  type Measure,
  measureName,
  type View,
} from "./view";

const named = <T extends string>(choices: Record<T, { name: string }>) =>
  (Object.keys(choices) as T[]).map((key) => [key, choices[key].name] as const);

function Chip({ text, onEdit, onRemove }: { text: string; onEdit?: () => void; onRemove?: () => void }) {
  return (
    <span className="chip" title={text}>
      {onEdit ? (
        <button type="button" className="text" onClick={onEdit}>
          {text}
        </button>
      ) : (
        <span className="text">{text}</span>
      )}
      {onRemove && (
        <button type="button" aria-label={`Remove ${text}`} onClick={onRemove}>
          <X />
        </button>
      )}
    </span>
  );
}

function Shelf({ title, children }: { title: string; children: ReactNode }) {
  return (
    <div className="field">
      <span className="label">{title}</span>
      <div className="row wrap tight">{children}</div>
    </div>
  );
}

function Adder({ label, options, onAdd }: { label: string; options: Option<string>[]; onAdd: (key: string) => void }) {
  return (
    <Select className="adder" aria-label={label} value="" options={[["", "+ Add"], ...options]} onChange={onAdd} />
  );
}

function measuresOf({ columns }: Table): Measure[] {
  const kinds = Object.keys(AGGREGATES) as (keyof typeof AGGREGATES)[];
  const fitting = (kind: (typeof kinds)[number]) =>
    columns.filter((column) => (kind === "distinct" ? !isTime(column) && column.type !== "ARRAY" : isNumeric(column)));
  return ["rows", ...kinds.flatMap((kind) => fitting(kind).map(({ name }): Measure => [kind, name]))];
}

function Bound({ label, time, onChange }: { label: string; time: number; onChange: (time: number) => void }) {
  return (
    <Field label={label}>
      <TextOnCommit
        type="datetime-local"
        step={1}
        value={new Date(time).toISOString().slice(0, 19)}
        onCommit={(text) => Number.isFinite(Date.parse(`${text}Z`)) && onChange(Date.parse(`${text}Z`))}
      />
    </Field>
  );
}

interface ControlsProps {
  table: Table;
  tables: Table[];
  view: View;
  /** The time that is on show. */
  span: Span | undefined;
  onChange: (change: Partial<View>) => void;
}

export function Controls({ table, tables, view, span, onChange }: ControlsProps) {
  const { range, filters, splits, measures } = view;
  const [editing, setEditing] = useState<number>();
  const groupable = table.columns.filter(isGroupable).map(({ name }) => name);
  const used = measures.map(measureName);
  const unused = measuresOf(table).filter((measure) => !used.includes(measureName(measure)));
  return (
    <div className="card controls">
      <div className="row wrap">
        <Field label="Table">
          <Select
            value={table.name}
            options={tables.map(({ name }) => name)}
            onChange={(name) => go(link("explore", { table: name }))}
          />
        </Field>
        <Field label="Time range">
          <Select
            value={Array.isArray(range) ? "between" : range}
            options={[["all", "All time"], ...named(WINDOWS), ["between", "Between…"]]}
            onChange={(next) => onChange({ range: next === "between" ? (span ?? [0, Date.now()]) : next })}
          />
        </Field>
        {Array.isArray(range) && (
          <>
            <Bound label="From (UTC)" time={range[0]} onChange={(from) => onChange({ range: [from, range[1]] })} />
            <Bound label="Before" time={range[1]} onChange={(to) => onChange({ range: [range[0], to] })} />
          </>
        )}
        <Field label="Time step">
          <Select
            value={view.grain}
            options={[["auto", "Automatic"], ...named(GRAINS)]}
            onChange={(grain) => onChange({ grain })}
          />
        </Field>
      </div>
      <div className="row wrap shelves">
        <Shelf title="Filters">
          {filters.map((filter, index) => (
            <Chip
              key={index}
              text={filterName(filter)}
              onEdit={() => setEditing(index)}
              onRemove={() => onChange({ filters: filters.toSpliced(index, 1) })}
            />
          ))}
          <button
            type="button"
            className="adder"
            aria-label="Add a filter"
            disabled={groupable.length === 0}
            onClick={() => setEditing(filters.length)}
          >
            + Add
          </button>
        </Shelf>
        <Shelf title="Split by">
          {splits.map((split, index) => (
            <Chip key={index} text={split} onRemove={() => onChange({ splits: splits.toSpliced(index, 1) })} />
          ))}
          {splits.length < MAX_SPLITS && (
            <Adder
              label="Add a split"
              options={groupable.filter((name) => !splits.includes(name))}
              onAdd={(name) => onChange({ splits: [...splits, name] })}
            />
          )}
        </Shelf>
        <Shelf title="Measures">
          {used.map((name, index) => (
            <Chip
              key={index}
              text={name}
              onRemove={used.length > 1 ? () => onChange({ measures: measures.toSpliced(index, 1) }) : undefined}
            />
          ))}
          {measures.length < MAX_MEASURES && (
            <Adder
              label="Add a measure"
              options={unused.map(measureName)}
              onAdd={(name) =>
                onChange({ measures: [...measures, ...unused.filter((one) => measureName(one) === name)] })
              }
            />
          )}
        </Shelf>
      </div>
      {editing !== undefined && (
        <FilterDialog
          table={table}
          span={span}
          others={filters.toSpliced(editing, 1)}
          initial={filters[editing] ?? { column: groupable[0] ?? "", operator: "is", values: [] }}
          onClose={() => setEditing(undefined)}
          onApply={(filter) => onChange({ filters: filters.toSpliced(editing, 1, filter) })}
        />
      )}
    </div>
  );
}
