import * as core from "../../generated/layout.ts";
import { byName } from "../../rules/records.ts";

export const DAY_KINDS = byName(core.DayKind);
const DAY_TAGS = byName(core.DayTag);
export const PACES = byName(core.PaceId);
export const DIETS = byName(core.DietId);
export const WEAR_MODES = byName(core.WearMode);
export const REPAIR_KINDS = byName(core.RepairKind);
export const CAUSES = byName(core.JourneyCause);

export function tagNames(bits: number): string[] {
  return [...DAY_TAGS].filter(([, bit]) => bits & bit).map(([name]) => name);
}
