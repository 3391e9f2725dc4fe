import { computed, effect, signal } from "@preact/signals";
import type { Loaded } from "../../../src/page/scenario.ts";
import { type Draft, isSameDraft } from "../draft/draft.ts";
import { type Parameter, parametersOf, withValuesOf } from "../draft/parameters.ts";
import { checked, loadDraft, loaded } from "./loading.ts";

type Parameters = ReadonlyMap<string, Parameter>;

/** Scenarios that differ only in their numbers share their slots. */
export const slots = computed(() => loaded.value?.compiled.slots);
const asCompiled = computed((): Parameters => (slots.value ? parametersOf(loaded.peek() as Loaded) : new Map()));

export const parameters = computed(
  (): Parameters => (loaded.value ? withValuesOf(loaded.value, asCompiled.value) : new Map()),
);

/** As they were before any edit. Empty if the scenario did not load then. */
export const originals = signal<Parameters>(new Map());

let unedited: Draft | undefined;

effect(() => {
  if (!checked.value) return;
  const { draft, errors } = checked.value;
  const wanted = { ...draft, edits: {} };
  if (unedited && isSameDraft(unedited, wanted)) return;
  unedited = wanted;
  const isAtHand = errors.length === 0 && isSameDraft(draft, wanted);
  originals.value = isAtHand ? parameters.value : new Map();
  if (isAtHand) return;
  loadDraft(wanted).then(
    (original) => {
      if (unedited === wanted) originals.value = parametersOf(original);
    },
    () => {},
  );
});
