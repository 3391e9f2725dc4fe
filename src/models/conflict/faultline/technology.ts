import { number } from "../../../scenario/fields.ts";
import type { Trait } from "../schema.ts";
import { type Conversion, NO_FOG, UNDEFINED, type Variant, type Variants, variant } from "./conversion.ts";
import { tidy } from "./draft.ts";
import { type Card, text } from "./schema.ts";

type Boost = { trait: Trait; amount: number } | { counters: string; share: number };

const ADDED: readonly Trait[] = ["signals", "jamming"];

/** Faultline's cards use one factor for both directions: above 1 for what its holder does, below for what it suffers. */
const eitherWay = (above: Trait, below: Trait) =>
  variant({ factor: number }, ({ factor }): Boost => {
    return factor >= 1 ? { trait: above, amount: factor } : { trait: below, amount: 1 / Math.max(factor, 0) };
  });

function inFog(convert: Variant<undefined, Boost>): Variant<undefined, Boost> {
  return (effect, from) => (from.hasFog ? convert(effect, from, undefined) : from.skip(effect, NO_FOG));
}

const EFFECTS: Variants<undefined, Boost> = {
  CombatModifier: variant({ factor: number }, ({ factor }) => ({ trait: "attack", amount: factor })),
  AttritionModifier: eitherWay("attack", "protection"),
  DetectionModifier: inFog(eitherWay("recon", "concealment")),
  IntelGain: inFog(variant({ probability: number }, ({ probability }) => ({ trait: "signals", amount: probability }))),
  CommsDisruption: variant({ factor: number }, (effect, from) =>
    effect.factor < 0
      ? from.skip(effect, "a negative CommsDisruption has no counterpart")
      : { trait: "jamming", amount: effect.factor },
  ),
  CounterTech: variant({ target: text, reduction: number }, (effect, from) => {
    const counters = from.ids.technology.find(effect.target);
    return counters === undefined ? from.skip(effect, UNDEFINED) : { counters, share: effect.reduction };
  }),
};

export function convertTechnology(from: Conversion): void {
  const cards = from.entries(from.input.technology, from.ids.technology);
  const counters = wholeCounters(from, cards);
  for (const [id, card] of cards) {
    const own = counters.get(id) as Map<string, number>;
    const effects: Partial<Record<Trait, number>> = {};
    for (const boost of from.convert(card.effects, "type", EFFECTS, undefined)) {
      if ("counters" in boost) own.set(boost.counters, boost.share);
      else effects[boost.trait] = stacked(boost.trait, effects[boost.trait], boost.amount);
    }
    const values = { name: card.name, upkeep: card.cost_per_tick, effects, counters: Object.fromEntries(own) };
    from.draft.put(["technology", id], values, card.description);
  }
}

function stacked(trait: Trait, earlier: number | undefined, amount: number): number {
  if (earlier === undefined) return tidy(amount);
  return tidy(ADDED.includes(trait) ? earlier + amount : earlier * amount || 0);
}

/** Faultline lists counters on the card that suffers them, and we on the one that does it. */
function wholeCounters(from: Conversion, cards: readonly [string, Card][]): Map<string, Map<string, number>> {
  const counters = new Map(cards.map(([id]) => [id, new Map<string, number>()]));
  for (const [id, card] of cards) {
    for (const [, other] of knownCards(from, card.countered_by)) counters.get(other)?.set(id, 1);
  }
  return counters;
}

/** Faultline ignores a card that is not defined. */
export function knownCards(from: Conversion, list: readonly string[]): [index: number, id: string][] {
  return list.flatMap((original, index): [number, string][] => {
    const id = from.ids.technology.find(original);
    if (id === undefined) from.source.drop(list, index, UNDEFINED);
    return id === undefined ? [] : [[index, id]];
  });
}
