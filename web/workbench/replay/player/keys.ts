// The player's keys. They act only while the focus is within the replay, and never on a control that has its own.
import type { Playback } from "./use-playback.ts";

type Controls = Playback & { close(): void };

const LONG_STEP = 10;

function shiftSpeed({ speed, speeds, setSpeed }: Controls, by: number): void {
  setSpeed(speeds[speeds.indexOf(speed) + by] ?? speed);
}

const ACTIONS = new Map<string, (controls: Controls, isLong: boolean) => void>([
  [" ", ({ toggle }) => toggle()],
  ["k", ({ toggle }) => toggle()],
  ["arrowleft", ({ step }, isLong) => step(isLong ? -LONG_STEP : -1)],
  ["arrowright", ({ step }, isLong) => step(isLong ? LONG_STEP : 1)],
  ["p", ({ skip }) => skip(-1)],
  ["n", ({ skip }) => skip(1)],
  ["home", ({ step }) => step(-Infinity)],
  ["end", ({ step }) => step(Infinity)],
  ["-", (controls) => shiftSpeed(controls, -1)],
  ["+", (controls) => shiftSpeed(controls, 1)],
  ["=", (controls) => shiftSpeed(controls, 1)],
  ["escape", ({ close }) => close()],
]);

export const KEY_HELP: [keys: string[], action: string][] = [
  [["Space", "K"], "Play or pause"],
  [["←", "→"], `Step; ${LONG_STEP} steps with Shift`],
  [["P", "N"], "Previous or next highlight"],
  [["Home", "End"], "Start or end"],
  [["−", "+"], "Slower or faster"],
  [["↑", "↓"], "Move through a list"],
  [["Esc"], "Close"],
];

const TAKES_ALL_KEYS = "input:not([type=range], [type=checkbox]), select, textarea, [contenteditable]";
const TAKES_SPACE = "button, [type=checkbox]";

export function onPlayerKey(event: KeyboardEvent, controls: Controls): void {
  const { key, ctrlKey, metaKey, altKey, shiftKey, defaultPrevented } = event;
  const target = event.target as Element;
  const action = ACTIONS.get(key.toLowerCase());
  if (!action || defaultPrevented || ctrlKey || metaKey || altKey) return;
  if (target.matches(TAKES_ALL_KEYS) || (key === " " && target.matches(TAKES_SPACE))) return;
  event.preventDefault();
  action(controls, shiftKey);
}
