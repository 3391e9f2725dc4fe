// Lanchester's laws against their closed forms, and discrete losses against the exact Markov chain.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectCounts, sum } from "../support/fit.ts";
import { columns, conflict, replay, run } from "../support/lab.ts";

/** One region. Each faction is a force or a list of them. */
function field(sides, { ticks = 1, combat = {}, region = {}, allies = {} } = {}) {
  const factions = Object.entries(sides).map(([id, forces]) => [
    id,
    {
      allies: allies[id] ?? [],
      forces: Object.fromEntries([forces].flat().map((force, index) => [`f${index}`, { region: "field", ...force }])),
    },
  ]);
  return conflict({
    run: { max_ticks: ticks },
    combat,
    regions: { field: region },
    factions: Object.fromEntries(factions),
  });
}

async function left(...battle) {
  const { metrics, endings } = await run(field(...battle), { runs: 1 });
  expect(endings.error.count).toBe(0);
  return Object.fromEntries(Object.keys(battle[0]).map((id) => [id, metrics[`factions.${id}.strength`].mean]));
}

function expectNear(found, exact, scale = Math.abs(exact)) {
  expect(Math.abs(found - exact), `${found} should be ${exact}`).toBeLessThanOrEqual(1e-7 * scale);
}

const spread = (low, high) => fc.integer({ min: 0, max: 1e6 }).map((step) => low * (high / low) ** (step / 1e6));
const check = (record, holds) => fc.assert(fc.asyncProperty(fc.record(record), holds), { seed: 4, numRuns: 40 });
const duel = { a: spread(5, 1e6), ratio: spread(0.2, 5), alpha: spread(1e-3, 1e3), edge: spread(0.2, 5) };

function squareLaw(a, b, alpha, beta, time) {
  const [rate, k] = [Math.sqrt(alpha * beta), Math.sqrt(beta / alpha)];
  return [
    a * Math.cosh(rate * time) - b * k * Math.sinh(rate * time),
    b * Math.cosh(rate * time) - (a / k) * Math.sinh(rate * time),
  ];
}

