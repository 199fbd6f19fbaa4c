import type { ReactNode } from "react";
import { refused } from "../api/http";
import { useStore } from "../state/Store";
import { Spinner } from "../ui/states";
import { SignIn } from "./SignIn";
import { useMe } from "./session";

/** Asks for credentials when the server does. Any other failure is left for the screens to explain. */
export function Gate({ children }: { children: ReactNode }) {
  const me = useMe();
  if (useStore(refused)) {
    return <SignIn />;
  }
  return me.isFetched ? children : <Spinner />;
}
