import { useEffect, useState } from "react";
import * as z from "zod/mini";
import { useUserName } from "../session/session";
import { recall, remember } from "../state/saved";

const KEPT = 100;
const LONGEST_KEPT = 30_000;

const entries = z.array(z.object({ sql: z.string(), at: z.number(), outcome: z.string(), failed: z.boolean() }));
export type HistoryEntry = z.infer<typeof entries>[number];

/** A statement that reads files can hold credentials, which must not be left on the disk. */
const maySave = (sql: string) =>
  sql.length <= LONGEST_KEPT && !/password|secret|accesskey|sessiontoken|requestheaders|:\/\/[^\s"']*[@?]/i.test(sql);

/** The statements that this user ran in this browser, newest first. */
export function useHistory() {
  const key = `history.${useUserName()}`;
  const [history, setHistory] = useState(() => recall(key, entries) ?? []);
  useEffect(
    () =>
      remember(
        key,
        history.filter(({ sql }) => maySave(sql)),
      ),
    [key, history],
  );
  return {
    history,
    record: (entry: HistoryEntry) =>
      setHistory((older) => [entry, ...older.filter(({ sql }) => sql !== entry.sql)].slice(0, KEPT)),
    clear: () => setHistory([]),
  };
}

export function useDraft() {
  const key = `draft.${useUserName()}`;
  const [draft, setDraft] = useState(() => recall(key, z.string()) ?? "");
  useEffect(() => remember(key, maySave(draft) ? draft : ""), [key, draft]);
  return [draft, setDraft] as const;
}
