// Where saves are kept: in the browser's storage, or for this visit alone if that refuses them.
import { computed, signal } from "@preact/signals";
import type { SLOT_NAMES } from "../text/menu.ts";

export type Slot = keyof typeof SLOT_NAMES;

/** What storage would not take. Each write replaces it, which redraws whatever has read a slot. */
const unstored = signal<Partial<Record<Slot, string>>>({});
export const isStorageFailing = computed(() => Object.values(unstored.value).some((text) => text !== undefined));

const keyOf = (slot: Slot): string => `tickwright.desk.${slot}`;

/** As it was stored, however damaged, so that it can be refused with a reason. */
export function readSlot(slot: Slot): string | undefined {
  try {
    return slot in unstored.value ? unstored.value[slot] : (localStorage.getItem(keyOf(slot)) ?? undefined);
  } catch {
    return undefined;
  }
}

/** Without a text, it empties the slot. */
export function writeSlot(slot: Slot, text?: string): void {
  const { [slot]: _, ...others } = unstored.peek();
  try {
    if (text === undefined) localStorage.removeItem(keyOf(slot));
    else localStorage.setItem(keyOf(slot), text);
    unstored.value = others;
  } catch {
    unstored.value = { ...others, [slot]: text };
  }
}
