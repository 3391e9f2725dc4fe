// The batches that the analyses take their bearings from.
import { signal } from "@preact/signals";
import type { Survey } from "../../../src/analysis/survey.ts";

/** The figures on show, which after an edit are briefly those of the batch before. */
export const latestSurvey = signal<Survey | undefined>(undefined);

export const pinnedSurvey = signal<Survey | undefined>(undefined);
