import { greater } from "../maths";
import { following } from "../run/list";
import { change } from "../run/trace";
import { IndicatorId, indicator } from "./indicators";
import { NationCause } from "./notes";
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
  computeDeficit();
  nation.firstDeficit = nation.accounts.deficit;
}

/** Each tax follows a Laffer parabola, and all follow growth. */
function collectTaxes(): f64 {
  const end = nation.taxes.end;
  const buoyancy = greater(1 + nation.treasury.buoyancy * indicator(IndicatorId.Growth).effect, 0);
  let total: f64 = 0;
  for (let tax = nation.taxes.start; tax !== end; tax = following(tax)) {
    const kept = greater(1 - tax.rate / (2 * tax.rules.peak), 0);
    tax.receipts = tax.rules.base * (tax.rate / 100) * kept * buoyancy;
    tax.effect = tax.rate - tax.rules.rate;
    total += tax.receipts;
  }
  return total;
}

function computeDeficit(): void {
  const accounts = nation.accounts;
  const treasury = nation.treasury;
  const end = nation.sectors.end;
  let budgets: f64 = 0;
  for (let sector = nation.sectors.start; sector !== end; sector = following(sector)) budgets += sector.budget;

  const excess = greater(accounts.debt - treasury.highDebt, 0);
  accounts.interestRate = treasury.baseRate + treasury.riskPremium * excess * excess;
  accounts.interest = (accounts.debt * accounts.interestRate) / 100;
  accounts.revenue = collectTaxes() + treasury.otherRevenue;
  accounts.spending = budgets + treasury.extraSpending + accounts.interest;
  accounts.deficit = accounts.spending - accounts.revenue;
}

/** How much further the debt lies above a band's edge than it did at the start. */
function debtAbove(edge: f64): f64 {
  return greater(nation.accounts.debt - edge, 0) - greater(nation.treasury.debt - edge, 0);
}

export function updateAccounts<T>(): void {
  const accounts = nation.accounts;
  computeDeficit();
  const debt = greater(accounts.debt + accounts.deficit / DAYS_A_YEAR, 0);
  change<T>(changetype<usize>(accounts) + offsetof<Accounts>("debt"), debt, NationCause.Deficit);
  accounts.gdp *= 1 + indicator(IndicatorId.Growth).value / (100 * DAYS_A_YEAR);

  const pressures = nation.pressures;
  pressures.deficit = accounts.deficit - nation.firstDeficit;
  pressures.highDebt = debtAbove(nation.treasury.highDebt);
  pressures.heavyDebt = debtAbove(nation.treasury.heavyDebt);
}
