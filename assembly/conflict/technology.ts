import { wholeTicks } from "../maths";
import { List } from "../run/list";
import { Faction } from "./factions";
import { conflict } from "./state";

/** What technology can change. A trait is known by its offset. */
@unmanaged
export class Traits {
  // Cards multiply these,
  attack: f64;
  protection: f64;
  mobility: f64;
  recon: f64;
  concealment: f64;
  logisticsCost: f64;
  // and add to these.
  aim: f64;
  signals: f64;
  jamming: f64;
  cyber: f64;
}

/** One effect of a card. */
@unmanaged
export class Boost {
  amount: f64;
  trait: i32;
  counters: List<Counter>;
}

/** While an enemy has the card `by`, the share at this address of a boost's advantage is lost. */
@unmanaged
export class Counter {
  by: i32;
  share: usize;
}

@unmanaged
export class Technology {
  upkeep: f64;
  boosts: List<Boost>;
}

/** Keeps a stack of divisors from reaching 0, and one of multipliers from overflowing. */
const MIN_DIVISOR: f64 = 1e-9;
const MAX_TRAIT: f64 = 1e12;

export function deriveTraits(): void {
  const factions = conflict.factions;
  for (let i = 0; i < factions.length; i++) stackCards(factions.at(i));
  for (let i = 0; i < factions.length; i++) {
    const faction = factions.at(i);
    faction.jammed = 0;
    faction.hacked = 0;
    for (let j = 0; j < factions.length; j++) {
      const other = factions.at(j);
      if (!faction.isEnemyOf(other)) continue;
      faction.jammed += other.traits.jamming;
      faction.hacked = min(faction.hacked + other.traits.cyber, 1);
    }
    faction.delay = wholeTicks(faction.commandDelay + faction.jammed);
  }
}

function stackCards(faction: Faction): void {
  const traits = faction.traits;
  memory.copy(changetype<usize>(traits), changetype<usize>(faction), offsetof<Traits>());
  faction.supportingFire = 0;
  faction.technologyUpkeep = 0;
  for (let card = 0; card < conflict.technologies.length; card++) {
    if (faction.has.get(card) === 0) continue;
    const technology = conflict.technologies.at(card);
    faction.technologyUpkeep += technology.upkeep;
    for (let i = 0; i < technology.boosts.length; i++) apply(technology.boosts.at(i), faction);
  }
  traits.protection = max(traits.protection, MIN_DIVISOR);
  traits.concealment = max(traits.concealment, MIN_DIVISOR);
}

/** A counter blunts an advantage, and leaves a drawback whole. */
function apply(boost: Boost, faction: Faction): void {
  const trait = changetype<usize>(faction.traits) + boost.trait;
  const multiplies = boost.trait < i32(offsetof<Traits>("aim"));
  let change = multiplies ? boost.amount - 1 : boost.amount;
  const isCost = boost.trait === i32(offsetof<Traits>("logisticsCost"));
  if (isCost ? change < 0 : change > 0) change *= uncountered(boost, faction);
  store<f64>(trait, min(multiplies ? load<f64>(trait) * (1 + change) : load<f64>(trait) + change, MAX_TRAIT));
}

function uncountered(boost: Boost, faction: Faction): f64 {
  let kept: f64 = 1;
  for (let i = 0; i < boost.counters.length; i++) {
    const counter = boost.counters.at(i);
    if (anyEnemyHas(faction, counter.by)) kept *= 1 - load<f64>(counter.share);
  }
  return kept;
}

function anyEnemyHas(faction: Faction, card: i32): bool {
  for (let i = 0; i < conflict.factions.length; i++) {
    const other = conflict.factions.at(i);
    if (faction.isEnemyOf(other) && other.has.get(card) !== 0) return true;
  }
  return false;
}
