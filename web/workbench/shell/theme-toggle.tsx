import type { JSX } from "preact";
import { recall, remember } from "../draft/storage.ts";
import { Icon } from "../widgets/icon.tsx";

const { dataset } = document.documentElement;

function apply(theme: unknown): void {
  if (theme === "light" || theme === "dark") dataset.theme = theme;
  else delete dataset.theme;
}

apply(recall("theme"));

/** Choosing the system's own theme goes back to following it. */
function toggle(): void {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const other = (dataset.theme ?? system) === "dark" ? "light" : "dark";
  apply(other === system ? undefined : other);
  remember("theme", dataset.theme);
}

export function ThemeToggle(): JSX.Element {
  const label = "Switch between light and dark";
  return (
    <button type="button" class="button quiet bar-theme" aria-label={label} title={label} onClick={toggle}>
      <Icon name="theme" />
    </button>
  );
}
