// npm run bench -- workers: whole commands, from start to exit, on one thread and on two workers.
import { execFileSync } from "node:child_process";
import { availableParallelism } from "node:os";
import { table } from "../src/report/layout.ts";
import { grouped } from "../src/scenario/limits.ts";

const TRIALS = 3;
const MIN_GAIN = 1.8;
/** About twenty seconds of one core each. Two workers share none of a command's start, so short batches gain less. */
const RUNS = { "journey/classic-balanced": 1_000_000, "bench/scenarios/five-stocks.toml": 2_500_000 };

function secondsOf(scenario: string, runs: number, jobs: number): number {
  const started = performance.now();
  const command = ["dist/node/cli.js", "run", scenario, "--runs", `${runs}`, "--jobs", `${jobs}`, "--json"];
  execFileSync(process.execPath, command, { stdio: "pipe" });
  return (performance.now() - started) / 1000;
}

const rows = Object.entries(RUNS).map(([scenario, runs]) => {
  let [start, one, two] = [Infinity, Infinity, Infinity];
  for (let trial = 0; trial < TRIALS; trial++) {
    start = Math.min(start, secondsOf(scenario, 1, 1));
    one = Math.min(one, secondsOf(scenario, runs, 1));
    two = Math.min(two, secondsOf(scenario, runs, 2));
  }
  const figures = [start, one, two, one / two].map((figure) => figure.toFixed(2));
  return [scenario, grouped(runs), ...figures, `${MIN_GAIN} ${one / two >= MIN_GAIN ? "met" : "MISSED"}`];
});
console.log(`Node ${process.version} on ${availableParallelism()} cores, best of ${TRIALS} trials\n`);
console.log(table([["", "Runs", "One run, s", "--jobs 1, s", "--jobs 2, s", "Gain", "Target"], ...rows], "lrrrrrl"));
