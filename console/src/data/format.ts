import type { Cell } from "./result";

const LOCALE = "en-US";
const rounded = new Intl.NumberFormat(LOCALE, { maximumFractionDigits: 2 });
const small = new Intl.NumberFormat(LOCALE, { maximumSignificantDigits: 3 });
const compact = new Intl.NumberFormat(LOCALE, { notation: "compact", maximumSignificantDigits: 4 });

/** A number for reading at a glance. The result grid and downloads keep every digit. */
export function formatNumber(value: Cell | undefined): string {
  if (typeof value !== "number" && typeof value !== "bigint") {
    return String(value ?? "–");
  }
  return (Math.abs(Number(value)) < 1 ? small : rounded).format(value);
}

export const formatCompact = (value: number) => compact.format(value);

export const plural = (count: number, noun: string) => `${formatNumber(count)} ${noun}${count === 1 ? "" : "s"}`;

export function formatBytes(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log2(Math.max(bytes, 1)) / 10));
  const size = bytes / 1024 ** power;
  return `${size.toFixed(power > 0 && size < 100 ? 1 : 0)} ${["B", "KiB", "MiB", "GiB", "TiB"][power]}`;
}

export function formatDuration(millis: number): string {
  const minutes = Math.floor(millis / 60_000);
  if (minutes < 1) {
    return millis < 1000 ? `${Math.round(Math.max(millis, 0))} ms` : `${(millis / 1000).toFixed(1)} s`;
  }
  const hours = Math.floor(minutes / 60);
  if (hours < 1) {
    return `${minutes} min`;
  }
  return hours < 24 ? `${hours} h ${minutes % 60} min` : `${Math.floor(hours / 24)} d ${hours % 24} h`;
}

/** In UTC, to the second, and without a time of day that is midnight. */
export function formatTime(time: string | number): string {
  const date = new Date(time);
  if (Number.isNaN(date.getTime())) {
    return String(time);
  }
  return date
    .toISOString()
    .replace(/\.\d+Z$/, "")
    .replace("T00:00:00", "")
    .replace("T", " ");
}

/** A value as a label, where null and empty text would otherwise be invisible. */
export const formatLabel = (value: Cell) => (value === "" ? "(empty)" : String(value ?? "(null)"));

export const formatChange = (before: number, after: number) =>
  (after > before ? "+" : "") + formatNumber(after - before);

/** A constant's name, such as STOPPED_AT_GAP, as words. */
export const formatWords = (name: string) =>
  name.charAt(0).toUpperCase() + name.slice(1).toLowerCase().replaceAll("_", " ");
