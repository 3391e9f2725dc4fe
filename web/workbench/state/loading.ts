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

export function loadDraft(draft: Draft, reading?: Reading, signal?: AbortSignal): Promise<Loaded> {
  return load(draft.main, sourcesOf(draft, reading), {
    overlays: draft.overlays,
    variant: draft.variant,
    earlier: loaded.peek(),
    signal,
  });
}

async function check(draft: Draft, visit: number, signal: AbortSignal): Promise<Checked | undefined> {
  const reading: Reading = { names: new Set(), missing: new Set() };
  const outcome = await loadDraft(draft, reading, signal).then(
    (loaded) => ({ loaded, model: loaded.model, errors: [] }),
    async (error) =>
      !signal.aborted && {
        model: await layersOf(draft)
          .then(modelOf)
          .catch(() => undefined),
        errors: error instanceof InputError ? error.problems : [{ message: messageOf(error) }],
      },
  );
  if (!outcome) return undefined;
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

/** The check under way. One that has to compile a large scenario may outlast many moves of a slider. */
let underWay: { visit: number; stop: AbortController; done: Promise<unknown> } | undefined;

async function checkInTurn(wanted: Draft, wantedVisit: number): Promise<void> {
  if (underWay) await underWay.done;
  if (performance.now() < turnEnds) await resultsAtRest(turnEnds - performance.now());
  if (wanted !== draft.peek() || wantedVisit !== visit.peek()) return;
  if (underWay) return checkInTurn(wanted, wantedVisit);

  const stop = new AbortController();
  const done = check(wanted, wantedVisit, stop.signal).then((outcome) => {
    if (stop.signal.aborted || !outcome) return;
    underWay = undefined;
    // Where the hand has just been is worth showing, unless it is a mistake.
    if (wanted !== draft.peek() && outcome.errors.length > 0) return;
    checked.value = outcome;
    turnEnds = performance.now() + LONGEST_TURN_MILLISECONDS;
  });
  underWay = { visit: wantedVisit, stop, done };
}

export function startLoading(): void {
  effect(() => {
    const [wanted, wantedVisit] = [draft.value, visit.value];
    if (wantedVisit === 0) return;
    if (wanted === typedDraft || wantedVisit !== underWay?.visit) {
      underWay?.stop.abort();
      underWay = undefined;
    }
    if (wanted !== typedDraft) return void checkInTurn(wanted, wantedVisit);
    const timer = setTimeout(checkInTurn, TYPING_PAUSE_MILLISECONDS, wanted, wantedVisit);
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