describe("continuous losses", () => {
  test.each([1, 7, 200])("follow the square law's solution over one span cut into %i ticks", async (ticks) => {
    const [blue, red] = squareLaw(100, 60, 0.5, 0.7, 1);
    const found = await left(
      { blue: { strength: 100, firepower: 0.5 / ticks }, red: { strength: 60, firepower: 0.7 / ticks } },
      { ticks },
    );
    expectNear(found.blue, blue);
    expectNear(found.red, red);
  });

  test.each([1, 7, 200])("follow the linear law's solution over one span cut into %i ticks", async (ticks) => {
    // With equal weapons the difference stays 40, and blue / red grows as exp(40 × firepower / area_scale).
    const red = 40 / ((100 / 60) * Math.exp(40 * 0.05) - 1);
    const force = (strength) => ({ strength, firepower: 5 / ticks });
    const found = await left({ blue: force(100), red: force(60) }, { ticks, combat: { law: "linear" } });
    expectNear(found.blue, red + 40);
    expectNear(found.red, red);
  });

  // Each law's invariant is blue's term less red's. `aimed` is each side's.
  const LAWS = {
    square: { aimed: [1, 1], terms: (a, b, alpha, beta) => [alpha * a * a, beta * b * b] },
    linear: { aimed: [0, 0], terms: (a, b, alpha, beta) => [alpha * a, beta * b] },
    // dB = -αA and dA = -βAB / 100.
    Deitchman: { aimed: [1, 0], terms: (a, b, alpha, beta) => [alpha * a, (beta * b * b) / 200] },
  };

  test.each(Object.keys(LAWS))(
    "keep the %s law's invariant in every tick, and to the instant that a force falls",
    (law) =>
      check(duel, async ({ a, ratio, alpha, edge }) => {
        const { aimed, terms } = LAWS[law];
        const [b, beta] = [a * ratio, alpha * edge];
        const sides = {
          blue: { strength: a, firepower: alpha, aimed: aimed[0] },
          red: { strength: b, firepower: beta, aimed: aimed[1] },
        };
        const [blueTerm, redTerm] = terms(a, b, alpha, beta);
        for (const frame of (await replay(field(sides, { ticks: 25 }))).frames) {
          const [blue, red] = ["blue", "red"].map((id) => frame[`factions.${id}.strength`] || 0.5);
          const now = terms(blue, red, alpha, beta);
          expectNear(now[0] - now[1], blueTerm - redTerm, Math.max(blueTerm, redTerm));
        }
      }),
  );

  test.each([0, 0.5, 30])("stop a destroyed force's fire at a threshold of %d", async (threshold) => {
    const sides = { blue: { strength: 100, firepower: 1e6 }, red: { strength: 60, firepower: 1e6 } };
    const found = await left(sides, { combat: { destroyed_below: threshold } });
    expectNear(found.blue, Math.sqrt(100 ** 2 - 60 ** 2 + threshold ** 2));
    expect(found.red).toBe(0);
  });

  test("destroy equals together, however their strength is divided", async () => {
    const force = (strength) => ({ strength, firepower: 3 });
    const combat = { destroyed_below: 0.5 };
    expect(
      await left({ blue: [force(0.1 + 70.2), force(70.3)], red: [force(70.3), force(70.3)] }, { ticks: 5, combat }),
    ).toEqual({ blue: 0, red: 0 });
  });

  test("are the same for one faction as for allies of the same total", () =>
    check(
      { ...duel, alpha: spread(1e-3, 0.05), aimed: fc.constantFrom(0, 0.3, 1) },
      async ({ a, ratio, alpha, edge, aimed }) => {
        const options = { ticks: 3, combat: { area_scale: 20 * a, destroyed_below: 0 } };
        const blue = (share) => ({ strength: a * share * 20, firepower: alpha, aimed });
        const red = { strength: a * ratio * 20, firepower: (alpha * edge) / 20, aimed: 1 - aimed };
        const whole = await left({ blue: blue(1), red }, options);
        const split = await left(
          { blue: blue(0.25), green: blue(0.75), red },
          { ...options, allies: { blue: ["green"] } },
        );
        expectNear(4 * split.blue, whole.blue);
        expectNear(split.red, whole.red, red.strength);
      },
    ));

  test("spread fire over enemies by strength, so three equals decay at one rate", async () => {
    const force = { strength: 90, firepower: 0.4 };
    const found = await left({ a: force, b: force, c: force }, { ticks: 2 });
    for (const strength of Object.values(found)) expectNear(strength, 90 * Math.exp(-0.8));
  });

  test("destroy a side's small force first, and its fire with it", async () => {
    // Red's 100 and 2 keep their proportion until the 2 is 0.5. From 102 to 25.5, and then from 25 to 0.5.
    const force = (strength) => ({ strength, firepower: 10 });
    const found = await left({ blue: force(200), red: [force(100), force(2)] });
    expectNear(found.blue, Math.sqrt(200 ** 2 - (102 ** 2 - 25.5 ** 2) - (25 ** 2 - 0.5 ** 2)));
  });

  test("are divided by defense for the faction in control alone", async () => {
    const sides = { blue: { strength: 100, firepower: 0.1 }, red: { strength: 60, firepower: 0.1 } };
    for (const [control, alpha, beta] of [
      ["red", 0.025, 0.1],
      ["blue", 0.1, 0.025],
      [undefined, 0.1, 0.1],
    ]) {
      const found = await left(sides, { ticks: 4, region: { control, defense: 4 } });
      const [blue, red] = squareLaw(100, 60, alpha, beta, 4);
      expectNear(found.blue, blue);
      expectNear(found.red, red);
    }
  });
});

describe("reinforcements", () => {
  const landing = (per_tick, firepower = 0, to = 1) => ({
    strength: 0,
    firepower,
    reinforcements: [{ from: 0, to, per_tick }],
  });

  test("arrive evenly, and fight from their first instant", async () => {
    // dA = P - βB and dB = -αA: the square law about the point B = P / β.
    const [blue, red] = squareLaw(0, 300 - 1000 / 0.5, 0.2, 0.5, 1);
    const found = await left({ blue: landing(1000, 0.2), red: { strength: 300, firepower: 0.5 } });
    expectNear(found.blue, blue);
    expectNear(found.red, red + 1000 / 0.5);
  });

  test("die as they land under heavier fire, and do no harm", async () => {
    const { metrics } = await run(
      field({ blue: landing(10, 5, 3), red: { strength: 100, firepower: 1 } }, { ticks: 4 }),
      { runs: 1 },
    );
    expect(metrics["factions.blue.strength"].mean).toBe(0);
    expect(metrics["factions.blue.losses"].mean).toBe(30);
    expectNear(metrics["factions.red.strength"].mean, 100);
  });

  test("lose their foothold in mid-tick, once the fire on them outgrows them", async () => {
    // Blue stands at 50t - 100t² until t = 1/2, and that sums to 25/12. It is too weak for red's losses to matter.
    const found = await left({ blue: landing(50, 1e-5, 2), red: landing(200, 1) });
    expect(found.blue).toBe(0);
    expect((200 - found.red) / 1e-5).toBeCloseTo(25 / 12, 2);
  });

  test.each([5, 5e3, 5e5])("settle where area fire of %d balances them", async (firepower) => {
    const rate = (firepower * 1000) / 100;
    const found = await left({ blue: landing(1e6, 0, 2), red: { strength: 1000, firepower, aimed: 0 } });
    expectNear(found.blue, (1e6 / rate) * (1 - Math.exp(-rate)));
  });

  test("spare a force until its last wave is in, and bring back one that was destroyed", async () => {
    const waves = [
      { from: 0, to: 2, per_tick: 0.2 },
      { from: 4, to: 5, per_tick: 9 },
    ];
    const { frames } = await replay(
      field({ blue: { strength: 0, firepower: 0, reinforcements: waves } }, { ticks: 6 }),
    );
    expect(frames.map((frame) => frame["factions.blue.strength"])).toEqual([0.2, 0, 0, 0, 9, 9]);
  });

  // Engel 1954, J. ORSA 2(2):163-171; day 36 integrated with SciPy from its rates and landings.
  test("take Iwo Jima to Engel's figures", async () => {
    const { metrics } = await run("conflict/iwo-jima", { runs: 1, set: { "run.max_ticks": 36 } });
    expect(metrics["factions.us.strength"].mean).toBeCloseTo(51_985.2, 1);
    expect(metrics["factions.japan.strength"].mean).toBeCloseTo(216.8, 1);
  });
});

