/** Every name and value that the console puts into SQL goes through this file. */

const CONTROL = /\p{Cc}/u;

/** Control characters, which a plain quoted name cannot hold, take SQL's Unicode escapes. */
function quote(text: string, mark: string): string {
  const doubled = text.replaceAll(mark, mark + mark);
  if (!CONTROL.test(text)) {
    return mark + doubled + mark;
  }
  const escaped = doubled.replace(/[\\\p{Cc}]/gu, (unit) => `\\${unit.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return `U&${mark}${escaped}${mark}`;
}

export const identifier = (name: string) => quote(name, '"');

export const literal = (text: string) => quote(text, "'");

/** A value of a column. Only what is plainly a number goes in without quotes. */
export function typedLiteral(text: string, type: string): string {
  if (type === "VARCHAR") {
    return literal(text);
  }
  if (type === "FLOAT") {
    return `CAST(${literal(text)} AS FLOAT)`;
  }
  return /^-?\d+(\.\d+)?(e[+-]?\d+)?$/i.test(text) ? text : `CAST(${literal(text)} AS DOUBLE)`;
}

export function timestamp(millis: number): string {
  const iso = new Date(millis).toISOString();
  return /^[1-9]/.test(iso)
    ? `TIMESTAMP '${iso.replace("T", " ").replace(/(\.000)?Z/, "")}'`
    : `MILLIS_TO_TIMESTAMP(${Math.trunc(millis)})`;
}
