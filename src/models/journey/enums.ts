import * as core from "../../generated/layout.ts";
import { snakeCase } from "../../rules/records.ts";

/** An enum of the core by the names that scenarios and replays use. */
function byName(members: Record<string, number>): Map<string, number> {
  return new Map(Object.entries(members).map(([name, value]) => [snakeCase(name), value]));
}

export const DAY_KINDS = byName(core.DayKind);
const DAY_TAGS = byName(core.DayTag);
export const PACES = byName(core.PaceId);
export const DIETS = byName(core.DietId);
export const WEAR_MODES = byName(core.WearMode);
export const REPAIR_KINDS = byName(core.RepairKind);
export const CAUSES = byName(core.JourneyCause);

export function nameOf(names: ReadonlyMap<string, number>, value: number): string {
  return [...names].find(([, member]) => member === value)?.[0] ?? "";
}

export function tagNames(bits: number): string[] {
  return [...DAY_TAGS].filter(([, bit]) => bits & bit).map(([name]) => name);
}
