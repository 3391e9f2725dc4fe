// Where a scenario's own rules meet the model.
import { expect, test } from "vitest";
import { journey, lab, replay, run } from "../support/lab.ts";

test("lowering a maximum empties the excess before the day is planned", async () => {
  const tick = ["party.max_supplies = 10 if tick == 0", "party.max_health *= 0.5 for 1 if tick == 1"];
  const { frames } = await replay(
    journey({ travel: { mpd_base: 10, cargo_drag: 0.2, health_drag: 0.5 }, rules: { tick } }),
  );
  // A full load throughout; full health until the maximum returns and leaves it at half.
  expect(frames.slice(0, 4).map((frame) => frame.day_miles)).toEqual([8, 8, 8, 6]);
});

test("a write or a modifier reaches the next day's travel, and its expiry the day after it ends", async () => {
  const tick = ["travel.mpd_base = 20 if tick == 0", "orders.speed *= 0.5 for 2 if tick == 1"];
  const { frames } = await replay(journey({ travel: { mpd_base: 10 }, rules: { tick } }));
  expect(frames.slice(0, 5).map((frame) => frame.day_miles)).toEqual([10, 20, 10, 10, 20]);
});

test("an ending of the scenario's own is not survival", async () => {
  const { metrics } = await run(journey({ endings: { lost: { when: "tick == 5" } } }), { runs: 1 });
  expect(metrics.survived.mean).toBe(0);
});

test.each([
  [{ weather: { strom: { speed: 0.1 } } }, ['no weather turns into this one; did you mean "storm"?']],
  [{ endgame: { shave: 0.1 } }, ['this counts only with wear_mode = "shave"']],
  [{ route: { miles: 2000 } }, [expect.stringContaining("beyond the end of the route")]],
  [{ endgame: { wear_mode: "reset" } }, []],
])("%j warns of whatever can have no effect", async (data, messages) => {
  const overlay = { name: "overlay.json", text: JSON.stringify(data) };
  const { warnings } = await lab.loadScenario("journey/classic-balanced", { with: [overlay] });
  expect(warnings.map(({ message }) => message)).toEqual(messages);
});

test.each([
  ["one of its own", { homesick: { when: "tick == 3" } }, "homesick"],
  ["a model's ending with another condition", { sanity: { when: "tick == 3" } }, "sanity"],
])("a scenario may end a sound journey by %s", async (_, endings, expected) => {
  const { ending, metrics } = await replay(journey({ endings }));
  expect([ending, metrics.days_survived]).toEqual([expected, 4]);
});
