import type { UseQueryResult } from "@tanstack/react-query";
import { CircleAlert, LoaderCircle, type LucideIcon } from "lucide-react";
import { type ReactNode, useState } from "react";

export function Spinner({ text = "Loading" }: { text?: string }) {
  return (
    <div className="empty late" role="status">
      <LoaderCircle className="spin" />
      <p>{text}</p>
    </div>
  );
}

interface EmptyProps {
  icon: LucideIcon;
  title: string;
  text?: ReactNode;
  children?: ReactNode;
}

export function Empty({ icon: Icon, title, text, children }: EmptyProps) {
  return (
    <div className="empty">
      <Icon />
      <h2>{title}</h2>
      {text && <p>{text}</p>}
      {children && <div className="row">{children}</div>}
    </div>
  );
}

export function Problem({ error, children }: { error: Error | string | null | undefined; children?: ReactNode }) {
  return error ? (
    <div className="notice bad" role="alert">
      <CircleAlert />
      <p className="grow">{typeof error === "string" ? error : error.message}</p>
      {children}
    </div>
  ) : null;
}

/** Shows a request's data. If asking again fails, the last data stays below the reason. */
export function Loaded<T>({ query, children }: { query: UseQueryResult<T>; children: (data: T) => ReactNode }) {
  // A request without data forgets its error while it is repeated, which would make the reason blink.
  const [lastError, setLastError] = useState(query.error);
  if (query.error && query.error !== lastError) {
    setLastError(query.error);
  }
  const error = query.error ?? (query.isPending && query.isFetched ? lastError : null);
  return (
    <>
      <Problem error={error}>
        <button type="button" className="button small" onClick={() => query.refetch()}>
          Try again
        </button>
      </Problem>
      {query.data === undefined ? !error && <Spinner /> : children(query.data)}
    </>
  );
}
