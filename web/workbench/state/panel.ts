// Where the side panel stands.
import { signal } from "@preact/signals";

export type Tab = "parameters" | "text";

export const tab = signal<Tab>("parameters");

/** On a narrow screen the panel is a sheet, which starts folded. */
export const isUnfolded = signal(false);

/** The text in the editor, and a place in it to show. */
export interface Place {
  file: string;
  line?: number;
  column?: number;
}

export const place = signal<Place | undefined>(undefined);

export function showInEditor(wanted: Place): void {
  place.value = wanted;
  tab.value = "text";
  isUnfolded.value = true;
}
