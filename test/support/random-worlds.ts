// Worlds whose rules are random: every kind of value, statement and loop, over one fixed cast.
import fc from "fast-check";
import { world } from "./lab.ts";

const LEAVES = `0; 1; 2; 7; -3; 0.5; tick; ticks; index; hp; mana; score; coins; cap; armour; power; luck; rate; level;
  depth; wage; damage; target; entities.boss.hp; count(deck); count(hand); count(pet); count(purse); active(sick);
  active(haste); times(dazed); 1d6; 2d4; 3d6kh2; 1d4!; 9d6; chance(0.3); chance(rate); uniform(0, 3); poisson(2);
  normal(0, 2); binomial(level + 1, 0.4); dice(level, 4); dice(1, level + 1); lookup(steps, level, 9); camp; tile[camp].height;
  0.1; 268435456; 2147483647; -1e12; 1e300; size; off * 1d6; stance; rival; count(flea); count(ghost); active(storm); times(offer);
  tables.prices.0.1; stronger(entities.boss, unit[index]); worth_of(purse); active(blink); count(tile[camp].road)`;
const UNARY = `-(X); abs(X); floor(X); ceil(X); round(X); not (X); floor((X) / 3); (X) % 4; (X) / 2; round((X) * uniform(0, 2));
  lookup(steps, X, -2); lookup(steps, min(max(round(X), 2), 3)); lookup(curve, X, 1); interpolate(curve, X); sqrt(abs(X)); sin(X);
  count(unit, X); total(unit, X); average(unit, X); lowest(unit, X); highest(unit, X); pick(unit, X);
  count(crowd, X); total(crowd, X); highest(crowd, X); pick(crowd, X); total(pet, X); count(pet, X); lowest(pet, X);
  pick(pet, X); total(hand, X); count(deck, X); highest(deck, X); pick(deck, X); total(purse, X);
  total(deck, worth * (X)); lowest(hand, worth / 3, X); pick(hand, worth + (X)); pick(tile[camp].beside, height + (X));
  lowest(tile[camp].beside, height, X); total(tile[camp].beside, X); total(squad, total(unit, X));
  unit[abs(round(X)) % 5].hp; distance(beside, camp, abs(round(X)) % 12); chance((X) / 4); lowest(unit, hp / cap, X);
  lookup(prices, X, 0.5); (X) ^ 2; exp(X); log(X); total(ghost, X); highest(ghost, X); total(deck, 0.1 + off * (X));
  total(pet, total(flea, bite + (X))); highest(tile[camp].road, sqrt(height), X); total(guard, post + (X)); pick(guard, X)`;
const BINARY = `(X) + (Y); (X) - (Y); (X) * (Y); min(X, Y); max(X, Y); (X) < (Y); (X) >= (Y); (X) == (Y); (X) != (Y); (X) < (Y) / 2;
  (X) and (Y); (X) or (Y); if(X, Y, 2); if((Y) != 0, (X) / (Y), 0); (X) % (1 + abs(Y)); floor((X) / (1 + abs(Y))); pick(X, Y, 1);
  highest(unit, X, Y); lowest(pet, X, Y); highest(deck, X, Y); clamp(X, -1, Y); (X) / (Y); (X) % (Y); uniform(0 + (X), Y);
  dice(0 + (X), 0 + (Y)); highest(unit, sqrt(abs(X)), Y)`;
const STATEMENTS = `hp += X; hp = round(X); hp -= round(X) if Y; mana += X; mana = X if Y; score += round(X); score -= X if Y;
  coins = floor(X) if Y; coins *= 2 if X; level = round(X); unit[lowest(unit, X, Y)].hp += 1; entities.boss.hp -= round(X);
  crowd[pick(crowd, 1)].mood += round(X); camp = pick(tile[camp].beside, 1); target = lowest(pet, X); power += X for 2; luck = X;
  wage += X over 2; start sick if X; start dazed if X; start haste if X; start dazed in 2; resolve sick if X; resolve dazed;
  resolve haste if X; move 1 from deck to hand; move 2 from hand to discard; move abs(X) % 4 from deck to hand;
  move all from hand to discard if X; move 1 from hand to deck where worth > (X); move all from deck to purse where X;
  move entities.gem from deck to purse; move 2 from purse to discard; spawn pet if count(pet) < 4 and (X);
  remove pet[highest(pet, X)]; ask plan; pay(X); say "{hp}"; stance = abs(round(X)) % 3; rival = highest(guard, X); tables.prices.0.1 = X;
  vars.level.max = abs(X); remove guard[pick(guard, X)]; mana += X over 3; luck += X over 2; deal offer if X; start storm if X;
  start blink if X; resolve storm; give(purse, unit[lowest(unit, X, Y)]); size *= 2 for abs(X)`;
