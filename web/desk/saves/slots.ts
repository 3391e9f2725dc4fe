// Where saves are kept: in the browser's storage, or for this visit alone if that refuses them.
import { computed, signal } from "@preact/signals";
import { storedKeys } from "../../workbench/draft/storage.ts";

/** What storage would not take. Replacing it redraws whatever has read a slot. */
const unstored = signal<Record<string, string | undefined>>({});
export const isStorageFailing = computed(() => Object.values(unstored.value).some((text) => text !== undefined));

// Another tab has written.
addEventListener("storage", () => {
  unstored.value = { ...unstored.value };
});

const keyOf = (slot: string): string => `tickwright.desk.${slot}`;

/** As it was stored, however damaged, so that it can be refused with a reason. */
export function readSlot(slot: string): string | undefined {
  try {
    return slot in unstored.value ? unstored.value[slot] : (localStorage.getItem(keyOf(slot)) ?? undefined);
  } catch {
    return undefined;
  }
}

/** Without a text, it empties the slot. */
export function writeSlot(slot: string, text?: string): void {
  const { [slot]: _, ...others } = unstored.peek();
  try {
    if (text === undefined) localStorage.removeItem(keyOf(slot));
    else localStorage.setItem(keyOf(slot), text);
    unstored.value = others;
  } catch {
    unstored.value = { ...others, [slot]: text };
  }
}

export function filledSlots(): string[] {
  const stored = storedKeys().flatMap((key) => /^desk\.(.+)/.exec(key)?.[1] ?? []);
  return [...new Set([...stored, ...Object.keys(unstored.value)])].filter((slot) => readSlot(slot) !== undefined);
}
