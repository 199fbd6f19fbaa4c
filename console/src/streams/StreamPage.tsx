import { useMutation } from "@tanstack/react-query";
import { ChartLine, CircleCheck } from "lucide-react";
import { useState } from "react";
import { parseJson, writeJson } from "../api/json";
import {
  command,
  SHOWN_REJECTIONS,
  type Stream,
  type StreamProgress,
  useRejections,
  useStreamProgress,
} from "../api/streams";
import { formatNumber, formatTime, formatWords } from "../data/format";
import { useRights } from "../session/rights";
import { go, link } from "../shell/route";
import { Confirmed } from "../ui/Dialog";
import { List } from "../ui/List";
import { Badge, Figures, Page } from "../ui/parts";
import { Empty, Loaded, Problem } from "../ui/states";
import { Tabs } from "../ui/Tabs";

const TABS = ["Rejected rows", "Partitions", "Errors", "Spec"] as const;

export function StreamBadge({ stream: { detailedState, healthy } }: { stream: Stream }) {
  return (
    <Badge tone={healthy ? (detailedState === "RUNNING" ? "good" : "plain") : "bad"}>
      {formatWords(detailedState)}
    </Badge>
  );
}

function Rejections({ table }: { table: string }) {
  return (
    <Loaded query={useRejections(table)}>
      {(rows) =>
        rows.length === 0 ? (
          <Empty icon={CircleCheck} title="Nothing was rejected" text="A record that cannot be read is kept here." />
        ) : (
          <>
            <List
              label="Rejected rows"
              items={rows}
              columns={[
                { title: "When (UTC)", cell: (row) => formatTime(row.rejected_time) },
                { title: "Partition", kind: "number", cell: (row) => row.partition_num },
                { title: "Offset", kind: "number", cell: (row) => row.offset_num },
                { title: "Reason", kind: "prose", cell: (row) => row.reason },
                { title: "Record", kind: "prose", cell: (row) => <code>{row.record}</code> },
              ]}
            />
            {rows.length === SHOWN_REJECTIONS && (
              <p className="faint">These are the newest. See sys.rejected for more.</p>
            )}
          </>
        )
      }
    </Loaded>
  );
}

function Partitions({ progress: { latestOffsets, committedOffsets, minimumLag } }: { progress: StreamProgress }) {
  return (
    <List
      label="Partitions"
      items={Object.keys({ ...committedOffsets, ...latestOffsets })}
      columns={[
        { title: "Partition", kind: "wide", cell: (name) => name },
        { title: "Committed offset", kind: "number", cell: (name) => formatNumber(committedOffsets[name]) },
        { title: "Latest offset", kind: "number", cell: (name) => formatNumber(latestOffsets[name]) },
        { title: "Lag", kind: "number", cell: (name) => formatNumber(minimumLag[name]) },
      ]}
    />
  );
}

function Errors({ progress: { recentErrors } }: { progress: StreamProgress }) {
  return recentErrors.length === 0 ? (
    <Empty icon={CircleCheck} title="No recent errors" />
  ) : (
    <List
      label="Errors"
      items={recentErrors.toReversed()}
      columns={[
        { title: "When (UTC)", cell: ({ timestamp }) => formatTime(timestamp) },
        { title: "Error", kind: "prose", cell: ({ message }) => message },
      ]}
    />
  );
}

export function StreamPage({ stream }: { stream: Stream }) {
  const { id, dataSource, suspended } = stream;
  const [tab, setTab] = useState<(typeof TABS)[number]>("Rejected rows");
  const maySteer = useRights().writes(dataSource);
  const toggle = useMutation({ mutationFn: () => command(id, suspended ? "resume" : "suspend") });
  return (
    <Page
      title={id}
      parent={{ title: "Streams", href: link("streams") }}
      actions={
        <a className="button" href={link("explore", { table: dataSource })}>
          <ChartLine /> Explore
        </a>
      }
    >
      <Problem error={toggle.error} />
      <Loaded query={useStreamProgress(id)}>
        {(progress) => (
          <>
            <div className="card stack">
              <div className="row">
                <StreamBadge stream={stream} />
                <span className="grow faint">
                  {stream.type === "push" ? "Events pushed over HTTP" : `Kafka topic ${stream.source}`}. Rows are
                  counted since its consumers started.
                </span>
                {maySteer && (
                  <>
                    <button
                      type="button"
                      className="button small"
                      disabled={toggle.isPending}
                      onClick={() => toggle.mutate()}
                    >
                      {suspended ? "Resume" : "Suspend"}
                    </button>
                    <Confirmed
                      label="End"
                      question="End this stream?"
                      action={() => command(id, "terminate").then(() => go(link("streams")))}
                    >
                      <p>Nothing more will be read. The table and its rows stay.</p>
                    </Confirmed>
                  </>
                )}
              </div>
              <Figures
                figures={{
                  "Lag, in records": formatNumber(progress.aggregateLag),
                  "Rows a second": formatNumber(Math.round(progress.rate)),
                  Stored: formatNumber(progress.stored),
                  Filtered: formatNumber(progress.filtered),
                  Duplicates: formatNumber(progress.duplicates),
                  Rejected: formatNumber(progress.rejected),
                }}
              />
              {!stream.healthy && <Problem error={progress.recentErrors.at(-1)?.message} />}
            </div>
            <Tabs label="Details" tabs={TABS} value={tab} onChange={setTab} />
            {tab === "Rejected rows" && <Rejections table={dataSource} />}
            {tab === "Partitions" && <Partitions progress={progress} />}
            {tab === "Errors" && <Errors progress={progress} />}
            {tab === "Spec" && <pre className="card">{writeJson(parseJson(stream.specString), 2)}</pre>}
          </>
        )}
      </Loaded>
    </Page>
  );
}
