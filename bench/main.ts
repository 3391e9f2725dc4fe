// npm run bench [-- FILTER]: speeds on one core, beside hand-written JavaScript.
import { execFileSync } from "node:child_process";
import { cpus } from "node:os";
import { sumOf } from "../src/common/numbers.ts";
import { table } from "../src/report/layout.ts";
import { grouped } from "../src/scenario/limits.ts";
import { CASES, prepare, SCALES } from "./cases.ts";
import { GAMES } from "./games.ts";
import { secondsFor } from "./timing.ts";

const TRIALS = 7;
const DECK_MILLISECONDS = 300;
const PROJECTION_MILLISECONDS = 0.5;

function inNewProcess<T = number>(...measure: string[]): T {
  return JSON.parse(execFileSync(process.execPath, ["build/bench/fresh.js", ...measure], { encoding: "utf8" }));
}

const filter = process.argv[2] ?? "";
const games = [];
for (const game of GAMES.filter(({ source }) => filter === "games" || source.includes(filter)))
  games.push({ ...game, ...(await prepare(game)), speed: 0, hand: { speed: 0, rate: 0 } });
const cases = CASES.filter(({ name }) => name.includes(filter));
const measured = [];
for (const one of cases) measured.push({ ...one, ...(await prepare(one)), speed: 0 });

// Trials take turns and the best of each counts, so a machine that drifts moves no ratio.
let yardstick = 0;
for (let trial = 0; trial < TRIALS; trial++) {
  for (const game of games) {
    const hand = inNewProcess<typeof game.hand>("game", game.source);
    if (hand.speed > game.hand.speed) game.hand = hand;
    game.speed = Math.max(game.speed, game.runs / (await secondsFor(game.play)));
  }
  if (measured.length > 0) yardstick = Math.max(yardstick, inNewProcess("yardstick"));
  for (const one of measured) {
    const rollouts = sumOf(Object.values(one.result.players), (player) => player.rollouts);
    const ticks = rollouts || one.runs * (one.result.metrics.ticks?.mean ?? 0);
    one.speed = Math.max(one.speed, ticks / (await secondsFor(one.play)));
  }
}

const whole = (speed: number): string => grouped(Math.round(speed));
const nanoseconds = (speed: number): string => (1e9 / speed).toFixed(1);
const percent = (share: number): string => `${(100 * share).toFixed(1)}%`;
const verdictOn = (ratio: number, target?: number): string =>
  target === undefined ? "" : `${target} ${ratio >= target ? "met" : "MISSED"}`;
console.log(`Node ${process.version} on ${cpus()[0]?.model.trim()}, one core, best of ${TRIALS} trials`);

if (games.length > 0) {
  const rows = games.map(({ source, speed, hand, result, win, target }) => [
    source,
    whole(speed),
    whole(hand.speed),
    percent(result.endings[win].rate),
    percent(hand.rate),
    (speed / hand.speed).toFixed(2),
    verdictOn(speed / hand.speed, target),
  ]);
  console.log(`\n${table([["", "Runs/s", "By hand", "Wins", "By hand", "Ratio", "Target"], ...rows], "lrrrrrl")}`);
}

if (measured.length > 0) {
  const rows = measured.map(({ name, speed, target, result: { metrics } }) => [
    name,
    whole(speed),
    nanoseconds(speed),
    (speed / yardstick).toPrecision(3),
    metrics.combat_ticks && metrics.ticks ? percent(metrics.combat_ticks.mean / metrics.ticks.mean) : "",
    verdictOn(speed / yardstick, target),
  ]);
  const head = [
    ["", "Ticks/s", "ns/tick", "Yardsticks", "Combat", "Target"],
    ["JavaScript baseline", whole(yardstick), nanoseconds(yardstick), "1.00"],
  ];
  console.log(`\n${table([...head, ...rows], "lrrrrl")}`);
}

if (cases.some(({ name }) => name.endsWith("rollouts"))) console.log("\nA case of rollouts counts those, not ticks.");

for (const [noun, pair] of Object.entries(SCALES)) {
  const [small, large] = measured.filter(({ name }) => pair.some((one) => one.name === name));
  if (large)
    console.log(`\nTen times the ${noun} take ${(small.speed / large.speed).toFixed(1)} times as long a tick.`);
}

if (cases.some(({ source }) => source === "nation/republic")) {
  const least = Math.min(...Array.from({ length: TRIALS }, () => inNewProcess("deck")));
  const verdict = least < DECK_MILLISECONDS ? "met" : "MISSED";
  console.log(`\nThe republic and its deck load in ${least.toFixed(0)} ms. Target: ${DECK_MILLISECONDS} ${verdict}`);
  const projection = inNewProcess("projection");
  const outcome = `${PROJECTION_MILLISECONDS} ${projection < PROJECTION_MILLISECONDS ? "met" : "MISSED"}`;
  console.log(`Its four-quarter projection takes ${projection.toFixed(3)} ms. Target: ${outcome}`);
}
