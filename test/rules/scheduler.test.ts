import { expect, test } from "vitest";
import { runBatch } from "../../src/batch/run.ts";
import { host, loaded, world } from "../support/lab.ts";

test.for([
  [999_999, undefined, 0],
  [1_000_000, undefined, 4],
  [1_000_000, 1, 0],
])("%d light runs with jobs %s take %d of four workers", async ([runs, jobs, expected]) => {
  const scenario = await loaded(world({ run: { max_ticks: 1 } }));
  const stop = new AbortController();
  let workers = 0;
  const executor = (job) => {
    workers++;
    return host.pool.executor(job);
  };
  const plan = { runs, jobs, seed: "1", signal: stop.signal };
  const batch = runBatch({ ...host, cores: 4, pool: { executor } }, scenario, plan, async () => stop.abort());
  await expect(batch).rejects.toHaveProperty("name", "AbortError");
  expect(workers).toBe(expected);
});
