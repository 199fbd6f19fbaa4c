import { useStreams } from "../api/streams";
import { Field, Select, TextOnCommit } from "../ui/fields";
import { settle } from "./sampler";
import { isSummable, type Role, roleOf } from "./spec";
import type { Draft } from "./useDraft";

const TYPES = [
  ["string", "Text"],
  ["long", "Integer"],
  ["double", "Decimal"],
  ["float", "Float"],
  ["json", "JSON"],
  ["auto", "Automatic"],
] as const;

const ROLLUPS = [
  ["off", "None: keep every row"],
  ["none", "Rows of the same time"],
  ["minute", "By minute"],
  ["hour", "By hour"],
  ["day", "By day"],
] as const;

const MODES = [
  ["append", "Add to its rows"],
  ["replace", "Replace all its rows"],
] as const;

const ROLES = [
  ["keep", "Keep"],
  ["sum", "Sum"],
  ["omit", "Omit"],
] as const;

function StreamWarning({ table }: { table: string }) {
  const taken = useStreams().data?.some(({ id }) => id === table);
  return taken && <p className="notice warn">This will replace the stream that now feeds this table.</p>;
}

export function Settings({ draft, stream }: { draft: Draft; stream: boolean }) {
  const { hints, setHints, choices, choose, types } = draft;
  const schema = draft.proposing.data?.proposal?.spec.spec.dataSchema;
  const time = schema?.timestampSpec.format === undefined ? undefined : schema.timestampSpec;
  const dimensions = schema?.dimensionsSpec.dimensions ?? [];
  const setRole = (name: string, role: Role) => choose({ roles: new Map(choices.roles).set(name, role) });
  return (
    <fieldset className="card stack settings" disabled={draft.edited !== undefined} aria-label="Settings">
      <Field label="Table">
        <input value={choices.table} onChange={(event) => choose({ table: event.target.value })} />
      </Field>
      {stream && <StreamWarning table={choices.table} />}
      {draft.exists && !stream && (
        <Field label="This table exists" hint="Either can be undone from the table's history.">
          <Select
            value={draft.replacing ? "replace" : "append"}
            options={MODES}
            onChange={(mode) => draft.setReplacing(mode === "replace")}
          />
        </Field>
      )}
      {schema && (
        <div className="row even">
          <Field label="Time column">
            <Select
              value={time?.column ?? ""}
              options={[["", "None"], ...(time ? [time.column] : []), ...dimensions.map(({ name }) => name)]}
              onChange={(name) => setHints(name === "" ? settle(hints, "noTime") : settle(hints, "timeColumn", name))}
            />
          </Field>
          <Field label="Time format">
            <TextOnCommit
              disabled={!time}
              value={time?.format ?? ""}
              onCommit={(format) => setHints({ ...hints, timeFormat: format || undefined })}
            />
          </Field>
        </div>
      )}
      <Field label="Rollup" hint="Rows that agree in time and in every kept column become one.">
        <Select value={choices.rollup} options={ROLLUPS} onChange={(rollup) => choose({ rollup })} />
      </Field>
      {dimensions.length > 0 && (
        <div className="field">
          <span className="label">Columns</span>
          {dimensions.map(({ name, type }) => (
            <div className="row tight column" key={name}>
              <span className="grow" title={name}>
                {name}
              </span>
              <Select
                aria-label={`Type of ${name}`}
                value={type}
                options={TYPES}
                onChange={(chosen) => setHints(settle(hints, "types", `${name}=${chosen}`))}
              />
              <Select
                aria-label={`Use of ${name}`}
                value={roleOf(choices, name, types.get(name))}
                options={ROLES.filter(
                  ([role]) => role !== "sum" || (choices.rollup !== "off" && isSummable(types.get(name))),
                )}
                onChange={(role) => setRole(name, role)}
              />
            </div>
          ))}
        </div>
      )}
      {!stream && (
        <Field label="Unreadable rows to skip" hint="One more than this fails the load, and nothing is stored.">
          <input
            type="number"
            min={0}
            defaultValue={0}
            onChange={(event) => choose({ badRows: Math.floor(Number(event.target.value)) })}
          />
        </Field>
      )}
      {Object.keys(hints).length > 0 && (
        <button type="button" className="button quiet small" onClick={() => setHints({})}>
          Guess the time and the types again
        </button>
      )}
    </fieldset>
  );
}
