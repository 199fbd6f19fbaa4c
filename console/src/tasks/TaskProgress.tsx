import { ChartLine } from "lucide-react";
import type { ReactNode } from "react";
import { type Report, stopTask, type Task, useTask } from "../api/tasks";
import { formatBytes, formatDuration, formatNumber, plural } from "../data/format";
import { useRights } from "../session/rights";
import { link } from "../shell/route";
import { Confirmed } from "../ui/Dialog";
import { List } from "../ui/List";
import { Badge, Figures, type Tone } from "../ui/parts";
import { Loaded, Problem } from "../ui/states";

const STATES: Record<string, [Tone, string]> = {
  SUCCESS: ["good", "Done"],
  FAILED: ["bad", "Failed"],
  RUNNING: ["busy", "Running"],
  PENDING: ["plain", "Queued"],
  WAITING: ["plain", "Waiting for another task"],
};

export function TaskBadge({ task }: { task: Task }) {
  const [tone, text] = STATES[task.status === "RUNNING" ? task.runnerStatusCode : task.status] ?? ["busy", "Running"];
  return <Badge tone={tone}>{text}</Badge>;
}

export const taskDuration = ({ status, duration, createdTime }: Task) =>
  formatDuration(status === "RUNNING" ? Date.now() - Date.parse(createdTime) : duration);

/** Without a total, as for a statement, the bar only shows that work goes on. */
export function ProgressBar({ report }: { report: Report | undefined }) {
  const done = report?.totalBytes ? report.rowStats.buildSegments.processedBytes / report.totalBytes : undefined;
  return <progress aria-label="Progress" value={done} />;
}

function Rejected({ report }: { report: Report }) {
  const events = report.unparseableEvents.buildSegments ?? [];
  const { unparseable } = report.rowStats.buildSegments;
  return (
    events.length > 0 && (
      <>
        <h2>{events.length < unparseable ? `The first ${plural(events.length, "rejected row")}` : "Rejected rows"}</h2>
        <List
          label="Rejected rows"
          items={events}
          columns={[
            { title: "Where", kind: "prose", cell: ({ input }) => input },
            { title: "Reason", kind: "prose", cell: ({ details }) => details.join(" ") },
          ]}
        />
      </>
    )
  );
}

/** @param remedy shown beside the reason, if the task fails */
export function TaskProgress({ id, remedy }: { id: string; remedy?: ReactNode }) {
  const { writes } = useRights();
  return (
    <Loaded query={useTask(id)}>
      {({ task, report }) => {
        const { processed, processedBytes, thrownAway, unparseable, duplicates = 0 } = report.rowStats.buildSegments;
        const committed = task.status === "SUCCESS" && !report.dryRun;
        return (
          <>
            <div className="card stack">
              <div className="row" role="status">
                <TaskBadge task={task} />
                <span className="grow faint">
                  {task.type} on <a href={link("tables", { table: task.dataSource })}>{task.dataSource}</a>
                  {` · ${taskDuration(task)}`}
                  {processedBytes > 0 && ` · ${formatBytes(processedBytes)} read`}
                </span>
                {task.status === "RUNNING" && writes(task.dataSource) && (
                  <Confirmed label="Stop" question="Stop this task?" action={() => stopTask(id)}>
                    <p>It will fail, and the table will stay as it was.</p>
                  </Confirmed>
                )}
                {committed && (
                  <a className="button primary" href={link("explore", { table: task.dataSource })}>
                    <ChartLine /> Explore the table
                  </a>
                )}
              </div>
              {task.status === "RUNNING" && <ProgressBar report={report} />}
              <Figures
                figures={{
                  "Rows read": formatNumber(processed + thrownAway + unparseable + duplicates),
                  [committed ? "Stored" : "Accepted"]: formatNumber(processed),
                  Filtered: formatNumber(thrownAway),
                  Duplicates: formatNumber(duplicates),
                  Rejected: formatNumber(unparseable),
                }}
              />
              <Problem error={task.errorMsg}>{remedy}</Problem>
            </div>
            <Rejected report={report} />
          </>
        );
      }}
    </Loaded>
  );
}
