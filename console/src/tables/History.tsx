import { useState } from "react";
import { path, send } from "../api/http";
import { useSelect } from "../api/sql";
import { formatChange, formatNumber, formatTime, formatWords } from "../data/format";
import { literal } from "../data/quote";
import { useRights } from "../session/rights";
import { link } from "../shell/route";
import { Confirmed, Dialog } from "../ui/Dialog";
import { List, type ListColumn } from "../ui/List";
import { Badge } from "../ui/parts";
import { Loaded } from "../ui/states";
import { MissingTable } from "./NoTables";
import { Totals } from "./Totals";

const SHOWN_COMMITS = 1000;
const UNDOABLE = ["append", "replace", "update", "delete", "drop", "mark_unused", "mark_used"];
const BY_TASKS = ["append", "replace", "update", "delete", "drop", "define", "compact"];

interface Commit {
  commit_id: number;
  committed_time: string;
  kind: string;
  task_id: string | null;
  rows_before: number;
  rows_after: number;
  undoes: number | null;
  undone_by: number | null;
}

/** The tables that have a history, which a dropped table keeps for a while. */
export const useTablesWithHistory = () =>
  useSelect<{ datasource: string }>("SELECT DISTINCT datasource FROM sys.commits ORDER BY 1").data?.map(
    ({ datasource }) => datasource,
  ) ?? [];

export function History({ name, exists }: { name: string; exists: boolean }) {
  const mayUndo = useRights().writes(name);
  const commits = useSelect<Commit>(
    `SELECT * FROM sys.commits WHERE datasource = ${literal(name)} ORDER BY commit_id DESC LIMIT ${SHOWN_COMMITS}`,
  );
  const [compared, setCompared] = useState<Commit>();
  const totals = (commit: Commit) => (
    <Totals
      table={name}
      time={Date.parse(commit.committed_time)}
      before={commit.rows_before}
      after={commit.rows_after}
    />
  );
  const listed: ListColumn<Commit>[] = [
    { title: "Version", kind: "number", cell: (commit) => commit.commit_id },
    { title: "When (UTC)", cell: (commit) => formatTime(commit.committed_time) },
    {
      title: "Change",
      cell: ({ kind, undoes, undone_by }) => (
        <Badge tone={undone_by || !UNDOABLE.includes(kind) ? "plain" : "busy"}>
          {formatWords(kind)}
          {undoes ? ` of ${undoes}` : ""}
          {undone_by ? ", undone" : ""}
        </Badge>
      ),
    },
    {
      title: "Task",
      kind: "wide",
      cell: ({ task_id: id, kind }) => id && BY_TASKS.includes(kind) && <a href={link("tasks", { id })}>{id}</a>,
    },
    { title: "Rows before", kind: "number", cell: (commit) => formatNumber(commit.rows_before) },
    { title: "Rows after", kind: "number", cell: (commit) => formatNumber(commit.rows_after) },
    { title: "Difference", kind: "number", cell: (commit) => formatChange(commit.rows_before, commit.rows_after) },
    {
      title: "",
      cell: (commit) => (
        <div className="row tight">
          <button type="button" className="button small" onClick={() => setCompared(commit)}>
            Totals
          </button>
          {mayUndo && UNDOABLE.includes(commit.kind) && !commit.undone_by && (
            <Confirmed
              label="Undo"
              question={`Undo version ${commit.commit_id}?`}
              action={() => send(path`rowan/v1/tables/${name}/undo?commit=${commit.commit_id}`, { method: "POST" })}
            >
              <p>The change below will be reverted. If later rows would go with it, Rowan refuses.</p>
              {totals(commit)}
            </Confirmed>
          )}
        </div>
      ),
    },
  ];
  return (
    <Loaded query={commits}>
      {(all) =>
        all.length === 0 && !exists ? (
          <MissingTable name={name} />
        ) : (
          <>
            <List label="History" columns={listed} items={all} keyOf={(commit) => commit.commit_id} />
            {compared && (
              <Dialog title={`Totals around version ${compared.commit_id}`} onClose={() => setCompared(undefined)}>
                {totals(compared)}
              </Dialog>
            )}
          </>
        )
      }
    </Loaded>
  );
}
