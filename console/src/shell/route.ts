import { Store, useStore } from "../state/Store";

export type ScreenName = "query" | "explore" | "load" | "tables" | "tasks" | "streams" | "services";

export interface Route {
  screen: string;
  parameters: URLSearchParams;
}

// The route is in the fragment, so the names and values in a link are never sent to a server or its logs.
function current(): Route {
  const [, screen = "", query] = /^#\/([^?]*)\??(.*)$/s.exec(location.hash) ?? [];
  return { screen, parameters: new URLSearchParams(query) };
}

const route = new Store(current());
addEventListener("hashchange", () => route.set(current()));

export const useRoute = () => useStore(route);

export function link(screen: ScreenName, parameters: Record<string, string> = {}): string {
  const query = new URLSearchParams(parameters).toString();
  return `#/${screen}${query && `?${query}`}`;
}

export function go(target: string, how: "pushState" | "replaceState" = "pushState") {
  history[how](null, "", target);
  route.set(current());
}
