import { keepPreviousData, skipToken, useQuery } from "@tanstack/react-query";
import { useMemo, useState } from "react";
import { writeJson } from "../api/json";
import { useUserTables } from "../api/schema";
import { useDebounced } from "../state/useDebounced";
import { type Hints, sample } from "./sampler";
import { applyChoices, type Choices, isStream, readSpec, type Source, withSecrets } from "./spec";

const PROPOSAL_ROWS = 200;
const PREVIEW_ROWS = 5000;

/** Sampling reads the input, so it is repeated only when the request changes. */
const ONCE = { staleTime: "static", placeholderData: keepPreviousData, gcTime: 60_000 } as const;

/**
 * A load in the making. The server proposes a spec from the hints, the form's choices are laid over it, and text that
 * the user has edited takes the place of both. Whatever results is previewed.
 */
export function useDraft(source: Source) {
  const written = source.spec.spec.dataSchema !== undefined;
  const [identity] = useState(Math.random);
  const [hints, setHints] = useState<Hints>({});
  const [choices, setChoices] = useState<Choices>({ table: source.table, rollup: "off", roles: new Map(), badRows: 0 });
  const [replacing, setReplacing] = useState(false);
  const [edited, setEdited] = useState(written ? writeJson(source.spec, 2) : undefined);
  const tables = useUserTables();
  const exists = tables.data?.some(({ name }) => name === choices.table) ?? false;

  // Even into a new table the rows are appended, in case another load makes it first.
  const mode = isStream(source.spec) ? {} : { [exists && replacing ? "dropExisting" : "appendToExisting"]: true };
  const request = { ...source.spec, spec: { ioConfig: { ...source.spec.spec.ioConfig, ...mode } } };
  const propose = { ...hints, table: exists ? choices.table : "new table" };
  const proposing = useQuery({
    queryKey: ["proposal", identity, mode, propose],
    queryFn: written || tables.isPending ? skipToken : ({ signal }) => sample(request, signal, PROPOSAL_ROWS, propose),
    ...ONCE,
  });
  const proposal = proposing.data?.proposal;
  const types = useMemo(
    () => new Map(proposing.data?.logicalSegmentSchema.map(({ name, type }) => [name, type])),
    [proposing.data],
  );

  const text = edited ?? (proposal && writeJson(applyChoices(proposal.spec, choices, types), 2));
  const settled = useDebounced(text, edited === undefined ? 100 : 400);
  const specOf = (json: string) => withSecrets(readSpec(json), proposal?.spec, source);
  const previewing = useQuery({
    queryKey: ["preview", identity, settled],
    queryFn: settled === undefined ? skipToken : ({ signal }) => sample(specOf(settled), signal, PREVIEW_ROWS),
    ...ONCE,
  });

  const busy = proposing.isFetching || (edited === undefined && proposing.isPlaceholderData);
  const unsettled = edited === undefined && (proposing.isError || proposal?.questions.length !== 0);
  return {
    hints,
    setHints,
    choices,
    choose: (changes: Partial<Choices>) => setChoices({ ...choices, ...changes }),
    exists,
    replacing,
    setReplacing,
    written,
    edited,
    setEdited,
    text,
    types,
    proposing,
    previewing,
    stale: busy || text !== settled || previewing.isPlaceholderData,
    /** The spec to submit, once nothing stands in its way. The server has the last word on one that cannot be previewed. */
    ready: text === undefined || busy || unsettled ? undefined : () => specOf(text),
  };
}

export type Draft = ReturnType<typeof useDraft>;
