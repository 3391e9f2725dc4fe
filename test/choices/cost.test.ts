// What a searching batch costs: its estimate, its pieces, and searches done by another thread.
import { expect, test } from "vitest";
import { playBatch } from "../../src/engine/batch.ts";
import { playChunk } from "../../src/engine/chunk.ts";
import { Instance } from "../../src/engine/instance.ts";
import { createJob } from "../../src/engine/job.ts";
import { Joiner } from "../../src/engine/pieces.ts";
import { costOfRun } from "../../src/engine/pilot.ts";
import { traceRun } from "../../src/engine/replay.ts";
import { logSearches } from "../../src/engine/search-log.ts";
import { createLab } from "../../src/lab.ts";
import { cliJson } from "../support/cli.ts";
import { host, lab, loaded, run } from "../support/lab.ts";
import { pig, SEARCH, solo } from "./games.ts";

const set = { "players.first.policy": "search", "players.first.rollouts": 8 };
const DICE = { a: { effects: "gold += dice(1, 6)" }, b: { effects: "gold += dice(1, 6)" } };

/** Its workers' services run here. */
const withServices = {
  ...host,
  pool: {
    executor: (job) => ({
      ...host.pool.executor(job),
      async ask(request) {
        const instance = await Instance.create(job);
        return request({
          costOfRun: (records) => costOfRun(instance, records),
          logSearches: (index, ticks) => logSearches(instance, index, ticks),
        });
      },
    }),
  },
};

test("pieces join into the chunk that one play gives, with missing metrics and faults", async () => {
  const extra = {
    rules: { tick: "ask move\ngold = 1 / (gold - 3)" },
    metrics: { high: { value: "gold", when: "gold > 0" } },
  };
  const { compiled } = await loaded(solo(DICE, extra, { ...SEARCH, rollouts: 3 }));
  const instance = await Instance.create(await createJob(compiled, "1"));
  const joiner = new Joiner(compiled, 1000);
  const joined = [
    [64, 1],
    [65, 40],
    [105, 23],
  ].map(([first, runs]) => joiner.add(playChunk(instance, first, runs)));
  const whole = playChunk(instance, 64, 64);
  expect(whole.faults).toHaveLength(2);
  expect(joined).toEqual([undefined, undefined, { ...whole, milliseconds: expect.any(Number) }]);
});

test("a searching batch hands on whole leaves, and reports the runs between them", async () => {
  const { compiled } = await loaded(pig(20), { set });
  const [starts, pieces] = [[], []];
  const options = { runs: 150, onPiece: (runs) => pieces.push(runs) };
  for await (const chunk of playBatch(host, await createJob(compiled, "1"), compiled, options))
    starts.push(chunk.firstRun % 64);
  expect(new Set(starts)).toEqual(new Set([0]));
  expect(pieces[0]).toBe(1);
});

test("a search has one result for any number of workers", async () => {
  const flags = Object.entries({ ...set, "params.target": 30 }).flatMap(([path, value]) => [
    "--set",
    `${path}=${value}`,
  ]);
  const played = (jobs) => cliJson(["run", "world/pig", "--runs", "100", "--jobs", jobs, ...flags]);
  const here = await run("world/pig", { set: { ...set, "params.target": 30 }, runs: 100 });
  expect(await played("3")).toEqual(here);
  expect(await played("1")).toEqual(here);
});

test("the estimate comes before any run, and whoever hears it can cancel", async () => {
  const scenario = await lab.loadScenario(solo(DICE, { run: { max_ticks: 5 } }, { ...SEARCH, rollouts: 8 }));
  for (const [command, options, batches] of [
    ["run", {}, 1],
    ["check", {}, 1],
    ["compare", { change: ["vars.gold=1"] }, 2],
  ]) {
    const [heard, stopper] = [[], new AbortController()];
    const onProgress = (progress) => heard.push(progress) && stopper.abort();
    const work = createLab(withServices, {})[command](scenario, {
      ...options,
      runs: 50,
      onProgress,
      signal: stopper.signal,
    });
    await expect(work).rejects.toThrow(/abort/);
    // Five searches of two options, and too few rollouts to stop early.
    const estimate = { rollouts: batches * 50 * 5 * 2 * 8, seconds: expect.any(Number) };
    expect(heard).toEqual([{ done: 0, runs: batches * 50, estimate }]);
  }
});

test("a replay whose searches a worker has done is the same replay", async () => {
  const scenario = await loaded("world/duel-deck", {
    set: { "players.captain.policy": "search", "players.captain.rollouts": 5 },
  });
  const aside = await traceRun(scenario, { run: 2, seed: "1", host: { ...withServices, mayUseThisThread: false } });
  expect(aside.events.some(({ options }) => options?.[0].rollouts)).toBe(true);
  expect(aside).toEqual(await traceRun(scenario, { run: 2, seed: "1" }));
});
