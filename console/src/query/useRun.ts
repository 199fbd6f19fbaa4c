import { useRef, useState } from "react";
import { cache } from "../api/cache";
import { ApiError } from "../api/http";
import { cancelSql, runSql } from "../api/sql";
import type { Result } from "../data/result";
import { onlyReads } from "./statement";

export const SHOWN_ROWS = 10_000;

export type Outcome =
  | { state: "done"; sql: string; result: Result; millis: number }
  | { state: "failed"; error: Error }
  | { state: "cancelled" };

/** Without an answer from the server, nobody knows whether a write committed. */
const answered = (error: Error) => error instanceof ApiError && error.status > 0;

/** Runs one statement at a time. */
export function useRun() {
  const [outcome, setOutcome] = useState<Outcome>();
  const [running, setRunning] = useState(false);
  const stop = useRef<() => void>(null);

  async function run(sql: string): Promise<Outcome | undefined> {
    if (stop.current) {
      return undefined;
    }
    const reads = onlyReads(sql);
    const sqlQueryId = `console-${crypto.getRandomValues(new Uint32Array(2)).join("-")}`;
    const connection = new AbortController();
    let cancelled = false;
    stop.current = () => {
      cancelled = true;
      // A write may have committed already, so it is left to report how it ended.
      const hangUp = () => reads && connection.abort();
      cancelSql(sqlQueryId).then(hangUp, hangUp);
    };
    setRunning(true);
    const began = performance.now();
    const context = { sqlQueryId, ...(reads && { sqlOuterLimit: SHOWN_ROWS + 1 }) };
    const ended = await runSql(sql, { context, limit: SHOWN_ROWS, signal: connection.signal }).then(
      (result): Outcome => ({ state: "done", sql, result, millis: performance.now() - began }),
      (error: Error): Outcome =>
        cancelled && (reads || answered(error)) ? { state: "cancelled" } : { state: "failed", error },
    );
    stop.current = null;
    setRunning(false);
    setOutcome(ended);
    if (!reads) {
      void cache.invalidateQueries();
    }
    return ended;
  }

  return { outcome, running, run, cancel: () => stop.current?.() };
}
