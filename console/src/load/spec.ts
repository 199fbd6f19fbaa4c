import { parseJson, writeJson } from "../api/json";

/** The parts of a task or supervisor spec that the form reads or writes. The rest passes through. */
export interface Spec {
  type?: string;
  spec: {
    ioConfig: { inputSource?: unknown; [key: string]: unknown };
    dataSchema?: DataSchema;
    tuningConfig?: Record<string, unknown>;
  };
}

export interface DataSchema {
  dataSource: string;
  timestampSpec: { column: string; format?: string };
  dimensionsSpec: { dimensions: { name: string; type: string }[]; dimensionExclusions?: string[] };
  metricsSpec?: Record<string, string>[];
  granularitySpec: Record<string, unknown>;
}

/** Where rows come from. */
export interface Source {
  label: string;
  /** The name to suggest for the table. */
  table: string;
  spec: Spec;
  /** The id of the upload that was made for it. */
  upload?: string;
}

export type Role = "keep" | "sum" | "omit";

/** What the form lays over the server's proposal. */
export interface Choices {
  table: string;
  /** The granularity that times are truncated to, or "off". */
  rollup: string;
  roles: ReadonlyMap<string, Role>;
  badRows: number;
}

export function readSpec(text: string): Spec {
  const spec = parseJson(text) as Spec | null;
  if (!spec?.spec?.ioConfig || !spec.spec.dataSchema) {
    throw new Error("A spec needs spec.ioConfig and spec.dataSchema.");
  }
  return spec;
}

export const isStream = (spec: Spec) => spec.type === "kafka";

export const isSummable = (type: string | undefined) => type === "LONG" || type === "DOUBLE" || type === "FLOAT";

export function tableNameFor(place: string): string {
  const last = place.split("/").findLast((part) => part !== "") ?? "";
  const stem = last.replace(/(?<=.)(\.[a-z]+)?(\.(gz|gzip|bz2|zst|zstd|xz|zip))?$/i, "");
  return stem.replace(/[^\p{L}\p{N}]+/gu, "_") || "events";
}

/** Whole numbers are often ids, so only decimals are summed unasked. */
export function roleOf({ rollup, roles }: Choices, column: string, type: string | undefined): Role {
  const role = roles.get(column) ?? (type === "LONG" ? "keep" : "sum");
  return role === "sum" && (rollup === "off" || !isSummable(type)) ? "keep" : role;
}

/** @param types each column's stored type, such as LONG */
export function applyChoices(proposed: Spec, choices: Choices, types: ReadonlyMap<string, string>): Spec {
  const task = structuredClone(proposed);
  const schema = task.spec.dataSchema as DataSchema;
  const { dimensions } = schema.dimensionsSpec;
  const having = (role: Role) => dimensions.filter(({ name }) => roleOf(choices, name, types.get(name)) === role);
  schema.dataSource = choices.table;
  schema.dimensionsSpec.dimensions = having("keep");
  if (having("omit").length > 0) {
    schema.dimensionsSpec.dimensionExclusions = having("omit").map(({ name }) => name);
  }
  if (choices.rollup !== "off") {
    let count = "count";
    while (types.has(count)) {
      count = `_${count}`;
    }
    schema.granularitySpec = { ...schema.granularitySpec, rollup: true, queryGranularity: choices.rollup };
    schema.metricsSpec = [
      { type: "count", name: count },
      ...having("sum").map(({ name }) => ({
        type: types.get(name) === "LONG" ? "longSum" : "doubleSum",
        name,
        fieldName: name,
      })),
    ];
  }
  if (choices.badRows > 0) {
    task.spec.tuningConfig = { ...task.spec.tuningConfig, maxParseExceptions: choices.badRows };
  }
  return task;
}

/** The server masks the source's secrets in its proposal. They go back in only while the source is the same. */
export function withSecrets(task: Spec, proposed: Spec | undefined, source: Source): Spec {
  const masked = proposed?.spec.ioConfig.inputSource;
  if (masked === undefined || writeJson(task.spec.ioConfig.inputSource) !== writeJson(masked)) {
    return task;
  }
  const ioConfig = { ...task.spec.ioConfig, inputSource: source.spec.spec.ioConfig.inputSource };
  return { ...task, spec: { ...task.spec, ioConfig } };
}
