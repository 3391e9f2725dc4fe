import { useLayoutEffect } from "preact/hooks";
import { settings } from "../settings.ts";

/** Actions by `KeyboardEvent.key`, in lower case. */
type KeyBindings = Record<string, (() => void) | undefined>;

let isTabbing = true;
addEventListener("pointerdown", () => {
  isTabbing = false;
});
addEventListener("keydown", ({ key }) => {
  isTabbing ||= key === "Tab";
});

/** Enter and Space belong to a button that was reached by keyboard, but not to one that was merely clicked. */
function isForControl({ key, target }: KeyboardEvent): boolean {
  return isTabbing && ["Enter", " "].includes(key) && (target as Element).matches("button, a");
}

/** Shortcuts for as long as the component is on the desk and the menu is closed. */
export function useKeys(keys: KeyBindings): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      // The top row of a French keyboard gives digits only with Shift.
      const action = keys[event.key.toLowerCase()] ?? keys[event.code.replace("Digit", "")];
      const isOff = document.querySelector("dialog[open]") || (!settings.value.hasShortcuts && event.key !== "Escape");
      const isChord = event.ctrlKey || event.metaKey || event.altKey;
      if (!action || isOff || isChord || event.defaultPrevented || isForControl(event)) return;
      event.preventDefault();
      if (!event.repeat) action();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
}
