import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { expectCounts, expectMean } from "../support/fit.ts";
import { lab, refusal, replay, run, world } from "../support/lab.ts";
import { series } from "../support/series.ts";

/** "+storm@2" for a start and "-storm@5" for a resolution, with the entity where there is one. */
async function timeline(ticks, body) {
  const { events } = await replay(world({ run: { max_ticks: ticks }, ...body }));
  return events
    .filter(({ type }) => type.startsWith("incident."))
    .map(
      ({ type, id, scope, tick }) =>
        `${type.endsWith("raised") ? "+" : "-"}${id}${scope === "world" ? "" : `:${scope}`}@${tick}`,
    )
    .join(" ");
}

const at = (tick, statement) => `${statement} if tick == ${tick}`;
const ZONES = {
  kinds: { zone: { vars: { heat: 0 } }, hut: { within: "zone" } },
  entities: { west: { kind: "zone" }, east: { kind: "zone" }, shed: { kind: "hut", within: "west" } },
};

describe("frequencies follow renewal theory", () => {
  const [WARM_UP, SPAN] = [200, 1500];

  // Blocked for max(duration, cooldown) ticks from its start, then a geometric wait that begins on that very tick.
  test.each([
    [0.1, 1, 0, 1, 1],
    [0.05, 10, 0, 10, 10],
    [0.2, 3, 20, 20, 3],
    [0.5, 12, 5, 12, 12],
    [0.3, "dice(1, 6)", 4, 4.5, 3.5],
  ])("chance %d, duration %s, cooldown %d", async (chance, duration, cooldown, blocked, meanDuration) => {
    const counted = (name) => [`${name} += 1 if tick >= ${WARM_UP}`];
    const storm = { scope: "zone", chance, duration, cooldown, on_start: counted("starts"), on_tick: counted("busy") };
    const body = { ...ZONES, run: { max_ticks: WARM_UP + SPAN }, vars: { starts: 0, busy: 0 }, incidents: { storm } };
    const { metrics } = await run(world(body), { runs: 400 });
    const starts = (2 * SPAN) / (blocked - 1 + 1 / chance);
    expectMean(metrics.starts, starts);
    expectMean(metrics.busy, starts * meanDuration);
  });

  test("a group starts one of its successes, picked by weight, and leaves others alone", async () => {
    const incidents = {
      a: { chance: 0.5, group: "g", weight: 1 },
      b: { chance: 0.4, group: "g", weight: 3 },
      free: { chance: 1 },
    };
    const result = (await run(world({ run: { max_ticks: 1 }, incidents }), { runs: 40_000 })).incidents;
    const [a, b] = [0.5 * 0.6 + 0.2 / 4, 0.4 * 0.5 + (0.2 * 3) / 4];
    expectCounts([result.a.count, result.b.count, 40_000 - result.a.count - result.b.count], [a, b, 0.3]);
    expect(result.free).toEqual({ count: 40_000, runs: 40_000 });
  });

  test("each entity has its own pick within a group", async () => {
    const member = { scope: "zone", chance: 1, group: "g" };
    const { incidents } = await run(
      world({ ...ZONES, run: { max_ticks: 1 }, incidents: { a: member, b: member, none: { ...member, weight: 0 } } }),
    );
    expect([incidents.a.count + incidents.b.count, incidents.none.count]).toEqual([2000, 0]);
    expectCounts([incidents.a.runs, 1000 - incidents.a.runs], [0.75, 0.25]);
  });
});

test("a rare incident's look-ahead finds the same ticks as rolling every one, also when its chance changes", async () => {
  const body = (chance) => ({
    ...ZONES,
    params: { odds: 0.02 },
    rules: {
      tick: [
        "odds *= 9 for 20 if tick % 70 == 9",
        ...(chance === "odds" ? [] : ["incidents.i.chance *= 9 for 20 if tick % 70 == 9"]),
      ],
    },
    incidents: { i: { scope: "zone", chance, when: "tick > 30", cooldown: 4 } },
  });
  const everyTick = await timeline(3000, body("odds"));
  expect(everyTick.split("+").length).toBeGreaterThan(150);
  expect(await timeline(3000, body(0.02))).toBe(everyTick);
});

