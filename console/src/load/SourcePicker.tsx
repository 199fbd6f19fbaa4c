import { useMutation } from "@tanstack/react-query";
import { FileUp } from "lucide-react";
import { type DragEvent, useRef, useState } from "react";
import { path, postFile } from "../api/http";
import { formatBytes } from "../data/format";
import { Field } from "../ui/fields";
import { Problem } from "../ui/states";
import { Tabs } from "../ui/Tabs";
import { batchSource, REMOTES, type Remote } from "./remotes";
import type { Source } from "./spec";

type OnChosen = { onChosen: (source: Source) => void };

function FileDrop({ onChosen }: OnChosen) {
  const [hovering, setHovering] = useState(false);
  const [sent, setSent] = useState(0);
  const connection = useRef(new AbortController());
  const upload = useMutation({
    mutationFn: async (files: File[]) => {
      const [file, ...others] = files;
      if (!file || others.length > 0) {
        throw new Error("Drop one file at a time. For many files, put them in a zip archive or on S3.");
      }
      setSent(0);
      connection.current = new AbortController();
      const target = path`rowan/v1/uploads?name=${file.name}`;
      const staged = await postFile<{ id: string }>(target, file, setSent, connection.current.signal);
      return { ...batchSource(file.name, staged), upload: staged.id };
    },
    onSuccess: (source) => onChosen(source),
  });
  const hover = (on: boolean) => (event: DragEvent) => {
    event.preventDefault();
    setHovering(on);
  };

  const sending = upload.isPending ? upload.variables[0] : undefined;
  if (sending) {
    return (
      <div className="drop">
        <h2>Uploading {sending.name}</h2>
        <progress aria-label="Upload" value={sent} max={sending.size} />
        <p className="faint">
          {formatBytes(sent)} of {formatBytes(sending.size)}
        </p>
        <button type="button" className="button" onClick={() => connection.current.abort()}>
          Cancel
        </button>
      </div>
    );
  }
  return (
    <>
      <label
        className={hovering ? "drop hovering" : "drop"}
        onDragOver={hover(true)}
        onDragLeave={hover(false)}
        onDrop={(event) => {
          hover(false)(event);
          upload.mutate([...event.dataTransfer.files]);
        }}
      >
        <FileUp />
        <h2>Drop a file here, or choose one</h2>
        <p className="faint">CSV, TSV, JSON, Parquet or Avro. Text may be compressed.</p>
        <input
          type="file"
          className="unseen"
          onChange={({ target }) => target.files?.length && upload.mutate([...target.files])}
        />
      </label>
      <Problem error={upload.error?.name === "AbortError" ? null : upload.error} />
    </>
  );
}

function RemoteForm({ remote, onChosen }: OnChosen & { remote: Remote }) {
  const [error, setError] = useState<Error>();
  return (
    <form
      className="card stack"
      onSubmit={(event) => {
        event.preventDefault();
        const form = new FormData(event.currentTarget);
        try {
          onChosen(remote.source((name) => String(form.get(name)).trim() || undefined));
        } catch (failure) {
          setError(failure as Error);
        }
      }}
    >
      {remote.fields.map(({ label, hint, lines, ...input }) => (
        <Field key={input.name} label={label} hint={hint}>
          {lines ? <textarea rows={lines} spellCheck={false} {...input} /> : <input autoComplete="off" {...input} />}
        </Field>
      ))}
      <Problem error={error} />
      <div className="row end">
        <button type="submit" className="button primary">
          Preview
        </button>
      </div>
    </form>
  );
}

const KINDS = ["File", ...(Object.keys(REMOTES) as (keyof typeof REMOTES)[])] as const;

export function SourcePicker({ onChosen }: OnChosen) {
  const [kind, setKind] = useState<(typeof KINDS)[number]>("File");
  return (
    <div className="stack narrow">
      <Tabs label="Source" tabs={KINDS} value={kind} onChange={setKind} />
      {kind === "File" ? (
        <FileDrop onChosen={onChosen} />
      ) : (
        <RemoteForm key={kind} remote={REMOTES[kind]} onChosen={onChosen} />
      )}
    </div>
  );
}
