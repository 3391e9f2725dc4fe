// Turns the draft into a scenario that can run. While the text has errors, the last good one stays on show.

import { computed, effect, signal } from "@preact/signals";
import { seedOf } from "../../../src/page/batch.ts";
import { maxRunsOf } from "../../../src/page/requests.ts";
import type { Model } from "../../../src/page/scenario.ts";
import { InputError, type Loaded, load, modelOf, type Problem } from "../../../src/page/scenario.ts";
import type { Choices } from "../draft/address.ts";
import { type Draft, layersOf, type Reading, sourcesOf } from "../draft/draft.ts";
import { messageOf } from "./notices.ts";
import { resultsAtRest } from "./rest.ts";
import { draft, view, visit } from "./view.ts";

export interface Checked {
  draft: Draft;
  visit: number;
  /** This draft's, or with errors the last good one of this visit. */
  loaded?: Loaded;
  /** Known even with errors, if every text can be read. */
  model?: Model;
  errors: readonly Problem[];
  /** The texts that it reads, the main one first. */
  names: readonly string[];
  missing: readonly string[];
}

export const checked = signal<Checked | undefined>(undefined);
export const loaded = computed(() => checked.value?.loaded);

export interface Shown extends Choices {
  loaded: Loaded;
  visit: number;
  runs: number;
  seed: string;
  /** The most runs that the batch may play. It differs from `runs` only under a precision. */
  cap: number;
}

/** What the results, the analyses and the replay are given. It changes in one step, so no batch mixes two addresses. */
export const shown = signal<Shown | undefined>(undefined);

export function loadDraft(draft: Draft, reading?: Reading): Promise<Loaded> {
  return load(draft.main, sourcesOf(draft, reading), {
    overlays: draft.overlays,
    variant: draft.variant,
    earlier: loaded.peek(),
  });
}

async function check(draft: Draft, visit: number): Promise<Checked> {
  const reading: Reading = { names: new Set(), missing: new Set() };
  const outcome = await loadDraft(draft, reading).then(
    (loaded) => ({ loaded, model: loaded.model, errors: [] }),
    async (error) => ({
      model: await layersOf(draft)
        .then(modelOf)
        .catch(() => undefined),
      errors: error instanceof InputError ? error.problems : [{ message: messageOf(error) }],
    }),
  );
  const earlier = checked.peek()?.visit === visit ? checked.peek() : undefined;
  // A text that cannot be parsed hides those that it extends, which should not vanish for a keystroke.
  const names = [...new Set([...(outcome.model ? [] : (earlier?.names ?? [])), ...reading.names])];
  const model = outcome.model ?? earlier?.model;
  return { draft, visit, loaded: earlier?.loaded, ...outcome, model, names, missing: [...reading.missing] };
}

const TYPING_PAUSE_MILLISECONDS = 300;
let typedDraft: Draft | undefined;

/** A typed change waits for a pause, so that half a word is not reported as an error. */
export function markAsTyped(draft: Draft): void {
  typedDraft = draft;
}

/** A dragged slider would otherwise cancel every batch before it was drawn. */
const LONGEST_TURN_MILLISECONDS = 250;
let turnEnds = 0;

/** A check this slow would make a slider stutter, so the next one waits for the hand to rest. */
const SLOW_CHECK_MILLISECONDS = 150;
const DRAG_PAUSE_MILLISECONDS = 200;
let isSlowToCheck = false;

function pauseBefore(wanted: Draft, wantedVisit: number): number {
  if (wanted === typedDraft) return TYPING_PAUSE_MILLISECONDS;
  return isSlowToCheck && checked.peek()?.visit === wantedVisit ? DRAG_PAUSE_MILLISECONDS : 0;
}

async function checkInTurn(wanted: Draft, wantedVisit: number): Promise<void> {
  if (performance.now() < turnEnds) await resultsAtRest(turnEnds - performance.now());
  if (wanted !== draft.peek()) return;
  const [started, isEdit] = [performance.now(), checked.peek()?.visit === wantedVisit];
  const outcome = await check(wanted, wantedVisit);
  isSlowToCheck = isEdit && performance.now() - started > SLOW_CHECK_MILLISECONDS;
  if (wanted !== draft.peek()) return;
  checked.value = outcome;
  turnEnds = performance.now() + LONGEST_TURN_MILLISECONDS;
}

export function startLoading(): void {
  effect(() => {
    const [wanted, wantedVisit] = [draft.value, visit.value];
    if (wantedVisit === 0) return;
    const pause = pauseBefore(wanted, wantedVisit);
    if (pause === 0) return void checkInTurn(wanted, wantedVisit);
    const timer = setTimeout(checkInTurn, pause, wanted, wantedVisit);
    return () => clearTimeout(timer);
  });

  effect(() => {
    const { draft, stored, ...choices } = view.value;
    const { runs, precision, seed, visit } = choices;
    if (checked.value?.visit !== visit) return;
    const { loaded } = checked.value;
    shown.value = loaded && {
      ...choices,
      runs: maxRunsOf(loaded, { runs }),
      seed: seedOf(loaded, seed),
      loaded,
      cap: maxRunsOf(loaded, { runs, precision }),
    };
  });
}

/** Those asked for that have not reached the draft yet. */
export const editsUnderWay = signal(0);

/** Resolves once every edit has been made, and the draft checked. */
export function settled(): Promise<Checked> {
  return new Promise((resolve) => {
    const stop = effect(() => {
      if (editsUnderWay.value > 0 || checked.value?.draft !== draft.value) return;
      resolve(checked.value);
      queueMicrotask(() => stop());
    });
  });
}
