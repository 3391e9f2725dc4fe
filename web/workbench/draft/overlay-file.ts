// An overlay that the page has written. As a file of its own, it does exactly what `--with` would, and can be unticked.
import { currentText, type Draft, withFile } from "./draft.ts";

export function freeName(draft: Draft, stem: string, extension = ".toml", count = 1): string {
  const name = count === 1 ? stem + extension : `${stem}-${count}${extension}`;
  return currentText(draft, name) === undefined ? name : freeName(draft, stem, extension, count + 1);
}

export function withOverlayFile(draft: Draft, name: string, text: string): Draft {
  return { ...withFile(draft, name, text), overlays: [...new Set([...draft.overlays, name])] };
}
