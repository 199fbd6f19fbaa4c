import { useMutation } from "@tanstack/react-query";
import { Ban, Download, SearchX, SquareTerminal } from "lucide-react";
import type { ReactNode } from "react";
import { runSql } from "../api/sql";
import { type DownloadFormat, download } from "../data/download";
import { formatNumber } from "../data/format";
import type { Result } from "../data/result";
import { MODIFIER } from "../shell/Shortcuts";
import { Dialog } from "../ui/Dialog";
import { Empty, Problem, Spinner } from "../ui/states";
import { onlyReads, withoutPosition } from "./statement";
import type { Outcome } from "./useRun";

const DOWNLOADED_ROWS = 2_000_000;

interface OutcomeProps {
  outcome: Outcome | undefined;
  running: boolean;
  children: (result: Result) => ReactNode;
}

/** The last outcome stays while the next is awaited, so a quick query does not make the page flicker. */
export function OutcomeView({ outcome, running, children }: OutcomeProps) {
  return (
    <>
      {running && <Spinner text="Running" />}
      {outcome === undefined && (
        <Empty
          icon={SquareTerminal}
          title="Ask something"
          text={`Write SQL above and press ${MODIFIER}+Enter. Names complete as you type.`}
        />
      )}
      {outcome?.state === "cancelled" && <Empty icon={Ban} title="Cancelled" />}
      {outcome?.state === "failed" && <Problem error={withoutPosition(outcome.error.message)} />}
      {outcome?.state === "done" &&
        (outcome.result.rows.length > 0 ? (
          children(outcome.result)
        ) : (
          <Empty icon={SearchX} title="No rows" text="The query ran, and nothing matched it." />
        ))}
    </>
  );
}

/** Each operator is indented below the one that it feeds. */
export function Plan({ result }: { result: Result }) {
  const plans = JSON.parse(String(result.rows[0]?.[0])) as { query: { operators?: string[] } }[];
  return (
    <ol className="plan" aria-label="Operators">
      {plans
        .flatMap(({ query }) => query.operators ?? [])
        .map((operator, index) => {
          const [, indent = "", name, detail] = /^( *)(\S*)(.*)$/s.exec(operator) ?? [];
          return (
            <li key={index} style={{ marginLeft: indent.length * 12 }}>
              <b>{name}</b>
              <code>{detail}</code>
            </li>
          );
        })}
    </ol>
  );
}

/** A result that was cut short is asked for again, so that the file has all of it or is not written. */
export function Downloads({ sql, result }: { sql: string; result: Result }) {
  const saving = useMutation({
    mutationFn: async (format: DownloadFormat) => {
      const whole = result.complete || !onlyReads(sql) ? result : await runSql(sql, { limit: DOWNLOADED_ROWS });
      if (!whole.complete) {
        throw new Error(
          `The result has over ${formatNumber(whole.rows.length)} rows, too many for a browser. Use ./rowan sql --format ${format}.`,
        );
      }
      download(whole, format);
    },
  });
  return (
    <>
      {(["csv", "json"] as const).map((format) => (
        <button
          key={format}
          type="button"
          className="button small"
          aria-label={`Download ${format.toUpperCase()}`}
          disabled={saving.isPending}
          onClick={() => saving.mutate(format)}
        >
          <Download /> {format.toUpperCase()}
        </button>
      ))}
      {saving.error && (
        <Dialog title="Nothing was downloaded" onClose={saving.reset}>
          <Problem error={saving.error} />
        </Dialog>
      )}
    </>
  );
}
