// The term on the desk, and all that changes it. Every change is autosaved.

import { batch, signal } from "@preact/signals";
import type { Scenario } from "../../../src/index.ts";
import type { Pronoun } from "../../../src/models/nation/display.ts";
import { loadRepublic } from "../game/republic.ts";
import { Term } from "../game/term.ts";
import { startAutosaving } from "../saves/autosaves.ts";
import { restoreTerm } from "../saves/save.ts";
import { pronouns } from "../text/say.ts";

/** A term changes in place, so each change puts it in a new wrapper. `sitting` counts the terms opened. */
export const session = signal<{ term: Term; sitting: number; autosave(): void } | undefined>(undefined);
export const isMenuOpen = signal(false);
export const isLedgerOpen = signal(false);
/** From the press of a stamp until its answer is given. */
export const isInkWet = signal(false);
export const wasRepaired = signal(false);

/** For the papers, which are drawn only during a term. */
export const currentTerm = (): Term => session.value?.term as Term;

export const isUnderWay = (): boolean => session.value?.term.game.ending === null;

let republic: Promise<Scenario> | undefined;
let sittings = 0;

/** A failed download is tried again the next time. */
export function prepare(): Promise<Scenario> {
  republic ??= loadRepublic().catch((error) => {
    republic = undefined;
    throw error;
  });
  return republic;
}

function sitDown(term: Term, isRepaired: boolean, source?: string): void {
  batch(() => {
    pronouns.value = term.journal.pronouns;
    wasRepaired.value = isRepaired;
    isMenuOpen.value = isLedgerOpen.value = false;
    session.value = { term, sitting: ++sittings, autosave: startAutosaving(term, source) };
  });
}

export async function beginTerm(country: string, chosen: Pronoun): Promise<void> {
  const seed = crypto.getRandomValues(new Uint32Array(2)).join("-");
  sitDown(await Term.begin(await prepare(), seed, country, chosen), false);
}

/** Throws a Refusal before anything has changed. */
export async function resumeTerm(text: string): Promise<void> {
  const { term, isRepaired } = await restoreTerm(await prepare(), text);
  sitDown(term, isRepaired, text);
}

export function leaveDesk(): void {
  session.value = undefined;
}

export function act(change: (term: Term) => void): void {
  const now = session.peek();
  if (!now) return;
  change(now.term);
  batch(() => {
    now.autosave();
    session.value = { ...now };
  });
}
