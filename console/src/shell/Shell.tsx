import { useQuery } from "@tanstack/react-query";
import { Keyboard, Lock, LogOut, Moon, Sun } from "lucide-react";
import { Activity, useEffect, useState } from "react";
import { credentials } from "../api/http";
import { useRights } from "../session/rights";
import { signOut, useUserName } from "../session/session";
import { Page } from "../ui/parts";
import { Empty, Spinner } from "../ui/states";
import { Boundary } from "./Boundary";
import logo from "./logo.svg";
import { link, useRoute } from "./route";
import { Shortcuts, useShortcuts } from "./Shortcuts";
import { SCREENS, type Screen } from "./screens";
import { switchTheme, useTheme } from "./theme";

function Content({ screen }: { screen: Screen }) {
  const rights = useRights();
  const refusal = screen.refusal?.(rights);
  // React's own lazy loading would keep the spinner up for 300 ms, however soon the code arrives.
  const { data: code } = useQuery({
    queryKey: ["screen", screen.name],
    queryFn: screen.load,
    staleTime: "static",
    gcTime: Number.POSITIVE_INFINITY,
    structuralSharing: false,
    throwOnError: true,
  });
  if (refusal) {
    return (
      <Page title={screen.title}>
        <Empty icon={Lock} title="This screen is closed to you" text={refusal} />
      </Page>
    );
  }
  return code ? <code.default /> : <Spinner />;
}

export function Shell() {
  const route = useRoute();
  const theme = useTheme();
  const user = useUserName();
  const shown = SCREENS.find(({ name }) => name === route.screen) ?? SCREENS[0];
  const [visited, setVisited] = useState([shown]);
  const [helping, setHelping] = useState(false);
  if (!visited.includes(shown)) {
    setVisited([...visited, shown]);
  }
  useShortcuts(() => setHelping(true));
  useEffect(() => {
    document.title = `${shown.title} · Rowan`;
  }, [shown]);

  return (
    <div className="shell">
      <nav aria-label="Screens">
        <div className="brand">
          <img src={logo} alt="" />
          <span>Rowan</span>
        </div>
        {SCREENS.map(({ name, title, icon: Icon }) => (
          <a key={name} href={link(name)} aria-current={name === shown.name ? "page" : undefined} title={title}>
            <Icon /> <span>{title}</span>
          </a>
        ))}
        <div className="grow" />
        <button type="button" onClick={() => setHelping(true)} title="Shortcuts">
          <Keyboard /> <span>Shortcuts</span>
        </button>
        <button type="button" onClick={switchTheme} title="Switch the theme">
          {theme === "dark" ? <Sun /> : <Moon />} <span>{theme === "dark" ? "Light" : "Dark"} theme</span>
        </button>
        {credentials.get() !== null && (
          <button type="button" onClick={signOut} title={`Sign out ${user}`}>
            <LogOut /> <span>Sign out {user}</span>
          </button>
        )}
      </nav>
      <main>
        {visited
          .filter((screen) => screen === shown || screen.keepsWork)
          .map((screen) => (
            <Activity key={screen.name} mode={screen === shown ? "visible" : "hidden"}>
              <Boundary>
                <Content screen={screen} />
              </Boundary>
            </Activity>
          ))}
      </main>
      {helping && <Shortcuts onClose={() => setHelping(false)} />}
    </div>
  );
}
