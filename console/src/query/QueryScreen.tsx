import { autocompletion } from "@codemirror/autocomplete";
import { setDiagnostics } from "@codemirror/lint";
import { EditorView, keymap, placeholder } from "@codemirror/view";
import { ListTree, Play, Square } from "lucide-react";
import { useEffect, useEffectEvent, useRef, useState } from "react";
import { ApiError } from "../api/http";
import { type Routine, type Table, useAllTables, useRoutines } from "../api/schema";
import { formatDuration, plural } from "../data/format";
import { go, link, useRoute } from "../shell/route";
import { MODIFIER } from "../shell/Shortcuts";
import { Editor } from "../ui/Editor";
import { Grid } from "../ui/Grid";
import { Tabs } from "../ui/Tabs";
import { complete, dialect, tableReference } from "./completion";
import { HistoryList } from "./HistoryList";
import { useDraft, useHistory } from "./history";
import { Downloads, OutcomeView, Plan } from "./Outcome";
import { ResultChart } from "./ResultChart";
import { SchemaTree } from "./SchemaTree";
import { errorRange, prepare, type Sent, withoutPosition } from "./statement";
import { type Outcome, useRun } from "./useRun";

const TABS = ["Table", "Chart", "Plan", "History"] as const;

function summary(outcome: Outcome): string {
  if (outcome.state !== "done") {
    return outcome.state === "failed" ? "Failed" : "Cancelled";
  }
  const { rows, complete } = outcome.result;
  return `${complete ? "" : "First "}${plural(rows.length, "row")} in ${formatDuration(outcome.millis)}`;
}

function markError(editor: EditorView, sent: Sent, outcome: Outcome) {
  const error = outcome.state === "failed" && outcome.error instanceof ApiError ? outcome.error : undefined;
  const range = error && errorRange(sent, error.context);
  const marks = range ? [{ ...range, severity: "error" as const, message: withoutPosition(error.message) }] : [];
  editor.dispatch(setDiagnostics(editor.state, marks), range ? { effects: EditorView.scrollIntoView(range.from) } : {});
}

export default function QueryScreen() {
  const tables = useAllTables();
  const routines = useRoutines();
  const [text, setText] = useDraft();
  const { history, record, clear } = useHistory();
  const [tab, setTab] = useState<(typeof TABS)[number]>("Table");
  const query = useRun();
  const plan = useRun();
  const editor = useRef<EditorView>(null);

  async function run(explain: boolean) {
    const state = editor.current?.state;
    const { from, to } = state?.selection.main.empty === false ? state.selection.main : { from: 0, to: undefined };
    const sql = state?.sliceDoc(from, to) ?? "";
    if (sql.trim() === "") {
      return;
    }
    setTab(explain ? "Plan" : tab === "Chart" ? tab : "Table");
    const sent = prepare(sql, from, explain);
    const outcome = await (explain ? plan : query).run(sent.sql);
    if (outcome && editor.current && editor.current.state.doc === state?.doc) {
      markError(editor.current, sent, outcome);
    }
    if (outcome && !explain) {
      record({ sql, at: Date.now(), outcome: summary(outcome), failed: outcome.state === "failed" });
    }
  }

  function show(next: typeof tab) {
    setTab(next);
    if (next === "Plan") {
      void run(true);
    }
  }

  /** What the new text pushes out is kept in the history, if it is not there yet. */
  function open(sql: string) {
    if (text.trim() !== "" && !history.some((entry) => entry.sql === text)) {
      record({ sql: text, at: Date.now(), outcome: "Not run", failed: false });
    }
    setText(sql);
    editor.current?.focus();
  }

  // A link only fills the editor. Running it would let any page that links here change data.
  const route = useRoute();
  const linked = route.screen === "query" ? route.parameters.get("sql") : null;
  const openLinked = useEffectEvent(open);
  useEffect(() => {
    editor.current?.focus();
    if (linked !== null) {
      openLinked(linked);
      go(link("query"), "replaceState");
    }
  }, [linked]);

  const latest = useRef({ run, tables: [] as Table[], routines: [] as Routine[] });
  useEffect(() => {
    latest.current = { run, tables: tables.data ?? [], routines: routines.data ?? [] };
  });
  const [extensions] = useState(() => {
    const runs = (explain: boolean) => () => {
      void latest.current.run(explain);
      return true;
    };
    return [
      keymap.of([{ key: "Mod-Enter", run: runs(false), shift: runs(true) }]),
      dialect,
      placeholder("SELECT … FROM …"),
      autocompletion({
        icons: false,
        override: [(context) => complete(context, latest.current.tables, latest.current.routines)],
      }),
    ];
  });

  return (
    <div className="workbench">
      <SchemaTree
        tables={tables}
        onInsert={(name) => {
          editor.current?.dispatch(editor.current.state.replaceSelection(name));
          editor.current?.focus();
        }}
        onPreview={(table) => open(`SELECT *\nFROM ${tableReference(table)}\nLIMIT 100`)}
      />
      <section className="work">
        <header className="row bar">
          <h1 className="grow">Query</h1>
          <button type="button" className="button" onClick={() => run(true)}>
            <ListTree /> Explain
          </button>
          <button type="button" className="button" disabled={!query.running} onClick={query.cancel}>
            <Square /> Cancel
          </button>
          <button type="button" className="button primary" disabled={query.running} onClick={() => run(false)}>
            <Play /> Run <kbd aria-hidden>{MODIFIER} ↵</kbd>
          </button>
        </header>
        <Editor label="SQL" value={text} onChange={setText} extensions={extensions} viewRef={editor} />
        <div className="row bar results-bar">
          <Tabs label="Result" tabs={TABS} value={tab} onChange={show} />
          <span className="grow" />
          {query.outcome?.state === "done" && !query.running && (
            <>
              <span className="faint" role="status">
                {summary(query.outcome)}
              </span>
              <Downloads sql={query.outcome.sql} result={query.outcome.result} />
            </>
          )}
        </div>
        <div className="result" role="tabpanel" aria-label={tab}>
          {tab === "Table" && <OutcomeView {...query}>{(result) => <Grid label="Result" {...result} />}</OutcomeView>}
          {tab === "Chart" && (
            <OutcomeView {...query}>
              {(result) => <ResultChart key={JSON.stringify(result.columns)} result={result} />}
            </OutcomeView>
          )}
          {tab === "Plan" && <OutcomeView {...plan}>{(result) => <Plan result={result} />}</OutcomeView>}
          {tab === "History" && <HistoryList history={history} onOpen={open} onClear={clear} />}
        </div>
      </section>
    </div>
  );
}
