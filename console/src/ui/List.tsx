import { type ReactNode, useState } from "react";

const PAGE = 100;

export interface ListColumn<T> {
  title: string;
  cell: (item: T) => ReactNode;
  kind?: "number" | "wide" | "prose";
}

/** A table of things, such as tasks. Rows of data go in a Grid. */
export function List<T>({
  label,
  columns,
  items,
  keyOf,
}: {
  label: string;
  columns: ListColumn<T>[];
  items: readonly T[];
  /** Needed where a row holds state, such as an open dialog, and rows can arrive above it. */
  keyOf?: (item: T) => string | number;
}) {
  const [shown, setShown] = useState(PAGE);
  return (
    <div className="list">
      <table aria-label={label}>
        <thead>
          <tr>
            {columns.map(({ title, kind }, index) => (
              <th key={index} className={kind} scope="col">
                {title}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.slice(0, shown).map((item, row) => (
            <tr key={keyOf?.(item) ?? row}>
              {columns.map(({ cell, kind }, index) => (
                <td key={index} className={kind}>
                  {cell(item)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
      {items.length > shown && (
        <button type="button" className="button quiet" onClick={() => setShown(shown + PAGE)}>
          Show more
        </button>
      )}
    </div>
  );
}
