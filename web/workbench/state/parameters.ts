import { computed, effect, signal } from "@preact/signals";
import { type Draft, isSameDraft } from "../draft/draft.ts";
import { type Parameter, parametersOf } from "../draft/parameters.ts";
import { checked, loadDraft, loaded } from "./loading.ts";

type Parameters = ReadonlyMap<string, Parameter>;

export const parameters = computed((): Parameters => (loaded.value ? parametersOf(loaded.value) : new Map()));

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
