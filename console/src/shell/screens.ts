import { ChartLine, Database, ListChecks, type LucideIcon, Radio, Server, SquareTerminal, Upload } from "lucide-react";
import type { ComponentType } from "react";
import type { Rights } from "../session/rights";
import type { ScreenName } from "./route";

export interface Screen {
  name: ScreenName;
  title: string;
  icon: LucideIcon;
  /** The key that follows G to go there. */
  key: string;
  load: () => Promise<{ default: ComponentType }>;
  /** Whether it holds work in progress, which must survive a visit to another screen. */
  keepsWork?: boolean;
  /** Why it is closed to a user, if it is. */
  refusal?: (rights: Rights) => string | false;
}

export const SCREENS: readonly [Screen, ...Screen[]] = [
  {
    name: "explore",
    title: "Explore",
    icon: ChartLine,
    key: "e",
    load: () => import("../explore/ExploreScreen"),
  },
  {
    name: "query",
    title: "Query",
    icon: SquareTerminal,
    key: "q",
    load: () => import("../query/QueryScreen"),
    keepsWork: true,
  },
  {
    name: "load",
    title: "Load",
    icon: Upload,
    key: "l",
    load: () => import("../load/LoadScreen"),
    keepsWork: true,
    refusal: ({ writesSome }) => !writesSome && "It needs the right to write to a table.",
  },
  { name: "tables", title: "Tables", icon: Database, key: "t", load: () => import("../tables/TablesScreen") },
  { name: "tasks", title: "Tasks", icon: ListChecks, key: "k", load: () => import("../tasks/TasksScreen") },
  { name: "streams", title: "Streams", icon: Radio, key: "s", load: () => import("../streams/StreamsScreen") },
  {
    name: "services",
    title: "Services",
    icon: Server,
    key: "v",
    load: () => import("../services/ServicesScreen"),
    refusal: ({ readsAll }) => !readsAll && "It needs the right to read all tables.",
  },
];