test("an error in a rare incident's when is met at once", async () => {
  const body = { vars: { n: 0 }, incidents: { i: { chance: 0.001, when: "10 / n > 1" } } };
  expect((await replay(world(body))).error).toMatchObject({ tick: 0, key: "incidents.i.when" });
});

describe("timing", () => {
  test("one started at t with duration d ticks at t + 1 to t + d, then resolves", async () => {
    const storm = { duration: 3, on_start: ["x = 100"], on_tick: ["x += 1"], on_resolve: ["x = -x - active(storm)"] };
    const body = { vars: { x: 0 }, rules: { tick: [at(1, "start storm")] }, incidents: { storm } };
    expect(await series("x", 6, body)).toEqual([0, 100, 101, 102, -103, -103]);
  });

  test.each([
    ["restarts on the tick that it resolves", { chance: 1, duration: 2 }, "+i@0 -i@2 +i@2 -i@4 +i@4"],
    ["counts its cooldown from its start", { chance: 1, cooldown: 4 }, "+i@0 -i@1 +i@4 -i@5"],
    ["happens once", { chance: 1, once: true }, "+i@0 -i@1"],
    ["is rolled only while eligible", { chance: 1, when: "tick == 3" }, "+i@3 -i@4"],
    ["has no duration if it has only an until", { chance: 1, once: true, until: "tick == 4" }, "+i@0 -i@4"],
    [
      "ends by its duration if that is first",
      { chance: 1, once: true, until: "tick == 4", duration: 1.5 },
      "+i@0 -i@2",
    ],
    ["with duration 0 resolves at once", { chance: 1, cooldown: 5, duration: 0 }, "+i@0 -i@0 +i@5 -i@5"],
  ])("an incident %s", async (_, i, expected) => expect(await timeline(6, { incidents: { i } })).toBe(expected));

  test.each([
    ["start in n waits for that tick", [at(1, "start i in 3")], "+i@4"],
    ["a start while active is dropped", [at(0, "start i"), at(1, "start i")], "+i@0 -i@3"],
    ["resolve ends it early", [at(0, "start i"), at(1, "resolve i"), at(2, "resolve i")], "+i@0 -i@1"],
    ["it starts only once a tick", [at(0, "start i"), at(0, "resolve i"), at(0, "start i")], "+i@0 -i@0"],
  ])("%s", async (_, tick, expected) => {
    expect(await timeline(5, { rules: { tick }, incidents: { i: { duration: 3 } } })).toBe(expected);
  });

  test("a start waits for the end of its list, and on_start runs however it was started", async () => {
    const body = {
      vars: { x: 0 },
      rules: { tick: ["start i", "x = 1 + active(i)"] },
      incidents: { i: { on_start: ["x *= 10"] } },
    };
    expect(await series("x", 1, body)).toEqual([10]);
  });

  test("all the rolls of a tick see the same state", async () => {
    const claim = { scope: "zone", chance: 1, when: "x == 0", on_start: ["x += 1"] };
    expect(
      await series("x", 2, { ...ZONES, vars: { x: 0 }, incidents: { a: { ...claim, scope: "world" }, b: claim } }),
    ).toEqual([3, 3]);
  });

  test("scopes go world, outer kinds, inner kinds, and entities in their order", async () => {
    const incidents = {
      a: { scope: "hut", chance: 1 },
      b: { scope: "zone", chance: 1 },
      c: { scope: "zone", chance: 1 },
      d: { chance: 1 },
    };
    expect(await timeline(1, { ...ZONES, incidents })).toBe("+d@0 +b:east@0 +c:east@0 +b:west@0 +c:west@0 +a:shed@0");
  });
});

