import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";
import { SQLDialect } from "@codemirror/lang-sql";
import { syntaxTree } from "@codemirror/language";
import { type Routine, type Table, USER_SCHEMA } from "../api/schema";
import { identifier } from "../data/quote";

const KEYWORDS = `all and as asc between by case cast clustered create cross cube delete desc distinct drop else end
  escape except exists explain extend filter for from full group grouping having in inner insert intersect interval into
  is join lateral left like limit materialized not of offset on or order outer over overwrite partition partitioned pivot
  plan qualify range replace right rollup rows select set sets system_time table then to union unnest unpivot update
  using values view when where window with`.split(/\s+/);

export const dialect = SQLDialect.define({
  keywords: KEYWORDS.join(" "),
  types: "bigint boolean date decimal double float integer timestamp varchar",
});

export function tableReference({ schema, name }: Table): string {
  return schema === USER_SCHEMA ? identifier(name) : `${schema}.${identifier(name)}`;
}

/** Names always go in quotes: many, such as user and value, are reserved words. */
function named(label: string, text: string, detail: string, boost: number): Completion {
  return {
    label,
    detail,
    boost,
    apply: (view, _, from, to) => {
      const opened = view.state.sliceDoc(from - 1, from) === '"';
      const start = opened ? from - 1 : from;
      view.dispatch({
        changes: { from: start, to: opened && view.state.sliceDoc(to, to + 1) === '"' ? to + 1 : to, insert: text },
        selection: { anchor: start + text.length },
        userEvent: "input.complete",
      });
    },
  };
}

/** Offers tables after FROM and JOIN. Elsewhere it offers the columns of the tables that the text names. */
export function complete(context: CompletionContext, tables: Table[], routines: Routine[]): CompletionResult | null {
  const word = context.matchBefore(/[\w$\u0080-\uffff]*/);
  const inText = /^(String|LineComment|BlockComment|Number)$/.test(
    syntaxTree(context.state).resolveInner(context.pos, -1).name,
  );
  if (!word || inText || (word.text === "" && !context.explicit)) {
    return null;
  }
  const before = context.state.sliceDoc(Math.max(0, word.from - 100), word.from);
  const place = /\b(?:FROM|JOIN|INTO|UPDATE|TABLE)\s+(?:"?(\w+)"?\.)?"?$/i.exec(before);
  if (place) {
    const schema = place[1];
    const options = tables
      .filter((table) => schema === undefined || table.schema === schema)
      .map((table) =>
        table.schema === USER_SCHEMA
          ? named(table.name, identifier(table.name), "table", 1)
          : named(table.name, schema ? identifier(table.name) : tableReference(table), table.schema, 0),
      );
    return { from: word.from, options };
  }
  const text = context.state.doc.toString();
  const mentioned = tables.filter(
    ({ schema, name }) =>
      text.includes(identifier(name).slice(1, -1)) && (schema === USER_SCHEMA || text.includes(schema)),
  );
  const columns = (mentioned.length > 0 ? mentioned : tables.filter(({ schema }) => schema === USER_SCHEMA))
    .flatMap((table) => table.columns)
    .map((column) => [column.name, named(column.name, identifier(column.name), column.type, 50)] as const);
  const words: Completion[] = [
    ...KEYWORDS.map((keyword) => ({ label: keyword.toUpperCase(), boost: 1 })),
    ...routines.map(({ name, signatures }) => ({ label: name, detail: /\(.*\)/.exec(signatures ?? "")?.[0] })),
  ];
  return { from: word.from, options: [...new Map(columns).values(), ...(/[".]$/.test(before) ? [] : words)] };
}
