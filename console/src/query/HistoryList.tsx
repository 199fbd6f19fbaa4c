import { History } from "lucide-react";
import { formatTime } from "../data/format";
import { Empty } from "../ui/states";
import type { HistoryEntry } from "./history";

interface HistoryProps {
  history: HistoryEntry[];
  onOpen: (sql: string) => void;
  onClear: () => void;
}

export function HistoryList({ history, onOpen, onClear }: HistoryProps) {
  if (history.length === 0) {
    return <Empty icon={History} title="No history yet" text="What you run is kept here, in this browser." />;
  }
  return (
    <div className="history">
      {history.map(({ sql, at, outcome, failed }) => (
        <button key={sql} type="button" className="entry" title="Open in the editor" onClick={() => onOpen(sql)}>
          <code className="grow">{sql.slice(0, 300)}</code>
          <span className={failed ? "bad-text" : "faint"}>{outcome}</span>
          <span className="faint">{formatTime(at)}</span>
        </button>
      ))}
      <button type="button" className="button quiet small" onClick={onClear}>
        Clear the history
      </button>
    </div>
  );
}
