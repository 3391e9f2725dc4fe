// What the model's values are called. The keys are the model's own names, in the order that the papers list them.
import { both } from "./format.ts";

export const INDICATORS = {
  opinion: both("Public opinion", "Opinion publique"),
  stability: both("Stability", "Stabilité"),
  order: both("Order", "Ordre"),
  civil_rights: both("Civil rights", "Libertés"),
  economy: both("Economy", "Économie"),
  hard_power: both("Hard power", "Puissance"),
  soft_power: both("Soft power", "Rayonnement"),
};

export const THREATS = {
  unrest: both("Unrest", "Agitation"),
  army_loyalty: both("Army loyalty", "Loyauté de l’armée"),
};

export const ACCOUNTS = {
  growth: both("Growth", "Croissance"),
  unemployment: both("Unemployment", "Chômage"),
  inflation: both("Inflation", "Inflation"),
  deficit: both("Deficit", "Déficit"),
  debt: both("Debt", "Dette"),
};

export const MEASURES = { ...INDICATORS, ...THREATS, ...ACCOUNTS };
export type Measure = keyof typeof MEASURES;

export const SECTORS = {
  education: both("Education", "Éducation"),
  health: both("Health", "Santé"),
  welfare: both("Welfare, pensions", "Aides, retraites"),
  police: both("Police", "Police"),
  army: both("Army", "Armée"),
  justice: both("Justice", "Justice"),
  industry: both("Industry, energy", "Industrie, énergie"),
  transport: both("Transport", "Transports"),
  infrastructure: both("Infrastructure", "Équipement"),
  housing: both("Housing", "Logement"),
  research: both("Research", "Recherche"),
  culture: both("Culture, media", "Culture, médias"),
  diplomacy: both("Diplomacy", "Diplomatie"),
  environment: both("Environment", "Environnement"),
  administration: both("Administration", "Administration"),
};

export const TAXES = {
  income: both("Income tax", "Sur le revenu"),
  corporate: both("Corporate tax", "Sur les sociétés"),
  vat: both("VAT", "TVA"),
};

export const keysOf = <T extends object>(table: T): (keyof T & string)[] => Object.keys(table) as (keyof T & string)[];

/** Whether this change in a measure is good news. */
export function isGoodNews(measure: Measure, change: number): boolean {
  return change > 0 !== ["unrest", "unemployment", "inflation", "deficit", "debt"].includes(measure);
}
