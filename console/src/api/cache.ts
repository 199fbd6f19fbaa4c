import { QueryClient } from "@tanstack/react-query";

/** How often a screen asks again for what it shows, in milliseconds. */
export const REFRESH = 2000;

// Rowan is often on this very machine, so the browser's idea of being offline says nothing about it.
export const cache = new QueryClient({
  defaultOptions: {
    queries: { retry: false, networkMode: "always" },
    mutations: { networkMode: "always", onSettled: () => void cache.invalidateQueries() },
  },
});
