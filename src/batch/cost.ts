// What a batch with searching players will cost, said before it starts.
import { askWorker, type Host } from "../engine/batch.ts";
import type { Job } from "../engine/job.ts";
import { searches } from "../engine/pieces.ts";
import type { Compiled } from "../rules/compile.ts";
import type { Cost, Plan } from "./run.ts";

export async function costOf(host: Host, job: Job, compiled: Compiled, plan: Plan, runs: number): Promise<Cost> {
  const records = compiled.players.filter(({ policy }) => policy === "search").map(({ record }) => record.value);
  const one = await askWorker(host, job, (service) => service.costOfRun(records), plan.signal);
  const threads = Math.max(1, Math.min(plan.jobs ?? Infinity, host.cores, plan.runs));
  return { rollouts: Math.round(runs * one.rollouts), seconds: (runs * one.milliseconds) / 1000 / threads };
}

/** For `runs` runs like this job's. Whoever hears it can still cancel. */
export async function announceCost(host: Host, job: Job, compiled: Compiled, plan: Plan, runs: number): Promise<void> {
  if (plan.onProgress && searches(compiled))
    plan.onProgress({ done: 0, runs, estimate: await costOf(host, job, compiled, plan, runs) });
}
