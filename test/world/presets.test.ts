import { describe, expect, test } from "vitest";
import { PRESETS } from "../../src/presets.ts";
import { expectCounts, expectMean, sum } from "../support/fit.ts";
import { lab, loaded, replay, run } from "../support/lab.ts";

const presets = [...PRESETS.keys()].filter((name) => name.startsWith("world/"));
const range = (length) => Array.from({ length }, (_, index) => index);
const documentOf = async (name, set = {}) => (await loaded(name, { set })).document;

test.each(presets)("%s meets its gates on several seeds, with nothing to warn of", async (name) => {
  const scenario = await lab.loadScenario(name);
  expect(scenario.warnings).toEqual([]);
  for (const seed of [1, 2, "spring"]) {
    const { gates, warnings, errors, endings } = await lab.run(scenario, { seed });
    expect(gates.length).toBeGreaterThan(0);
    expect(gates.filter((gate) => !gate.passed)).toEqual([]);
    expect([...warnings, ...errors]).toEqual([]);
    expect(endings.timeout.count + endings.draw.count).toBe(0);
  }
});

describe("world/resort", () => {
  const GUIDE = { "entities.guides.params.hired": 1 };
  const neverOccurred = async (set) => {
    const { incidents, cards } = await run("world/resort", { set, runs: 100 });
    return Object.entries({ ...incidents, ...cards }).flatMap(([id, { count }]) => (count === 0 ? [id] : []));
  };

  test("everything occurs but the storm", async () => {
    expect(await neverOccurred({})).toEqual(["storm"]);
  });

  test("one guide wakes the storm", async () => {
    expect(await neverOccurred(GUIDE)).toEqual([]);
  });

  test.each(["cleaners", "mechanics"])("the storm sleeps again without %s", async (role) => {
    expect(await neverOccurred({ ...GUIDE, [`entities.${role}.params.hired`]: 0 })).toContain("storm");
  });

  test("rocks fall only on the summit, two days after a thaw ends", async () => {
    const { events } = await replay("world/resort", { where: "times(rockfall) >= 2" });
    const of = (type, id) => events.filter((event) => event.type === type && event.id === id);
    const thawEnds = of("incident.resolved", "thaw").map((event) => event.tick);
    const falls = of("incident.raised", "rockfall");
    expect(falls.length).toBeGreaterThanOrEqual(2);
    for (const { scope, tick } of falls) {
      expect(scope).toBe("summit");
      expect(thawEnds).toContain(tick - 2);
    }
  });
});

describe("world/loot", () => {
  /** The mean of a count is the sum of the chances that it exceeds 0, 1, 2 and so on. */
  function meanChests({ base_chance, soft_pity, pity_step, hard_pity }) {
    let allDry = 1;
    let mean = 0;
    for (let chest = 1; chest <= hard_pity; chest++) {
      mean += allDry;
      allDry *= 1 - Math.min(1, base_chance + pity_step * Math.max(0, chest - soft_pity));
    }
    return mean;
  }

  test("chests match the pity timer's exact mean, and the coupon collector's for the whole set", async () => {
    const exact = meanChests((await documentOf("world/loot")).params);
    const { metrics, endings } = await run("world/loot", { set: { "params.season_days": 1000 }, runs: 5000 });
    expect(exact).toBeCloseTo(26.86, 2);
    expect(endings.set_complete.rate).toBe(1);
    expectMean(metrics.chests_to_first, exact);
    expectMean(metrics.chests, exact * 4 * (1 + 1 / 2 + 1 / 3 + 1 / 4));
  });

  test("hard pity is reached and never passed, and without it streaks run longer", async () => {
    const longest = async (set) => (await run("world/loot", { set, runs: 300 })).metrics.longest_streak.max;
    expect(await longest({})).toBe(45);
    expect(await longest({ "params.hard_pity": 1000 })).toBeGreaterThan(45);
  });
});

