import { useQuery } from "@tanstack/react-query";
import { cache } from "../api/cache";
import { ApiError, call, credentials, refused } from "../api/http";

interface Me {
  name: string | null;
  rights: Partial<Record<"read" | "write" | "admin", string[]>>;
}

const ME = { queryKey: ["me"], queryFn: () => call<Me>("rowan/v1/me") };

export const useMe = () => useQuery({ ...ME, staleTime: "static", retryOnMount: false });

export const useUserName = () => useMe().data?.name ?? "";

export function basic(name: string, password: string): string {
  return `Basic ${btoa(String.fromCharCode(...new TextEncoder().encode(`${name}:${password}`)))}`;
}

export async function signIn(authorization: string) {
  credentials.set(authorization);
  try {
    const me = await ME.queryFn();
    cache.removeQueries({ predicate: ({ queryKey }) => queryKey[0] !== ME.queryKey[0] });
    cache.setQueryData(ME.queryKey, me);
    refused.set(false);
  } catch (error) {
    credentials.set(null);
    throw error instanceof ApiError && error.status === 401 ? new Error("Those credentials were not accepted.") : error;
  }
}

/** Reloading leaves nothing of this user's in memory. */
export function signOut() {
  credentials.set(null);
  location.reload();
}
