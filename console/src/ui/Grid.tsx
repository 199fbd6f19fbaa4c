import "react-data-grid/lib/styles.css";
import { useMemo, useState } from "react";
import { DataGrid, type Column as GridColumn } from "react-data-grid";
import { spreadsheetField, spreadsheetText } from "../data/download";
import { type Cell, type Column, isNumeric, isTime, type Row } from "../data/result";
import { Dialog } from "./Dialog";
import { TypeIcon } from "./parts";

const SHOWN_CHARACTERS = 300;
const CHARACTER_WIDTH = 7.9;

function shown(cell: Cell, column: Column): string {
  const text = String(cell).slice(0, SHOWN_CHARACTERS);
  return isTime(column) ? text.replace("T", " ").replace(/(\.000)?Z$/, "") : text;
}

function describe(column: Column, index: number, rows: Row[]): GridColumn<Row> {
  const lengths = rows.slice(0, 100).map((row) => shown(row[index] ?? null, column).length);
  const kind = isNumeric(column) ? "number" : undefined;
  return {
    key: String(index),
    name: (
      <span title={`${column.name} ${column.type}`}>
        <TypeIcon column={column} /> {column.name}
      </span>
    ),
    width: Math.min(440, 28 + CHARACTER_WIDTH * Math.max(8, column.name.length + 3, ...lengths)),
    resizable: true,
    cellClass: kind,
    headerCellClass: kind,
    renderCell: ({ row }) => (row[index] === null ? <i className="faint">null</i> : shown(row[index] ?? null, column)),
  };
}

/** Rows of data. Only the cells in view are on the page. */
export function Grid({ label, columns, rows }: { label: string; columns: Column[]; rows: Row[] }) {
  const described = useMemo(() => columns.map((column, index) => describe(column, index, rows)), [columns, rows]);
  const [opened, setOpened] = useState<{ name: string; cell: Cell }>();
  const open = (row: Row, index: number) => setOpened({ name: columns[index]?.name ?? "", cell: row[index] ?? null });
  return (
    <>
      <DataGrid
        key={JSON.stringify(columns)}
        aria-label={label}
        className="grid"
        columns={described}
        rows={rows}
        rowHeight={30}
        headerRowHeight={34}
        onCellDoubleClick={({ row, column }) => open(row, column.idx)}
        onCellKeyDown={({ row, column }, event) => {
          if (event.key === "Enter" && row && column) {
            event.preventDefault();
            open(row, column.idx);
          }
        }}
        onCellCopy={({ row, column }, event) => {
          // A pasted tab or line break would start another cell, which could be a formula.
          const cell = row[column.idx] ?? null;
          const text = /^"|[\t\r\n]/.test(String(cell)) ? spreadsheetField(cell) : spreadsheetText(cell);
          event.clipboardData.setData("text/plain", text);
          event.preventDefault();
        }}
      />
      {opened && (
        <Dialog title={opened.name} onClose={() => setOpened(undefined)}>
          <pre>{String(opened.cell)}</pre>
        </Dialog>
      )}
    </>
  );
}
