// The core's enums by the names that scenarios use, in the core's order.
import * as core from "../../generated/layout.ts";
import { byName, snakeCase } from "../../rules/records.ts";

const namesOf = (members: object): string[] => Object.keys(members).map(snakeCase);

export const SECTORS: string[] = namesOf(core.SectorId);
export const TAXES: string[] = namesOf(core.TaxId);
export const INDICATORS: string[] = namesOf(core.IndicatorId);
export const DANGERS: string[] = namesOf(core.DangerId);
const PRESSURES: string[] = namesOf(core.Pressures.fields);
export const CAUSES: Map<string, number> = byName(core.NationCause);

/** What an indicator may be given a weight for. */
export const DRIVERS: string[] = [...SECTORS, ...TAXES, ...INDICATORS, ...PRESSURES];

/** The three that are percentages. The others are points from 0 to 100. */
const RATES: Record<string, [low: number, high: number]> = {
  growth: [-50, 50],
  unemployment: [0, 100],
  inflation: [-50, 1000],
};

export function isRate(indicator: string): boolean {
  return Object.hasOwn(RATES, indicator);
}

export function boundsOf(indicator: string): [low: number, high: number] {
  return RATES[indicator] ?? [0, 100];
}
