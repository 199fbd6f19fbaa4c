import { writeJson } from "../api/json";
import { type Cell, isNumeric, type Result } from "./result";

/** A spreadsheet runs text that starts so, also after spaces and in full-width form. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;

/** A leading apostrophe keeps text from being a formula. Numbers, negative ones too, stay numbers. */
export function spreadsheetText(cell: Cell): string {
  return typeof cell === "string" && FORMULA.test(cell) ? `'${cell}` : String(cell ?? "");
}

/** Quotes make it one cell, whichever separator the spreadsheet expects, and tell empty text from null. */
export function spreadsheetField(cell: Cell): string {
  const text = spreadsheetText(cell);
  return cell === "" || /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** Starts with a byte-order mark, without which Excel does not read UTF-8. */
export function toCsv({ columns, rows }: Result): string[] {
  const numeric = columns.map(isNumeric);
  const line = (fields: string[]) => `${fields.join(",")}\r\n`;
  return [
    `\uFEFF${line(columns.map(({ name }) => spreadsheetField(name)))}`,
    ...rows.map((row) =>
      line(row.map((cell, index) => (numeric[index] ? String(cell ?? "") : spreadsheetField(cell)))),
    ),
  ];
}

/** Objects with every value as it is. A repeated column name gets a number, so that no value is lost. */
export function toJson({ columns, rows }: Result): string[] {
  const names = new Set<string>();
  for (const { name } of columns) {
    let unique = name;
    for (let number = 2; names.has(unique); number++) {
      unique = `${name}_${number}`;
    }
    names.add(unique);
  }
  const keys = [...names].map((name) => JSON.stringify(name));
  const object = (row: Cell[]) => `{${row.map((cell, index) => `${keys[index]}:${writeJson(cell)}`).join(",")}}`;
  return ["[", ...rows.map((row, index) => `${index === 0 ? "" : ","}\n${object(row)}`), "\n]\n"];
}

const FORMATS = {
  csv: { write: toCsv, type: "text/csv" },
  json: { write: toJson, type: "application/json" },
};

export type DownloadFormat = keyof typeof FORMATS;

export function download(result: Result, format: DownloadFormat) {
  const { write, type } = FORMATS[format];
  const anchor = document.createElement("a");
  anchor.href = URL.createObjectURL(new Blob(write(result), { type }));
  anchor.download = `rowan-result.${format}`;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), 60_000);
}
