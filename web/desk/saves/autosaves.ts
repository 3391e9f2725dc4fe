// One autosave for each game. Only the player deletes one, and a game writes only over the save that it goes on from.
import type { Term } from "../game/term.ts";
import { type Save, tryReadSave, writeSave } from "./save.ts";
import { filledSlots, readSlot, writeSlot } from "./slots.ts";

/** Version 0.1.0 had the two slots `autosave` and `previous`. */
const AUTOSAVE = /^(autosave|previous)/;
const TAB_KEY = "tickwright.desk.playing";

export interface Autosave {
  slot: string;
  text: string;
  /** Undefined if it is unreadable. */
  save?: Save;
}

/** By slot. A list is drawn again at each write by any tab, and reading a long term takes milliseconds. */
const parsed = new Map<string, Autosave>();

function autosaveIn(slot: string): Autosave {
  const text = readSlot(slot) ?? "";
  if (parsed.get(slot)?.text !== text) parsed.set(slot, { slot, text, save: tryReadSave(text) });
  return parsed.get(slot) as Autosave;
}

/** The latest first. */
export function listAutosaves(): Autosave[] {
  return filledSlots()
    .filter((slot) => AUTOSAVE.test(slot))
    .map(autosaveIn)
    .sort((a, b) => (b.save?.savedAt ?? "").localeCompare(a.save?.savedAt ?? ""));
}

/** The game that this tab was playing, or else the latest. */
export function autosaveToContinue(): Autosave | undefined {
  const all = listAutosaves();
  const own = withTabStorage((storage) => storage.getItem(TAB_KEY));
  return all.find(({ slot }) => slot === own) ?? all[0];
}

/** Where storage is blocked, even naming it throws. */
function withTabStorage<T>(use: (storage: Storage) => T): T | undefined {
  try {
    return use(sessionStorage);
  } catch {
    return undefined;
  }
}

function freeSlot(): string {
  let stamp = Date.now();
  while (readSlot(`autosave.${stamp}`) !== undefined) stamp++;
  return `autosave.${stamp}`;
}

const contentsOf = (save?: Save): string => JSON.stringify([save?.journal, save?.game]);

/** Returns the function that autosaves this term. `source` is the save that it was restored from. */
export function startAutosaving(term: Term, source?: string): () => void {
  const contents = contentsOf(tryReadSave(writeSave(term)));
  const all = listAutosaves();
  const same = all.find((one) => one.text === source) ?? all.find(({ save }) => contentsOf(save) === contents);
  let { slot, text } = same ?? { slot: freeSlot(), text: undefined };
  const rememberSlot = (): void => withTabStorage((storage) => storage.setItem(TAB_KEY, slot));
  const autosave = (): void => {
    // If another tab has played on from the same save, both games are kept.
    if ((readSlot(slot) ?? text) !== text) slot = freeSlot();
    text = writeSave(term);
    writeSlot(slot, text);
    rememberSlot();
  };
  if (same) rememberSlot();
  else autosave();
  return autosave;
}
