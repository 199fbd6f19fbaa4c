import { Fragment, useEffect, useEffectEvent } from "react";
import { Dialog } from "../ui/Dialog";
import { go, link } from "./route";
import { SCREENS } from "./screens";

export const MODIFIER = navigator.userAgent.includes("Mac") ? "⌘" : "Ctrl";

function isTyping(event: KeyboardEvent): boolean {
  return event.target instanceof Element && !!event.target.closest("input, select, [contenteditable=true], dialog");
}

export function useShortcuts(onHelp: () => void) {
  const help = useEffectEvent(onHelp);
  useEffect(() => {
    let previous = "";
    const listen = (event: KeyboardEvent) => {
      const key = isTyping(event) || event.ctrlKey || event.metaKey || event.altKey ? "" : event.key;
      const screen = previous === "g" && SCREENS.find((candidate) => candidate.key === key);
      previous = key;
      if (screen) {
        event.preventDefault();
        go(link(screen.name));
      } else if (key === "?") {
        help();
      }
    };
    addEventListener("keydown", listen);
    return () => removeEventListener("keydown", listen);
  }, []);
}

const KEYS: [string, string[]][] = [
  ["Run the query, or the selection", [MODIFIER, "Enter"]],
  ["Show the plan", [MODIFIER, "Shift", "Enter"]],
  ["Complete a name", ["Ctrl", "Space"]],
  ["Leave the editor", ["Tab"]],
  ["Open a result's cell", ["Enter"]],
  ...SCREENS.map(({ title, key }): [string, string[]] => [`Go to ${title}`, ["G", key.toUpperCase()]]),
  ["Show this list", ["?"]],
];

export function Shortcuts({ onClose }: { onClose: () => void }) {
  return (
    <Dialog title="Keyboard shortcuts" onClose={onClose}>
      <dl className="shortcuts">
        {KEYS.map(([action, keys]) => (
          <Fragment key={action}>
            <dt>{action}</dt>
            <dd>
              {keys.map((key) => (
                <kbd key={key}>{key}</kbd>
              ))}
            </dd>
          </Fragment>
        ))}
      </dl>
    </Dialog>
  );
}
