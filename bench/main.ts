// npm run bench [-- FILTER]: ticks a second on one core, beside the baseline and the random words alone.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { table } from "../src/report/layout.ts";
import { grouped } from "../src/scenario/limits.ts";
import { CASES, prepare, SCALES } from "./cases.ts";

const TRIALS = 7;
const DECK_MILLISECONDS = 300;
const PROJECTION_MILLISECONDS = 0.5;

function inNewProcess(measure: string): number {
  return Number(execFileSync(process.execPath, ["build/bench/fresh.js", measure], { encoding: "utf8" }));
}

async function speedOf(work: () => number | Promise<number>): Promise<number> {
  const started = performance.now();
  const ticks = await work();
  return (1000 * ticks) / (performance.now() - started);
}

const cases = CASES.filter(({ name }) => name.includes(process.argv[2] ?? ""));
const measured = [];
for (const one of cases) measured.push({ ...one, workloads: await prepare(one), batch: 0, words: 0 });

// Trials take turns and the best of each counts, so a machine that drifts moves no ratio.
let yardstick = 0;
for (let trial = 0; trial < TRIALS; trial++) {
  yardstick = Math.max(yardstick, inNewProcess("yardstick"));
  for (const one of measured) {
    one.batch = Math.max(one.batch, await speedOf(one.workloads.batch));
    one.words = Math.max(one.words, await speedOf(one.workloads.words));
  }
}

const nanoseconds = (speed: number): string => (1e9 / speed).toFixed(1);
const rows = measured.map(({ name, batch, words, target, workloads: { combatShare } }) => [
  name,
  grouped(Math.round(batch)),
  nanoseconds(batch),
  nanoseconds(words),
  (words / batch).toFixed(1),
  (batch / yardstick).toPrecision(3),
  combatShare === undefined ? "" : `${Math.round(100 * combatShare)}%`,
  target === undefined ? "" : `${target} ${batch / yardstick >= target ? "met" : "MISSED"}`,
]);
console.log(`Node ${process.version} on ${cpus()[0]?.model.trim()}, one core, best of ${TRIALS} trials\n`);
console.log(
  table(
    [
      ["", "Ticks/s", "ns/tick", "Words alone, ns/tick", "Times words", "Yardsticks", "Combat", "Target"],
      ["JavaScript baseline", grouped(Math.round(yardstick)), nanoseconds(yardstick), "", "", "1.00"],
      ...rows,
    ],
    "lrrrrrrl",
  ),
);

if (cases.some(({ name }) => name.endsWith("rollouts"))) console.log("\nA case of rollouts counts those, not ticks.");

for (const [noun, pair] of Object.entries(SCALES)) {
  const [small, large] = measured.filter(({ name }) => pair.some((one) => one.name === name));
  if (large)
    console.log(`\nTen times the ${noun} take ${(small.batch / large.batch).toFixed(1)} times as long a tick.`);
}

if (cases.some(({ source }) => source === "nation/republic")) {
  const least = Math.min(...Array.from({ length: TRIALS }, () => inNewProcess("deck")));
  const verdict = least < DECK_MILLISECONDS ? "met" : "MISSED";
  console.log(`\nThe republic and its deck load in ${least.toFixed(0)} ms. Target: ${DECK_MILLISECONDS} ${verdict}`);
  const projection = inNewProcess("projection");
  const outcome = `${PROJECTION_MILLISECONDS} ${projection < PROJECTION_MILLISECONDS ? "met" : "MISSED"}`;
  console.log(`Its four-quarter projection takes ${projection.toFixed(3)} ms. Target: ${outcome}`);
}
