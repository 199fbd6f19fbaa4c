import { call } from "../api/http";
import type { Spec } from "./spec";

/** What the user has said about the input. The names are the sampler's. */
export interface Hints {
  timeColumn?: string;
  timeFormat?: string;
  noTime?: boolean;
  types?: Record<string, string>;
  nulls?: string[];
  [option: string]: unknown;
}

export interface Doubt {
  message: string;
  option: string;
  choices: string[];
}

export interface Sample {
  numRowsRead: number;
  numRowsIndexed: number;
  logicalSegmentSchema: { name: string; type: string }[];
  data: { input?: Record<string, unknown>; parsed?: Record<string, unknown>; error?: string }[];
  proposal?: { spec: Spec; questions: Doubt[]; notes: Doubt[] };
}

export function sample(spec: Spec, signal: AbortSignal, numRows: number, propose?: Hints): Promise<Sample> {
  return call("druid/indexer/v1/sampler", { body: { ...spec, samplerConfig: { numRows, propose } }, signal });
}

/** The hints with one doubt settled. A doubt without choices is settled by agreeing. */
export function settle(hints: Hints, option: string, choice?: string): Hints {
  if (option === "noTime") {
    return { ...hints, noTime: true, timeColumn: undefined, timeFormat: undefined };
  }
  if (choice === undefined) {
    return { ...hints, [option]: true };
  }
  switch (option) {
    case "timeColumn":
      return { ...hints, noTime: undefined, timeColumn: choice, timeFormat: undefined };
    case "types": {
      const equals = choice.lastIndexOf("=");
      return { ...hints, types: { ...hints.types, [choice.slice(0, equals)]: choice.slice(equals + 1) } };
    }
    case "nulls":
      return { ...hints, nulls: [...(hints.nulls ?? []), choice] };
    case "columns":
      return { ...hints, columns: choice.split(",") };
    case "skipRows":
      return { ...hints, skipRows: Number(choice) };
    default:
      return { ...hints, [option]: choice };
  }
}
