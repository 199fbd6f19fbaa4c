const FILLER = String.raw`(?:\s|--[^\n]*(?:\n|$)|/\*(?:[^*]|\*(?!/))*\*/)*`;
const SETTINGS = new RegExp(String.raw`^(?:${FILLER}SET\s(?:'[^']*'|[^';])*;)*${FILLER}`, "i");
const EXPLAIN = "EXPLAIN PLAN FOR ";

/** Where the statement itself starts, after comments and SET. */
const start = (text: string) => SETTINGS.exec(text)?.[0].length ?? 0;

/** Whether it is sure only to read, so that a row limit or a second run can do no harm. */
export const onlyReads = (text: string) => /^(SELECT|WITH|VALUES|\()/i.test(text.slice(start(text)));

/** What is sent for the editor's text, and the way back from a position in it. */
export interface Sent {
  sql: string;
  inEditor: (position: number) => number;
}

/** @param offset where the text starts in the editor */
export function prepare(text: string, offset: number, explain: boolean): Sent {
  const at = start(text);
  const added = explain && !/^EXPLAIN\s/i.test(text.slice(at)) ? EXPLAIN : "";
  return {
    sql: text.slice(0, at) + added + text.slice(at),
    inEditor: (position) => offset + (position > at ? Math.max(at, position - added.length) : position),
  };
}

/** The part of the editor's text that an error's context points at. */
export function errorRange({ sql, inEditor }: Sent, context: Record<string, string>) {
  const { line, column, endLine = line, endColumn = column } = context;
  if (line === undefined || column === undefined) {
    return undefined;
  }
  const lines = sql.split("\n");
  const position = (lineNumber: number, columnNumber: number) =>
    lines.slice(0, lineNumber - 1).reduce((sum, { length }) => sum + length + 1, columnNumber - 1);
  const within = (index: number) => inEditor(Math.max(0, Math.min(index, sql.length)));
  return {
    from: within(position(Number(line), Number(column))),
    to: within(position(Number(endLine), Number(endColumn)) + 1),
  };
}

/** The server counts lines in what it was sent, which may be a selection. The mark shows the true place. */
export const withoutPosition = (message: string) => message.replace(/ \(line \[\d+], column \[\d+]\)/, "");
