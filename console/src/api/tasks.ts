import { useQuery } from "@tanstack/react-query";
import { REFRESH } from "./cache";
import { call, path, send } from "./http";

const ROOT = "druid/indexer/v1";
const LISTED = 1000;
const LISTED_DAYS = 30;
const LOG_BYTES = 100_000;

export interface Task {
  id: string;
  type: string;
  dataSource: string;
  createdTime: string;
  status: "RUNNING" | "SUCCESS" | "FAILED";
  runnerStatusCode: "PENDING" | "WAITING" | "RUNNING" | "NONE";
  duration: number;
  errorMsg: string | null;
}

export interface Report {
  rowStats: {
    buildSegments: {
      processed: number;
      processedBytes: number;
      thrownAway: number;
      unparseable: number;
      duplicates?: number;
    };
  };
  unparseableEvents: { buildSegments?: { input: string; details: string[] }[] };
  totalBytes: number;
  dryRun?: unknown;
}

const taskPath = (id: string) => ROOT + path`/task/${id}`;

export const useTasks = () =>
  useQuery({
    queryKey: ["tasks"],
    queryFn: () => {
      const since = new Date(Date.now() - LISTED_DAYS * 86_400_000).toISOString();
      return call<Task[]>(ROOT + path`/tasks?max=${LISTED}&createdTimeInterval=${`${since}/9999`}`);
    },
    refetchInterval: REFRESH,
  });

/** The report is read after the status, so that a task that has ended shows its final counts. */
export const useTask = (id: string) =>
  useQuery({
    queryKey: ["task", id],
    queryFn: async () => {
      const { status } = await call<{ status: Task }>(`${taskPath(id)}/status`);
      const reports = await call<{ ingestionStatsAndErrors: { payload: Report } }>(`${taskPath(id)}/reports`);
      return { task: status, report: reports.ingestionStatsAndErrors.payload };
    },
    refetchInterval: ({ state }) => state.data?.task.status === "RUNNING" && 400,
  });

export const readTaskSpec = async (id: string) => (await call<{ payload: unknown }>(taskPath(id))).payload;

export const readTaskLog = async (id: string) => (await send(`${taskPath(id)}/log?offset=-${LOG_BYTES}`)).text();

export const stopTask = (id: string) => send(`${taskPath(id)}/shutdown`, { method: "POST" });