const BLOCKS = `if X|A|end; if X|A|else|B|end; if (X) and (Y)|A|B|end; repeat 3|A|end; repeat 4 while X|A|end; repeat abs(X) % 11|A|end;
  each unit|A|end; each unit where X|A|break if Y|end; each unit by X|A|end; each crowd where index < 9 or (X)|mood += round(Y)|end;
  each pet|age += round(X)|end; each hand|score += worth * round(X)|end; each tile[camp].beside|height += 1 if X|end;
  with unit[highest(unit, X, Y)]|A|end; with pet[target]|age += 1|A|end; if 1|let n = X|n += 1d4 if Y|score += round(n)|end;
  if 1|let n = 0|while n < 9 and (n < 2 or (X))|n += 1d2|end|coins += n|end; if 1|move 1 from deck to hand as got|score += got.worth if got != none|end;
  each pet|spawn flea if count(flea) < 2 and (X)|end; with guard[rival]|post += round(X)|A|end; each hand by X|A|end`;

const oneOf = (list) => fc.constantFrom(...list.split(";").map((text) => text.trim()));
const filled = ([template, parts]) => template.replace(/\b[XYAB]\b/g, (name) => parts[name]).replaceAll("|", "\n");

function values(depth) {
  if (depth === 0) return oneOf(LEAVES);
  const inner = values(depth - 1);
  const parts = fc.record({ X: inner, Y: inner });
  return fc.oneof(oneOf(LEAVES), fc.tuple(oneOf(UNARY), parts).map(filled), fc.tuple(oneOf(BINARY), parts).map(filled));
}

function statements(depth) {
  const value = values(2);
  const simple = fc.tuple(oneOf(STATEMENTS), fc.record({ X: value, Y: value })).map(filled);
  if (depth === 0) return simple;
  const inner = statements(depth - 1);
  return fc.oneof(simple, fc.tuple(oneOf(BLOCKS), fc.record({ X: value, Y: value, A: inner, B: inner })).map(filled));
}

/** A gate's formula may not draw. */
const steadyValues = values(2).filter(
  (text) => !/\dd\d|chance|uniform|poisson|normal|binomial|dice|pick|damage/.test(text),
);
/** An option that is scored by trying it out may not either. */
const deeds = fc
  .array(
    oneOf(`score += level; coins -= 2; level += 1; luck *= 2; entities.boss.hp += 3; move all from hand to discard; wage += 3 over 2;
    each unit|mana += hp / 2|end; stance = 2; move entities.ore from deck to hand; start storm`),
    { minLength: 1, maxLength: 3 },
  )
  .map((lines) => filled([lines.join("|")]));
const script = (maxLength) => fc.array(statements(2), { minLength: 1, maxLength }).map((lines) => lines.join("\n"));
const DESIGNS = { gem: 5, ore: 2, dud: 0, log: 1, fur: 1, axe: 3, rum: 2, map: 4, net: 1 };

