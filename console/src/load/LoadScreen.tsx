import { Activity, useEffect, useState } from "react";
import { path, send } from "../api/http";
import { useTask } from "../api/tasks";
import { TaskProgress } from "../tasks/TaskProgress";
import { Page } from "../ui/parts";
import { Shaping } from "./Shaping";
import { SourcePicker } from "./SourcePicker";
import type { Source } from "./spec";

/** An upload that is not deleted expires by itself, so a failure here costs only space. */
function discard({ upload }: Source) {
  if (upload !== undefined) {
    send(path`rowan/v1/uploads/${upload}`, { method: "DELETE" }).catch(console.warn);
  }
}

interface LoadingProps {
  source: Source;
  task: string;
  onBack: () => void;
  onDone: () => void;
}

function Loading({ source, task, onBack, onDone }: LoadingProps) {
  const succeeded = useTask(task).data?.task.status === "SUCCESS";
  useEffect(() => {
    if (succeeded) {
      discard(source);
    }
  }, [succeeded, source]);
  return (
    <Page
      title={`Load ${source.label}`}
      actions={
        <button type="button" className="button" onClick={onDone}>
          Load something else
        </button>
      }
    >
      <TaskProgress
        id={task}
        remedy={
          <button type="button" className="button small" onClick={onBack}>
            Change the settings
          </button>
        }
      />
    </Page>
  );
}

export default function LoadScreen() {
  const [source, setSource] = useState<Source>();
  const [task, setTask] = useState<string>();
  const startOver = () => {
    if (source && task === undefined) {
      discard(source);
    }
    setSource(undefined);
    setTask(undefined);
  };
  // Each step stays behind the next, so that a mistake can be corrected without typing everything again.
  return (
    <>
      <Activity mode={source ? "hidden" : "visible"}>
        <Page title="Load">
          <SourcePicker onChosen={setSource} />
        </Page>
      </Activity>
      <Activity mode={task === undefined ? "visible" : "hidden"}>
        {source && <Shaping source={source} onSubmitted={setTask} onDone={startOver} />}
      </Activity>
      {source && task !== undefined && (
        <Loading source={source} task={task} onBack={() => setTask(undefined)} onDone={startOver} />
      )}
    </>
  );
}
