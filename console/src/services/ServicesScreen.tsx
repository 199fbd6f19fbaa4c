import { useQuery } from "@tanstack/react-query";
import { REFRESH } from "../api/cache";
import { call } from "../api/http";
import { useSelect } from "../api/sql";
import { formatBytes, formatDuration, formatNumber, formatWords, plural } from "../data/format";
import { List, type ListColumn } from "../ui/List";
import { Badge, Page } from "../ui/parts";
import { Loaded } from "../ui/states";

interface Process {
  address: string;
  roles: string[];
  startedAt: number;
  status?: { rowanVersion: string; memory: { usedMemory: number; maxMemory: number }; processors: number; cpu: number };
  error?: string;
}

const SERVICES = {
  query: "Plans queries and merges their results",
  segment: "Scans segments, and runs tasks and streams",
  ingestion: "Accepts tasks, supervisors and pushed events",
  metadata: "Keeps the catalog",
};

const WORK = `
  SELECT 'segments' AS "kind", server AS "address", COUNT(*) AS "count" FROM sys.server_segments GROUP BY 2
  UNION ALL
  SELECT 'tasks', location, COUNT(*) FROM sys.tasks WHERE runner_status = 'RUNNING' GROUP BY 2`;

function Meter({ label, share, text }: { label: string; share: number; text: string }) {
  return (
    <>
      {text}
      <progress aria-label={label} value={share} />
    </>
  );
}

function Summary({ processes }: { processes: Process[] }) {
  return (
    <div className="services">
      {Object.entries(SERVICES).map(([role, job]) => {
        const all = processes.filter(({ roles }) => roles.includes(role));
        const up = all.filter(({ status }) => status).length;
        return (
          <section className="card" key={role} aria-label={role}>
            <div className="row">
              <h2 className="grow">{formatWords(role)}</h2>
              <Badge tone={up === 0 ? "bad" : up < all.length ? "warn" : "good"}>
                {up === 0 ? "Down" : `${up} of ${all.length} up`}
              </Badge>
            </div>
            <p className="faint">{job}</p>
          </section>
        );
      })}
    </div>
  );
}

export default function ServicesScreen() {
  const processes = useQuery({
    queryKey: ["services"],
    queryFn: () => call<Process[]>("rowan/v1/services"),
    refetchInterval: REFRESH,
  });
  const work = useSelect<{ kind: string; address: string; count: number }>(WORK).data;
  const counted = (title: string, kind: string): ListColumn<Process> => ({
    title,
    kind: "number",
    cell: ({ address }) =>
      formatNumber(work && (work.find((row) => row.kind === kind && row.address === address)?.count ?? 0)),
  });
  const columns: ListColumn<Process>[] = [
    {
      title: "Health",
      cell: ({ status }) => <Badge tone={status ? "good" : "bad"}>{status ? "Healthy" : "Not answering"}</Badge>,
    },
    {
      title: "Process",
      kind: "wide",
      cell: ({ address, roles, error }) => (
        <>
          {address}
          <p className={error ? "bad-text" : "faint"} title={error}>
            {error ?? roles.join(", ")}
          </p>
        </>
      ),
    },
    {
      title: "CPU",
      cell: ({ status }) =>
        status && (
          <Meter
            label="CPU"
            share={status.cpu}
            text={`${Math.round(100 * status.cpu)}% of ${plural(status.processors, "core")}`}
          />
        ),
    },
    {
      title: "Heap",
      cell: ({ status }) =>
        status && (
          <Meter
            label="Heap"
            share={status.memory.usedMemory / status.memory.maxMemory}
            text={`${formatBytes(status.memory.usedMemory)} of ${formatBytes(status.memory.maxMemory)}`}
          />
        ),
    },
    counted("Segments", "segments"),
    counted("Tasks", "tasks"),
    { title: "Up for", kind: "number", cell: ({ startedAt }) => formatDuration(Date.now() - startedAt) },
    { title: "Version", cell: ({ status }) => status?.rowanVersion },
  ];
  return (
    <Page title="Services">
      <Loaded query={processes}>
        {(all) => (
          <>
            <Summary processes={all} />
            <List label="Processes" columns={columns} items={all} />
          </>
        )}
      </Loaded>
    </Page>
  );
}
