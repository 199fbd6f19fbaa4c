import { useQuery } from "@tanstack/react-query";
import { ListChecks } from "lucide-react";
import { useState } from "react";
import { REFRESH } from "../api/cache";
import { writeJson } from "../api/json";
import { readTaskLog, readTaskSpec, type Task, useTask, useTasks } from "../api/tasks";
import { formatTime } from "../data/format";
import { link, useRoute } from "../shell/route";
import { Select } from "../ui/fields";
import { List, type ListColumn } from "../ui/List";
import { Page } from "../ui/parts";
import { Empty, Loaded } from "../ui/states";
import { Tabs } from "../ui/Tabs";
import { ProgressBar, TaskBadge, TaskProgress, taskDuration } from "./TaskProgress";

const TABS = ["Log", "Spec"] as const;

const STATUSES = [
  ["", "Any state"],
  ["RUNNING", "Active"],
  ["SUCCESS", "Done"],
  ["FAILED", "Failed"],
] as const;

function LiveProgress({ id }: { id: string }) {
  return <ProgressBar report={useTask(id).data?.report} />;
}

const COLUMNS: ListColumn<Task>[] = [
  { title: "State", cell: (task) => <TaskBadge task={task} /> },
  { title: "Table", cell: ({ dataSource }) => dataSource },
  { title: "Type", cell: ({ type }) => type },
  {
    title: "Task",
    kind: "wide",
    cell: ({ id, errorMsg, runnerStatusCode }) => (
      <>
        <a href={link("tasks", { id })}>{id}</a>
        {errorMsg && <p className="bad-text">{errorMsg}</p>}
        {runnerStatusCode === "RUNNING" && <LiveProgress id={id} />}
      </>
    ),
  },
  { title: "Submitted (UTC)", cell: ({ createdTime }) => formatTime(createdTime) },
  { title: "Time", kind: "number", cell: taskDuration },
];

function TaskList() {
  const [status, setStatus] = useState("");
  const [search, setSearch] = useState("");
  const wanted = (task: Task) =>
    task.status.startsWith(status) && `${task.id} ${task.dataSource}`.toLowerCase().includes(search.toLowerCase());
  return (
    <Page
      title="Tasks"
      actions={
        <>
          <input
            type="search"
            aria-label="Find a task or table"
            placeholder="Find a task or table"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
          <Select aria-label="State" value={status} options={STATUSES} onChange={setStatus} />
        </>
      }
    >
      <Loaded query={useTasks()}>
        {(tasks) =>
          tasks.some(wanted) ? (
            <List label="Tasks" columns={COLUMNS} items={tasks.filter(wanted)} keyOf={({ id }) => id} />
          ) : (
            <Empty
              icon={ListChecks}
              title={tasks.length > 0 ? "No task matches" : "No recent tasks"}
              text="Each load, correction and compaction runs as a task."
            />
          )
        }
      </Loaded>
    </Page>
  );
}

function TaskPage({ id }: { id: string }) {
  const [tab, setTab] = useState<(typeof TABS)[number]>("Log");
  const status = useTask(id).data?.task.status;
  const text = useQuery({
    queryKey: ["task", id, tab, status],
    queryFn: async () => (tab === "Log" ? readTaskLog(id) : writeJson(await readTaskSpec(id), 2)),
    enabled: status !== undefined,
    refetchInterval: tab === "Log" && status === "RUNNING" && REFRESH,
  });
  return (
    <Page title={id} parent={{ title: "Tasks", href: link("tasks") }}>
      <TaskProgress id={id} />
      {status && (
        <>
          <Tabs label="Details" tabs={TABS} value={tab} onChange={setTab} />
          <Loaded query={text}>{(shown) => <pre className="card">{shown || "Nothing has been logged."}</pre>}</Loaded>
        </>
      )}
    </Page>
  );
}

export default function TasksScreen() {
  const id = useRoute().parameters.get("id");
  return id === null ? <TaskList /> : <TaskPage key={id} id={id} />;
}
