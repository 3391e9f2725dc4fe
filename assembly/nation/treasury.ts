import { greater } from "../maths";
import { following } from "../run/list";
import { change } from "../run/trace";
import { changeOf, IndicatorId, levelOf } from "./indicators";
import { NationCause } from "./notes";
import { totalBudget } from "./sectors";
import { Accounts, DAYS_A_YEAR, nation } from "./state";

export enum TaxId {
  Income,
  Corporate,
  Vat,
}

@unmanaged
export class TaxRules {
  rate: f64;
  base: f64;
  peak: f64;
}

@unmanaged
export class Tax {
  rate: f64;
  receipts: f64;
  /** Its value as a driver: the points by which it has risen. */
  effect: f64;
  rules: TaxRules;
}

@unmanaged
export class Treasury {
  gdp: f64;
  debt: f64;
  otherRevenue: f64;
  extraSpending: f64;
  buoyancy: f64;
  baseRate: f64;
  riskPremium: f64;
  highDebt: f64;
  heavyDebt: f64;
}

export function startTreasury(): void {
  nation.accounts.gdp = nation.treasury.gdp;
  nation.accounts.debt = nation.treasury.debt;
  for (let i = 0; i < nation.taxes.length; i++) nation.taxes.at(i).rate = nation.taxes.at(i).rules.rate;
  nation.firstDeficit = computeDeficit();
}

/** Each tax follows a Laffer parabola, and all follow growth. */
function collectTaxes(): f64 {
  const end = nation.taxes.end;
  const buoyancy = greater(1 + nation.treasury.buoyancy * changeOf(IndicatorId.Growth), 0);
  let total: f64 = 0;
  for (let tax = nation.taxes.start; tax !== end; tax = following(tax)) {
    const rate = tax.rate;
    const rules = tax.rules;
    const kept = greater(1 - rate / (2 * rules.peak), 0);
    const receipts = rules.base * (rate / 100) * kept * buoyancy;
    tax.effect = rate - rules.rate;
    tax.receipts = receipts;
    total += receipts;
  }
  return total;
}

/** The day's later phases all wait for these figures, so each is handed on as a value, not read back. */
function computeDeficit(): f64 {
  const accounts = nation.accounts;
  const treasury = nation.treasury;
  const debt = accounts.debt;
  const excess = greater(debt - treasury.highDebt, 0);
  const interestRate = treasury.baseRate + treasury.riskPremium * excess * excess;
  const interest = (debt * interestRate) / 100;
  const spending = totalBudget() + treasury.extraSpending + interest;
  const revenue = collectTaxes() + treasury.otherRevenue;
  const deficit = spending - revenue;
  accounts.interestRate = interestRate;
  accounts.interest = interest;
  accounts.revenue = revenue;
  accounts.spending = spending;
  accounts.deficit = deficit;
  return deficit;
}

/** How much further the debt lies above a band's edge than it did at the start. */
function debtAbove(debt: f64, edge: f64): f64 {
  return greater(debt - edge, 0) - greater(nation.treasury.debt - edge, 0);
}

export function updateAccounts<T>(): void {
  const accounts = nation.accounts;
  const deficit = inline.always(computeDeficit());
  const debt = greater(accounts.debt + deficit / DAYS_A_YEAR, 0);
  change<T>(changetype<usize>(accounts) + offsetof<Accounts>("debt"), debt, NationCause.Deficit);
  accounts.gdp *= 1 + levelOf(IndicatorId.Growth) / (100 * DAYS_A_YEAR);

  const pressures = nation.pressures;
  pressures.deficit = deficit - nation.firstDeficit;
  pressures.highDebt = debtAbove(debt, nation.treasury.highDebt);
  pressures.heavyDebt = debtAbove(debt, nation.treasury.heavyDebt);
}
