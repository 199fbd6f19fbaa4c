import { useMe } from "./session";

/** What to offer the user. The server decides, so all is offered while it has not said. */
export interface Rights {
  writes: (table: string) => boolean;
  writesSome: boolean;
  readsAll: boolean;
}

export function useRights(): Rights {
  const { read = [], write = [], admin = ["*"] } = useMe().data?.rights ?? {};
  const writable = [...write, ...admin];
  return {
    writes: (table) =>
      writable.some((name) => (name.endsWith("*") ? table.startsWith(name.slice(0, -1)) : table === name)),
    writesSome: writable.length > 0,
    readsAll: [...read, ...writable].includes("*"),
  };
}
