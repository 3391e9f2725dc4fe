import { once } from "node:events";
import { expect, onTestFinished, test, vi } from "vitest";
import { run, world } from "../support/lab.ts";
import { survey, workerHost } from "./support.ts";

const WALK = world(`run.max_ticks = 20\nvars.x = 0\nrules.tick = ["x += normal(0, 1)"]`);
const ENDLESS = world(`run.max_ticks = 10_000_000\nvars.x = 0\nrules.tick = ["repeat 1000", "x += sin(x)", "end"]`);

/** A cancelled worker's time of grace then passes only when the test says so. */
function holdTimers() {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
}

test("a cancelled batch leaves its worker warm for the next", async () => {
  holdTimers();
  const on = workerHost();
  const controller = new AbortController();
  const cancelled = survey(WALK, { on, runs: 1e9, signal: controller.signal, onProgress: () => controller.abort() });
  await expect(cancelled).rejects.toThrow(/abort/);

  expect((await survey(WALK, { on })).result).toEqual(await run(WALK));
  expect(on.threads.length).toBe(1);
});

test("a worker that cannot finish its chunk is ended, and the next batch gets another", async () => {
  const on = workerHost();
  await survey(WALK, { on });
  const exited = once(on.threads[0], "exit");
  const controller = new AbortController();
  on.threads[0].on("posted", ({ path }) => path?.[0] === "play" && controller.abort());
  await expect(survey(ENDLESS, { on, signal: controller.signal })).rejects.toThrow(/abort/);

  expect((await survey(WALK, { on })).result.runs).toBe(1000);
  await exited;
  expect(on.threads.length).toBe(2);
});

test("a worker that dies fails its batch and no other", async () => {
  const on = workerHost();
  await expect(survey(WALK, { on, runs: 1e9, onProgress: () => on.threads[0].terminate() })).rejects.toThrow(
    "it exited",
  );
  await survey(WALK, { on });
  // This one dies while idle.
  await on.threads[1].terminate();
  expect((await survey(WALK, { on })).result.runs).toBe(1000);
});

test("an early result is exactly that of a batch of so many runs", async () => {
  const source = world(`run.max_ticks = 400\nvars.x = 0\nrules.tick = ["x += normal(0, 1)"]
    endings.far.when = "abs(x) > 15"\ngates.g = { value = "median(x) - mean(x)", max = 1 }`);
  const [controller, early] = [new AbortController(), []];
  const onPartial = ({ result }) => early.push(result) === 2 && controller.abort();
  await expect(survey(source, { runs: 1e9, signal: controller.signal, onPartial })).rejects.toThrow(/abort/);

  expect(early[1].runs).toBeGreaterThan(early[0].runs);
  expect(early[1]).toEqual((await survey(source, { runs: early[1].runs })).result);
});

test("workers that were started early play the next batch", async () => {
  const on = workerHost();
  on.pool.warm(1);
  on.pool.warm(1);
  expect(on.threads.length).toBe(1);

  expect((await survey(WALK, { on })).result).toEqual(await run(WALK));
  expect(on.threads.length).toBe(1);
});
