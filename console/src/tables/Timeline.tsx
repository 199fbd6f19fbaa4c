import { Layers } from "lucide-react";
import { useState } from "react";
import { useSelect } from "../api/sql";
import { formatBytes, formatNumber, formatTime, plural } from "../data/format";
import { literal } from "../data/quote";
import { List } from "../ui/List";
import { Empty, Loaded } from "../ui/states";

const SHOWN_CHUNKS = 2000;
const SHOWN_SEGMENTS = 1000;

interface Chunk {
  start: string;
  end: string;
  segments: number;
  rows: number;
  bytes: number;
}

interface Segment {
  start: string;
  end: string;
  partition: number;
  rows: number;
  bytes: number;
  version: string;
}

const describe = ({ start, end, segments, rows, bytes }: Chunk) =>
  `${formatTime(start)} to ${formatTime(end)}: ${plural(segments, "segment")}, ${plural(rows, "row")}, ${formatBytes(bytes)}`;

/** A chunk of all time has bounds that no Date holds. */
function millis(time: string): number {
  const parsed = Date.parse(time);
  return Number.isNaN(parsed) ? (time.startsWith("-") ? -8e15 : 8e15) : parsed;
}

/** Each time chunk is as wide as its time and as tall as its rows, so gaps and skew show at a glance. */
function Chunks({ chunks, chosen, onChoose }: { chunks: Chunk[]; chosen?: Chunk; onChoose: (chunk?: Chunk) => void }) {
  const from = Math.min(...chunks.map(({ start }) => millis(start)));
  const to = Math.max(...chunks.map(({ end }) => millis(end)));
  const most = Math.max(1, ...chunks.map(({ rows }) => rows));
  const percent = (length: number) => `${(100 * length) / (to - from)}%`;
  return (
    <section className="card timeline" aria-label="Timeline of segments">
      <p className="faint">
        {chosen ? describe(chosen) : `Rows by time chunk, up to ${formatNumber(most)}. Choose one to see its segments.`}
      </p>
      <div className="chunks">
        {chunks.map((chunk) => {
          const pressed = chunk.start === chosen?.start && chunk.end === chosen.end;
          return (
            <button
              key={chunk.start + chunk.end}
              type="button"
              title={describe(chunk)}
              aria-pressed={pressed}
              onClick={() => onChoose(pressed ? undefined : chunk)}
              style={{
                left: percent(millis(chunk.start) - from),
                width: percent(millis(chunk.end) - millis(chunk.start)),
                height: `${(100 * chunk.rows) / most}%`,
              }}
            />
          );
        })}
      </div>
      <p className="row faint">
        <span className="grow">{formatTime(from)}</span>
        <span>{formatTime(to)}</span>
      </p>
    </section>
  );
}

export function Timeline({ table }: { table: string }) {
  const [chosen, setChosen] = useState<Chunk>();
  const source = `FROM sys.segments WHERE datasource = ${literal(table)}`;
  const within = chosen ? `AND "start" = ${literal(chosen.start)} AND "end" = ${literal(chosen.end)}` : "";
  const chunks = useSelect<Chunk>(`
    SELECT "start", "end", COUNT(*) AS "segments", SUM(num_rows) AS "rows", SUM("size") AS "bytes" ${source}
    GROUP BY 1, 2 ORDER BY 1 DESC LIMIT ${SHOWN_CHUNKS}`);
  const segments = useSelect<Segment>(`
    SELECT "start", "end", partition_num AS "partition", num_rows AS "rows", "size" AS "bytes", version ${source} ${within}
    ORDER BY 1 DESC, 3 LIMIT ${SHOWN_SEGMENTS}`);
  return (
    <Loaded query={chunks}>
      {(all) =>
        all.length === 0 ? (
          <Empty icon={Layers} title="No segments" text="A stream's newest rows get theirs at its next checkpoint." />
        ) : (
          <>
            <Chunks chunks={all.toReversed()} chosen={chosen} onChoose={setChosen} />
            {all.length === SHOWN_CHUNKS && <p className="faint">Only the newest {SHOWN_CHUNKS} chunks are drawn.</p>}
            <Loaded query={segments}>
              {(items) => (
                <List
                  label="Segments"
                  items={items}
                  columns={[
                    { title: "From (UTC)", cell: ({ start }) => formatTime(start) },
                    { title: "To", cell: ({ end }) => formatTime(end) },
                    { title: "Written", kind: "wide", cell: ({ version }) => formatTime(version) },
                    { title: "Partition", kind: "number", cell: ({ partition }) => partition },
                    { title: "Rows", kind: "number", cell: ({ rows }) => formatNumber(rows) },
                    { title: "Size", kind: "number", cell: ({ bytes }) => formatBytes(bytes) },
                  ]}
                />
              )}
            </Loaded>
          </>
        )
      }
    </Loaded>
  );
}
