// The term on the desk, and all that changes it. Every change is autosaved.

import { batch, signal } from "@preact/signals";
import type { Scenario } from "../../../src/index.ts";
import type { Pronoun } from "../../../src/models/nation/display.ts";
import { loadRepublic } from "../game/republic.ts";
import { Term } from "../game/term.ts";
import { pronouns } from "../locale.ts";
import { startAutosaving } from "../saves/autosaves.ts";
import { restoreTerm } from "../saves/save.ts";

/** A term changes in place, so each change puts it in a new wrapper. `key` differs for each term opened. */
export const current = signal<{ term: Term; key: number; autosave(): void } | undefined>(undefined);
export const isMenuOpen = signal(false);
export const isLedgerOpen = signal(false);
/** From the press of a stamp until its animation ends and the answer is given. */
export const isStamping = signal(false);
export const wasRepaired = signal(false);

/** For the papers, which are drawn only during a term. */
export const currentTerm = (): Term => current.value?.term as Term;

export const isUnderWay = (): boolean => current.value?.term.game.ending === null;

let republic: Promise<Scenario> | undefined;
let termsOpened = 0;

/** A failed download is tried again the next time. */
export function loadRepublicOnce(): Promise<Scenario> {
  republic ??= loadRepublic().catch((error) => {
    republic = undefined;
    throw error;
  });
  return republic;
}

function openTerm(term: Term, isRepaired: boolean, source?: string): void {
  batch(() => {
    pronouns.value = term.journal.pronouns;
    wasRepaired.value = isRepaired;
    isMenuOpen.value = isLedgerOpen.value = false;
    current.value = { term, key: ++termsOpened, autosave: startAutosaving(term, source) };
  });
}

export async function beginTerm(country: string, chosen: Pronoun): Promise<void> {
  const seed = crypto.getRandomValues(new Uint32Array(2)).join("-");
  openTerm(await Term.begin(await loadRepublicOnce(), seed, country, chosen), false);
}

/** Throws a SaveError before anything has changed. */
export async function resumeTerm(text: string): Promise<void> {
  const { term, isRepaired } = await restoreTerm(await loadRepublicOnce(), text);
  openTerm(term, isRepaired, text);
}

export function quitToMenu(): void {
  current.value = undefined;
}

export function updateTerm(change: (term: Term) => void): void {
  const now = current.peek();
  if (!now) return;
  change(now.term);
  batch(() => {
    now.autosave();
    current.value = { ...now };
  });
}
