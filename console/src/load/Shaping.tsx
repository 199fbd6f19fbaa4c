import { json } from "@codemirror/lang-json";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import { call } from "../api/http";
import { SUPERVISORS } from "../api/streams";
import { go, link } from "../shell/route";
import { Editor } from "../ui/Editor";
import { Page } from "../ui/parts";
import { Problem, Spinner } from "../ui/states";
import { Tabs } from "../ui/Tabs";
import { Doubts } from "./Doubts";
import { Preview } from "./Preview";
import { Settings } from "./Settings";
import { isStream, type Source, type Spec } from "./spec";
import { useDraft } from "./useDraft";

const TABS = ["Rows", "Spec"] as const;
const JSON_SYNTAX = json();

interface ShapingProps {
  source: Source;
  onSubmitted: (task: string) => void;
  onDone: () => void;
}

export function Shaping({ source, onSubmitted, onDone }: ShapingProps) {
  const draft = useDraft(source);
  const { proposing, previewing, edited, text, ready } = draft;
  const [tab, setTab] = useState<(typeof TABS)[number]>("Rows");
  const submit = useMutation({
    mutationFn: async (specOf: () => Spec) => {
      const body = specOf();
      if (isStream(body)) {
        const { id } = await call<{ id: string }>(SUPERVISORS, { body });
        onDone();
        go(link("streams", { id }));
      } else {
        onSubmitted((await call<{ task: string }>("druid/indexer/v1/task", { body })).task);
      }
    },
  });

  return (
    <Page
      title={`Load ${source.label}`}
      actions={
        <>
          <button type="button" className="button" onClick={onDone}>
            Back
          </button>
          <button
            type="button"
            className="button primary"
            disabled={!ready || submit.isPending}
            onClick={() => ready && submit.mutate(ready)}
          >
            {isStream(source.spec) ? "Start the stream" : "Load the rows"}
          </button>
        </>
      }
    >
      <Problem error={submit.error} />
      <Problem error={proposing.error}>
        <button type="button" className="button small" onClick={() => proposing.refetch()}>
          Try again
        </button>
      </Problem>
      {edited === undefined && <Doubts draft={draft} />}
      <div className="shaping" hidden={proposing.isError && Object.keys(draft.hints).length === 0 && !draft.exists}>
        {!draft.written && <Settings draft={draft} stream={isStream(source.spec)} />}
        <section className="card flush" aria-busy={draft.stale && tab === "Rows"}>
          <div className="row bar">
            <Tabs label="Preview" tabs={TABS} value={tab} onChange={setTab} />
            <span className="grow" />
            {edited !== undefined && !draft.written && (
              <button type="button" className="button small" onClick={() => draft.setEdited(undefined)}>
                Discard my edits
              </button>
            )}
          </div>
          <Problem error={previewing.error} />
          {tab === "Spec" && text !== undefined && (
            <Editor label="Spec" value={text} onChange={draft.setEdited} extensions={JSON_SYNTAX} />
          )}
          {previewing.data ? (
            <Preview sample={previewing.data} withRows={tab === "Rows"} />
          ) : (
            !previewing.error && !proposing.error && <Spinner text="Reading the input" />
          )}
        </section>
      </div>
    </Page>
  );
}
