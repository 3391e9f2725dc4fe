// Worlds in which one of a specialised build's shortcuts would change a result, and which luck is unlikely to find.
import { expect, test } from "vitest";
import { playChunk } from "../../src/engine/chunk.ts";
import { bothBuilds, outcomeOf } from "../support/both-builds.ts";
import { world } from "../support/lab.ts";

const units = (...params) => Object.fromEntries(params.map((own, at) => [`u${at}`, { kind: "unit", params: own }]));

const CORNERS = {
  "a pile's sum whose draw never counts": {
    params: { bonus: 0 },
    kinds: { card: {} },
    entities: { card: { kind: "card", count: 2 } },
    piles: { deck: { of: "card", start: 10 } },
    metrics: { sum: "total(deck, 0.1 + bonus * 1d6)" },
  },
  "links that all lead to one entity": {
    vars: { at: 0, found: 0 },
    kinds: { town: { vars: { size: "1d6" } } },
    entities: { town: { kind: "town", count: 3 } },
    links: { road: { of: "town", directed: true, pairs: [1, 2].map((from) => [`town_${from}`, "town_0"]) } },
    rules: { tick: "at = 1d3 - 1\nfound += highest(town[at].road, sqrt(size), size > 1)" },
  },
  "a huge number that is known for one entity": {
    vars: { rich: 0 },
    kinds: { unit: { params: { cap: 1 }, vars: { half: 0 }, tick: "half = floor(cap) / 2\nrich += half > 1e9" } },
    entities: units({ cap: 1e12 }, { cap: 0.5 }),
  },
  "a huge roll that is known for one entity": {
    vars: { rich: 0 },
    kinds: { unit: { params: { n: 1 }, vars: { half: 0 }, tick: "half = dice(n, 1000000) / 2\nrich += half > 2e8" } },
    entities: units({ n: 1000 }, { n: 1.5 }),
  },
  "a search past a rare roll whose condition rounds": {
    vars: { heat: 0.5, gold: 0 },
    incidents: { fire: { chance: 0.01, when: "round(heat) > 1000" } },
    choices: { plan: { options: { rest: { effects: "heat *= 1.5" }, work: { effects: "gold += 1" } } } },
    players: { world: { policy: "search", rollouts: 4, goal: "gold" } },
    rules: { tick: "ask plan" },
  },
  "a search past a rare roll whose condition cannot fail": {
    vars: { heat: -1, gold: 0 },
    incidents: { fire: { chance: 0.01, when: "heat + 1" } },
    choices: { plan: { options: { rest: {}, work: { effects: "gold += 1" } } } },
    players: { world: { policy: "search", rollouts: 4, goal: "gold" } },
    rules: { tick: "ask plan" },
  },
  "a missing value ahead of a division by zero": {
    vars: { zero: { start: 0, record: false } },
    metrics: { never: { value: "1", when: "zero" } },
    gates: { odd: { value: "mean(1 < round(never) / zero)", min: 0 } },
    rules: { tick: "zero = 1d2 - 1" },
  },
  "a division by zero ahead of a missing value": {
    kinds: { unit: { vars: { hp: "index" } } },
    entities: { unit: { kind: "unit", count: 2 } },
    gates: { odd: { value: "mean(highest(unit, sqrt(1 / hp), first(hp == 0) > 0))", min: 0 } },
  },
  "incidents that start again as soon as they resolve": {
    incidents: { often: {}, rare: { once: true } },
    rules: { tick: "repeat 2\nstart often\nresolve often\nstart rare\nresolve rare\nend" },
  },
  "lists that ask about what they have started": {
    vars: { seen: 0, capped: { start: 0, max: "9 * times(b)" } },
    incidents: { a: {}, b: {} },
    rules: { tick: "start a\nseen += active(a)", late: "start b\ncapped = 99" },
  },
  "whole numbers at the edge of an integer": {
    params: { most: 2 ** 31 - 1 },
    vars: { roll: 0, product: 0, sum: 0 },
    rules: { tick: "roll = 1d100000\nproduct += roll * roll > 3e9\nsum += (most + 1d2 > 0) + (abs(-most - 1d1) > 0)" },
  },
  "more locals than a function may have": {
    vars: { low: 0 },
    rules: { tick: `${"repeat 1\nend\n".repeat(2010)}low += min(1d6, 1d6)` },
  },
  "a name for an index that nobody has had": {
    vars: { chosen: { start: 3, of: "pet" }, sum: 0 },
    kinds: { pet: { capacity: 2, params: { keep: 2 } } },
    entities: { pet: { kind: "pet" } },
    rules: { tick: "with pet[chosen]\nsum += keep\nend" },
  },
};

test.each(Object.entries(CORNERS))("%s gives the general build's results", async (_, corner) => {
  const source = world({ run: { max_ticks: 4 }, ...corner });
  for (const mayGuess of [true, false]) {
    const [expected, found] = (await bothBuilds(source, { mayGuess })).map((instance) => playChunk(instance, 0, 8));
    expect(expected.faults).toEqual([]);
    if (!mayGuess || found.faults.length === 0) expect(outcomeOf(found)).toEqual(outcomeOf(expected));
  }
});
