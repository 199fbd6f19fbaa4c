import { parse, stringify } from "lossless-json";

/** A 64-bit integer that a double would round becomes a bigint. */
export function parseJson(text: string): unknown {
  if (!/(?<![.\d])\d{16,}(?![.\d])/.test(text)) {
    return JSON.parse(text);
  }
  return parse(text, null, (digits) =>
    /^-?\d+$/.test(digits) && !Number.isSafeInteger(Number(digits)) ? BigInt(digits) : Number(digits),
  );
}

export function writeJson(value: unknown, indent?: number): string {
  return stringify(value, null, indent) ?? "null";
}