describe("discrete losses", () => {
  const RUNS = 20_000;
  const rateOf = ({ firepower, aimed }, own, enemy) => firepower * own * (aimed + ((1 - aimed) * enemy) / 10);

  /** The chance of each final blue - red, from -red up to blue. */
  function exactOutcomes(blue, red) {
    const outcomes = new Array(blue.strength + red.strength + 1).fill(0);
    const chances = Array.from({ length: blue.strength + 1 }, () => new Array(red.strength + 1).fill(0));
    chances[blue.strength][red.strength] = 1;
    for (let a = blue.strength; a >= 0; a--) {
      for (let b = red.strength; b >= 0; b--) {
        if (a === 0 || b === 0) {
          outcomes[a - b + red.strength] += chances[a][b];
          continue;
        }
        const blueHits = rateOf(blue, a, b) / (rateOf(blue, a, b) + rateOf(red, b, a));
        chances[a][b - 1] += chances[a][b] * blueHits;
        chances[a - 1][b] += chances[a][b] * (1 - blueHits);
      }
    }
    return outcomes;
  }

  test.each([
    ["square", 1, 1, 0.3],
    ["square, in one tick", 1, 1, 500],
    ["linear", 0, 0, 2],
    ["mixed", 1, 0.2, 1],
  ])("end as the Markov chain does: %s", async (_, blueAims, redAims, firepower) => {
    const [blue, red] = [
      { strength: 6, firepower, aimed: blueAims },
      { strength: 5, firepower: 1.4 * firepower, aimed: redAims },
    ];
    const combat = { losses: "discrete", area_scale: 10 };
    const all = await columns(field({ blue, red }, { ticks: 60, combat }), { runs: RUNS });
    const margins = all["factions.blue.strength"].map(
      (strength, index) => strength - all["factions.red.strength"][index],
    );
    const bins = exactOutcomes(blue, red)
      .map((chance, index) => [margins.filter((margin) => margin === index - 5).length, chance])
      .filter(([, chance]) => chance > 0);
    expect(sum(bins.map(([count]) => count))).toBe(RUNS);
    expectCounts(
      bins.map(([count]) => count),
      bins.map(([, chance]) => chance),
    );
  });

  test("come at the right times: under steady area fire, the survivors of three ticks are binomial", async () => {
    const sides = { blue: { strength: 4, firepower: 0 }, red: { strength: 50, firepower: 0.5 } };
    const all = await columns(field(sides, { ticks: 3, combat: { law: "linear", losses: "discrete" } }), {
      runs: RUNS,
    });
    const lives = Math.exp(-0.75);
    expectCounts(
      [0, 1, 2, 3, 4].map((count) => all["factions.blue.strength"].filter((strength) => strength === count).length),
      [1, 4, 6, 4, 1].map((ways, count) => ways * lives ** count * (1 - lives) ** (4 - count)),
    );
  });

  test("strike reinforcements only once they have landed", async () => {
    // Two units land at 1/4 and 3/4 of the tick, under a hazard of 1.
    const blue = { strength: 0, firepower: 0, reinforcements: [{ from: 0, to: 1, per_tick: 2 }] };
    const all = await columns(
      field({ blue, red: { strength: 100, firepower: 1 } }, { combat: { law: "linear", losses: "discrete" } }),
      { runs: RUNS },
    );
    const [early, late] = [Math.exp(-0.75), Math.exp(-0.25)];
    expectCounts(
      [0, 1, 2].map((count) => all["factions.blue.strength"].filter((strength) => strength === count).length),
      [(1 - early) * (1 - late), early + late - 2 * early * late, early * late],
    );
  });
});
