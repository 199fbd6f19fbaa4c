import { ChartLine, Database, ListChecks, type LucideIcon, Radio, Server, SquareTerminal, Upload } from "lucide-react";
import { type ComponentType, lazy } from "react";
import type { Rights } from "../session/rights";
import type { ScreenName } from "./route";

export interface Screen {
  name: ScreenName;
  title: string;
  icon: LucideIcon;
  /** The key that follows G to go there. */
  key: string;
  content: ComponentType;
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
    content: lazy(() => import("../explore/ExploreScreen")),
  },
  {
    name: "query",
    title: "Query",
    icon: SquareTerminal,
    key: "q",
    content: lazy(() => import("../query/QueryScreen")),
    keepsWork: true,
  },
  {
    name: "load",
    title: "Load",
    icon: Upload,
    key: "l",
    content: lazy(() => import("../load/LoadScreen")),
    keepsWork: true,
    refusal: ({ writesSome }) => !writesSome && "It needs the right to write to a table.",
  },
  { name: "tables", title: "Tables", icon: Database, key: "t", content: lazy(() => import("../tables/TablesScreen")) },
  { name: "tasks", title: "Tasks", icon: ListChecks, key: "k", content: lazy(() => import("../tasks/TasksScreen")) },
  { name: "streams", title: "Streams", icon: Radio, key: "s", content: lazy(() => import("../streams/StreamsScreen")) },
  {
    name: "services",
    title: "Services",
    icon: Server,
    key: "v",
    content: lazy(() => import("../services/ServicesScreen")),
    refusal: ({ readsAll }) => !readsAll && "It needs the right to read all tables.",
  },
];
