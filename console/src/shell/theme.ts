import * as z from "zod/mini";
import { Store, useStore } from "../state/Store";
import { recall, remember } from "../state/saved";

const themes = z.enum(["light", "dark"]);
export type Theme = z.infer<typeof themes>;

const systemIsDark = matchMedia("(prefers-color-scheme: dark)");
const preferred = (): Theme => recall("theme", themes) ?? (systemIsDark.matches ? "dark" : "light");
const theme = new Store(preferred());

function show(shown: Theme) {
  document.documentElement.dataset.theme = shown;
  theme.set(shown);
}

show(preferred());
systemIsDark.addEventListener("change", () => show(preferred()));

export const useTheme = () => useStore(theme);

export function switchTheme() {
  const other = theme.get() === "dark" ? "light" : "dark";
  remember("theme", other);
  show(other);
}