const worldOf = ({ tick, onTick, start, metric, probe, watch, designs, policy, isDrawn, ticks, hasDeck, options }) =>
  world({
    run: { max_ticks: ticks },
    params: { rate: 0.25, depth: 3, luck: 1, off: 0, rival: { value: "none", of: "guard" } },
    uncertain: isDrawn
      ? { "params.depth": "1d4", "entities.boss.params.armour": "1d3", "tables.steps.1.1": "1d3" }
      : {},
    vars: {
      score: 0,
      coins: 5,
      wage: 0,
      stance: { of: ["calm", "wary", "wild"] },
      level: { start: 1, min: 0, max: 4 },
      camp: { start: 5, of: "tile" },
      target: { start: "none", of: "pet" },
    },
    tables: {
      steps: [
        [2, 5],
        [3, -1],
        [6, 1],
      ],
      prices: [
        [1, 2],
        [2, 4],
      ],
      curve: [
        [0, 0.5],
        [2, 3],
      ],
    },
    kinds: {
      card: { params: { worth: 1 } },
      crowd: { vars: { mood: "index % 3" }, tick: "mood += 1 if chance(0.2)" },
      pet: { capacity: 4, params: { keep: 2 }, vars: { age: "1d3" }, tick: "age += keep\nremove if chance(0.3)" },
      flea: { within: "pet", capacity: 9, vars: { bite: "age + 1d2" } },
      ghost: { params: { worth: 1 } },
      guard: { params: { rank: 2 }, vars: { post: "rank + index" } },
      squad: {},
      tile: { vars: { height: { start: "index % 5", record: false } } },
      unit: {
        within: "squad",
        params: { cap: 9, power: 1, armour: 1, size: 1.5 },
        vars: { hp: { start, min: 0, max: "cap" }, mana: { start: 2, max: "50 - 45 * active(dazed)" } },
        piles: { purse: { of: "card" } },
        formulas: { damage: "1d4" },
        tick,
      },
    },
    entities: {
      ...Object.fromEntries(
        Object.entries(DESIGNS)
          .slice(0, designs)
          .map(([id, worth]) => [id, { kind: "card", params: { worth } }]),
      ),
      boss: {
        kind: "unit",
        within: "east",
        params: { cap: 20, armour: 3, size: 3e9 },
        formulas: { damage: "2d4 + level" },
      },
      crowd: { kind: "crowd", count: 37 },
      east: { kind: "squad" },
      guard: { kind: "guard", count: 3 },
      tile: { kind: "tile", count: 12 },
      unit: { kind: "unit", within: "west", count: 4 },
      west: { kind: "squad" },
    },
    functions: {
      pay: { args: ["n"], do: "return if n < 1\ncoins += 1\nreturn coins" },
      stronger: { args: ["a", "b"], value: "max(a.hp, b.hp)" },
      worth_of: { args: ["pile"], value: "total(pile, worth)" },
      give: { args: ["pile", "to"], do: "move 1 from deck to pile\nto.hp += 1" },
    },
    links: {
      beside: { of: "tile", grid: [4, 3] },
      road: { of: "tile", directed: true, pairs: [1, 5, 6].map((from) => [`tile_${from}`, "tile_0"]) },
    },
    piles: {
      deck: { of: "card", start: 2, refill: "discard", hidden: true },
      discard: { of: "card" },
      hand: { of: "card", start: { ore: 1 } },
    },
    incidents: {
      sick: { scope: "unit", chance: 0.04, duration: 3, until: "hp == 9", on_tick: onTick },
      dazed: { scope: "unit", duration: 2, cooldown: 4 },
      haste: { scope: "unit", duration: "1d3", while_active: "power *= 2", on_resolve: "score += 1d4" },
      rumour: { scope: "crowd", chance: 0.02, duration: 2, on_start: "mood = 0" },
      storm: { chance: 0.2, group: "sky", duration: 1.5, when: "level > 0" },
      calm: { chance: "rate", group: "sky", weight: 2, once: true, duration: 4 },
      blink: { scope: "unit", duration: 0, cooldown: 2 },
    },
    decks: hasDeck
      ? { shop: { every: 3, answer: "best", values: { score: 1, coins: 0.5, luck: 1, "unit.mana": 0.1 } } }
      : {},
    cards: {
      offer: {
        deck: "shop",
        enabled: hasDeck,
        options: { a: { effects: options[0] }, b: { when: "coins > 2", effects: options[1] } },
      },
    },
    decisions: hasDeck ? { tax: { when: "tick % 4 == 1", sets: { coins: [0, 20] }, answer: "coins += level" } } : {},
    gates: { odd: { value: `mean(total(unit, ${watch}${probe})))`, min: 0 } },
    choices: {
      plan: {
        scope: "unit",
        options: {
          rest: { score: "cap - hp", effects: "hp += 1" },
          steal: { each: "crowd", when: "mood > 2", score: "mood / 2", effects: "mood -= 1" },
          raid: { score: 3, effects: "score += 1d6" },
        },
      },
    },
    players: { boss: { goal: "score", ...policy } },
    rules: { late: "score -= 1" },
    endings: { rich: { when: "score > 150" }, spent: { when: "count(unit, hp > 0) == 0" } },
    metrics: {
      health: "total(unit, hp * (index + 1) + mana)",
      cards: "total(deck, worth) + 100 * total(hand, worth)",
      others: "total(crowd, mood * index) + total(pet, age) + total(tile, height)",
      best: "peak(score)",
      own: { value: metric, each: "unit" },
      late: { value: "first(score > 3)", when: "coins > 4" },
    },
  });

export const randomWorlds = fc
  .record({
    tick: script(4),
    onTick: script(1),
    start: fc.constantFrom(4, "2 + index", "1d6", 2.5),
    metric: values(1),
    probe: steadyValues,
    watch: fc.constantFrom("(", "first(", "trough(", "at(2, "),
    ticks: fc.constantFrom(18, 18, 18, 1),
    hasDeck: fc.boolean(),
    options: fc.tuple(deeds, deeds),
    designs: fc.constantFrom(3, 6, 9),
    policy: fc.constantFrom(
      {},
      {},
      {},
      { policy: "random" },
      { without: "plan.rest" },
      { policy: "search", rollouts: 3, horizon: 2 },
    ),
    isDrawn: fc.boolean(),
  })
  .map(worldOf);
