import { useQuery } from "@tanstack/react-query";
import { literal } from "../data/quote";
import { REFRESH } from "./cache";
import { call, path, send } from "./http";
import { useSelect } from "./sql";

export const SUPERVISORS = "druid/indexer/v1/supervisor";
export const SHOWN_REJECTIONS = 200;

export interface Stream {
  id: string;
  dataSource: string;
  type: string;
  source: string;
  specString: string;
  detailedState: string;
  healthy: boolean;
  suspended: boolean;
}

type ByPartition = Partial<Record<string, number>>;

interface Status {
  aggregateLag: number;
  latestOffsets: ByPartition;
  committedOffsets: ByPartition;
  minimumLag: ByPartition;
  recentErrors: { timestamp: string; message: string }[];
}

type Counts = Record<"processed" | "thrownAway" | "duplicates" | "unparseable", number>;

interface ConsumerStats {
  totals: { buildSegments: Counts };
  movingAverages: { buildSegments: { "1m"?: Counts } };
}

export interface Rejection {
  partition_num: number;
  offset_num: number;
  rejected_time: string;
  reason: string;
  record: string | null;
}

const streamPath = (id: string) => SUPERVISORS + path`/${id}`;

export const useStreams = () =>
  useQuery({ queryKey: ["streams"], queryFn: () => call<Stream[]>(`${SUPERVISORS}?system`), refetchInterval: REFRESH });

async function readProgress(id: string) {
  const [{ payload }, groups] = await Promise.all([
    call<{ payload: Status }>(`${streamPath(id)}/status`),
    call<Record<string, Record<string, ConsumerStats>>>(`${streamPath(id)}/stats`),
  ]);
  const consumers = Object.values(groups).flatMap((group) => Object.values(group));
  const sum = (part: (consumer: ConsumerStats) => number) => consumers.reduce((total, one) => total + part(one), 0);
  return {
    ...payload,
    rate: sum(({ movingAverages }) => movingAverages.buildSegments["1m"]?.processed ?? 0),
    stored: sum(({ totals }) => totals.buildSegments.processed),
    filtered: sum(({ totals }) => totals.buildSegments.thrownAway),
    duplicates: sum(({ totals }) => totals.buildSegments.duplicates),
    rejected: sum(({ totals }) => totals.buildSegments.unparseable),
  };
}

export type StreamProgress = Awaited<ReturnType<typeof readProgress>>;

export const useStreamProgress = (id: string) =>
  useQuery({ queryKey: ["streams", id], queryFn: () => readProgress(id), refetchInterval: REFRESH });

export const useRejections = (table: string) =>
  useSelect<Rejection>(`
        SELECT partition_num, offset_num, rejected_time, reason, LEFT("record", 500) AS "record" FROM sys.rejected
        WHERE datasource = ${literal(table)} ORDER BY rejected_time DESC, offset_num DESC LIMIT ${SHOWN_REJECTIONS}`);

export const command = (id: string, action: "suspend" | "resume" | "terminate") =>
  send(`${streamPath(id)}/${action}`, { method: "POST" });
