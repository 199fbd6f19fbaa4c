import { Radio, SearchX } from "lucide-react";
import { type Stream, type StreamProgress, useStreamProgress, useStreams } from "../api/streams";
import { formatNumber } from "../data/format";
import { useRights } from "../session/rights";
import { link, useRoute } from "../shell/route";
import { List, type ListColumn } from "../ui/List";
import { Page } from "../ui/parts";
import { Empty, Loaded } from "../ui/states";
import { StreamBadge, StreamPage } from "./StreamPage";

type Figure = keyof Pick<StreamProgress, "aggregateLag" | "rate" | "rejected">;

function Count({ id, figure }: { id: string; figure: Figure }) {
  const count = useStreamProgress(id).data?.[figure];
  return formatNumber(count && Math.round(count));
}

const counted = (title: string, figure: Figure): ListColumn<Stream> => ({
  title,
  kind: "number",
  cell: ({ id }) => <Count id={id} figure={figure} />,
});

const COLUMNS: ListColumn<Stream>[] = [
  { title: "State", cell: (stream) => <StreamBadge stream={stream} /> },
  { title: "Stream", cell: ({ id }) => <a href={link("streams", { id })}>{id}</a> },
  { title: "Source", kind: "wide", cell: ({ type, source }) => (type === "push" ? "HTTP push" : source) },
  counted("Lag", "aggregateLag"),
  counted("Rows a second", "rate"),
  counted("Rejected", "rejected"),
];

export default function StreamsScreen() {
  const { writesSome } = useRights();
  const id = useRoute().parameters.get("id");
  const streams = useStreams();
  const chosen = streams.data?.find((stream) => stream.id === id);
  if (chosen) {
    return <StreamPage key={chosen.id} stream={chosen} />;
  }
  return (
    <Page title="Streams">
      <Loaded query={streams}>
        {(all) => {
          if (id !== null) {
            return (
              streams.isFetchedAfterMount && (
                <Empty icon={SearchX} title={`There is no stream named ${id}`} text="It may have been ended." />
              )
            );
          }
          return all.length > 0 ? (
            <List label="Streams" columns={COLUMNS} items={all} keyOf={(stream) => stream.id} />
          ) : (
            <Empty icon={Radio} title="No streams" text="Read a Kafka topic, or post events to /v1/post/{table}.">
              {writesSome && (
                <a className="button primary" href={link("load")}>
                  Load data
                </a>
              )}
            </Empty>
          );
        }}
      </Loaded>
    </Page>
  );
}
