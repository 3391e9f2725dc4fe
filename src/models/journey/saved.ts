// What a save holds of a journey.

import type { Address } from "../../compiler/ir/image.ts";
import * as core from "../../generated/layout.ts";
import { AMOUNT, ANY, COUNT, FLAG, type SavedField } from "../../rules/manifest.ts";
import { idsOf } from "../../rules/records.ts";
import { oneOf, savedFields } from "../../rules/saved-fields.ts";
import { DAY_KINDS, DIETS, PACES } from "./enums.ts";
import type { Journey } from "./schema.ts";

const EVERY_TAG = Object.values<number>(core.DayTag).reduce((all, tag) => all | tag);

export function savedJourneyFields(
  document: Journey,
  root: Address,
  ledger: Address,
  checkpoints: Address,
): SavedField[] {
  const weathers = idsOf(document.weather);
  const parts = idsOf(document.parts).map((id, index): [string, number] => [id, index]);
  const counters = Object.fromEntries(Object.keys(core.Ledger.fields).map((name) => [name, COUNT]));
  return [
    ...savedFields("journey", core.Journey, root, {
      inEndgame: FLAG,
      stranded: FLAG,
      turnedBack: FLAG,
      exposed: FLAG,
      dayMiles: AMOUNT,
      dayKind: { choices: DAY_KINDS },
      dayTags: { ...COUNT, high: EVERY_TAG },
      weatherIndex: weathers.length > 0 ? oneOf(weathers) : undefined,
      paceIndex: { choices: PACES },
      dietIndex: { choices: DIETS },
      over: ANY,
      broken: ANY,
      brokenPart: { choices: new Map<string | null, number>([[null, -1], ...parts]) },
      wearWasReset: ANY,
      detourDaysLeft: COUNT,
      nextCampDay: AMOUNT,
      recentStops: ANY,
    }),
    ...savedFields("journey", core.Ledger, ledger, { ...counters, miles: AMOUNT }),
    ...idsOf(document.crossings).flatMap((id, index) =>
      savedFields(`crossings.${id}`, core.Checkpoint, checkpoints.item(index, core.Checkpoint.size), { cleared: ANY }),
    ),
  ];
}