describe("scope", () => {
  const fire = { scope: "zone", duration: 9 };

  test("start means the enclosing entity, or from outside every one", async () => {
    const spark = { scope: "hut", chance: 1, once: true, on_start: ["start fire"] };
    expect(await timeline(1, { ...ZONES, incidents: { fire, spark } })).toBe("+spark:shed@0 +fire:west@0");
    expect(await timeline(1, { ...ZONES, incidents: { fire }, rules: { tick: ["start fire"] } })).toBe(
      "+fire:east@0 +fire:west@0",
    );
  });

  test("active looks at the enclosing entity, and times at all", async () => {
    const metrics = {
      zones: "count(zone, active(fire))",
      huts: "count(hut, active(fire))",
      any: "active(fire)",
      all: "times(fire)",
    };
    const rules = { start: ["with zone[0]", "start fire", "end"] };
    const played = await replay(world({ ...ZONES, run: { max_ticks: 1 }, incidents: { fire }, rules, metrics }));
    expect(played.metrics).toMatchObject({ zones: 1, huts: 0, any: 1, all: 1 });
  });

  test("modifiers of several occurrences stack, and each goes with its own", async () => {
    const heat = { scope: "zone", chance: 1, once: true, duration: "1 + index", while_active: ["price *= 2"] };
    const body = {
      ...ZONES,
      params: { price: 0.1 },
      vars: { x: 0 },
      incidents: { heat },
      rules: { late: ["x = price"] },
    };
    expect(await series("x", 3, body)).toEqual([0.4, 0.2, 0.1]);
  });
});

test("incidents that start and resolve each other cannot hang a run", async () => {
  const ids = ["a", "b", "c", "d"];
  const commands = fc.array(
    fc.tuple(fc.constantFrom("start", "start", "resolve"), fc.constantFrom(...ids)).map((words) => words.join(" ")),
    { maxLength: 4 },
  );
  const incident = fc.record({
    scope: fc.constantFrom("world", "zone", "hut"),
    duration: fc.nat(2),
    on_start: commands,
    on_tick: commands,
    on_resolve: commands,
  });
  await fc.assert(
    fc.asyncProperty(fc.record(Object.fromEntries(ids.map((id) => [id, incident]))), async (incidents) => {
      const result = await run(world({ ...ZONES, run: { max_ticks: 10 }, rules: { tick: ["start a"] }, incidents }), {
        runs: 1,
      });
      expect(result.endings.timeout.count).toBe(1);
      for (const { count } of Object.values(result.incidents)) expect(count).toBeLessThanOrEqual(2 * 10);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("a chain of a thousand incidents runs within one tick, without recursion", async () => {
  const link = (index) => [`i${index}`, { on_start: ["x += 1", `start i${(index + 1) % 1000}`] }];
  const incidents = Object.fromEntries(Array.from({ length: 1000 }, (_, index) => link(index)));
  expect(await series("x", 1, { vars: { x: 0 }, rules: { tick: ["start i0"] }, incidents })).toEqual([1000]);
});

test("a dropped incident never happens, and what names it still runs", async () => {
  const body = world({
    vars: { x: 0 },
    rules: { tick: ["start i", "x += active(i) + times(i)"] },
    incidents: { i: { chance: 1 } },
    uncertain: { "incidents.i.chance": "uniform(0, 1)" },
  });
  const { metrics, incidents, inputs } = await run(body, { set: { "incidents.i.enabled": false }, runs: 1 });
  expect([metrics.x.max, incidents, inputs]).toEqual([0, {}, {}]);
});

test("keys that would do nothing are pointed out", async () => {
  const { warnings } = await lab.loadScenario(
    world({ incidents: { a: { when: "tick > 3" }, b: { chance: 0.1, weight: 2 } } }),
  );
  expect(warnings.map(({ key }) => key)).toEqual(["incidents.a.when", "incidents.b.weight"]);
  expect(await refusal(world({ vars: { x: 0 }, incidents: { a: { while_active: ["x += 1", "start a"] } } }))).toEqual([
    expect.stringContaining("only a parameter takes a modifier"),
    expect.stringContaining("holds only modifiers"),
  ]);
});