describe("world/boss-fight", () => {
  test("the boss plays all nine cards before any comes again", async () => {
    const { events } = await replay("world/boss-fight", { where: "ticks > 12" });
    const drawn = events.filter((event) => event.name?.endsWith(".in_pile") && event.to === 0);
    expect(drawn.map((event) => event.tick)).toEqual(range(drawn.length));
    expect(new Set(drawn.slice(0, 9).map((event) => event.name)).size).toBe(9);
    expect(drawn.length).toBeGreaterThan(12);
  });

  test("a stun costs its hero two actions", async () => {
    const { events } = await replay("world/boss-fight", { where: "times(stunned) > 0 and survivors == 4" });
    const { scope, tick } = events.find((event) => event.id === "stunned");
    const acted = events.filter(({ cause }) => cause?.id === "kinds.hero.tick" && cause.entity === scope);
    expect(acted.find((event) => event.tick >= tick).tick).toBe(tick + 2);
  });

  test("no hero comes back from the dead", async () => {
    for (const index of range(5)) {
      const { events } = await replay("world/boss-fight", { where: `ended(wipe) and run >= ${20 * index}` });
      const wounds = events.filter((event) => event.name?.endsWith(".hp"));
      expect(wounds.filter((event) => event.to === 0)).toHaveLength(4);
      expect(wounds.filter((event) => event.from === 0)).toEqual([]);
    }
  });
});

describe("world/board-game", () => {
  const SEATS = ["north", "east", "south", "west"];
  const ROUNDS = 60;
  const ROLLS = [...range(5).map((face) => [face + 1, 1 / 6]), ...range(6).map((face) => [face + 7, 1 / 36])];

  /** For each number of turns, the chance that a lone boat is still out. */
  function stillOut({ params: { harbour }, tables }, start) {
    const current = new Map<number, number>(tables.current);
    let chances = range(harbour).map((square) => Number(square === start));
    return range(ROUNDS + 1).map(() => {
      const before = chances;
      chances = before.map(() => 0);
      for (const [square, chance] of before.entries()) {
        for (const [roll, odds] of ROLLS) {
          const next = current.get(square + roll) ?? square + roll;
          if (next < harbour) chances[next] += chance * odds;
        }
      }
      return sum(before);
    });
  }

  /** Boats never meet, so a seat wins by arriving while every other is still out. */
  function winChances(document) {
    const { head_start, equal_turns } = document.params;
    const out = range(4).map((seat) => stillOut(document, seat * head_start));
    const winsIn = (seat, round) =>
      out.reduce(
        (chance, rival, other) =>
          other === seat ? chance : chance * rival[other < seat || equal_turns ? round + 1 : round],
        out[seat][round] - out[seat][round + 1],
      );
    return range(4).map((seat) => sum(range(ROUNDS).map((round) => winsIn(seat, round))));
  }

  async function play(set) {
    const { endings } = await run("world/board-game", { set, runs: 20_000 });
    const exact = winChances(await documentOf("world/board-game", set));
    return { exact, wins: SEATS.map((seat) => endings[`${seat}_wins`].count), draws: endings.draw.count };
  }

  test("each seat wins as often as an exact calculation says", async () => {
    const { exact, wins } = await play({});
    expect(exact.map((chance) => chance.toFixed(3))).toEqual(["0.318", "0.266", "0.224", "0.192"]);
    expectCounts(wins, exact);
  });

  test("a head start narrows the first seat's edge", async () => {
    const { exact, wins } = await play({ "params.head_start": 1 });
    expect(exact.map((chance) => chance.toFixed(3))).toEqual(["0.266", "0.252", "0.246", "0.235"]);
    expectCounts(wins, exact);
  });

  test("with equal turns the seats are even, and shared arrivals are draws", async () => {
    const { exact, wins, draws } = await play({ "params.equal_turns": 1 });
    expectCounts([...wins, draws], [...wins.map(() => exact[0]), 1 - 4 * exact[0]]);
  });
});
