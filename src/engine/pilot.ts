// A moment's play that shows what a run's searches cost, however long a whole run would take.
import { sumOf } from "../common/numbers.ts";
import { Effort, Player } from "../generated/layout.ts";
import { playChunk } from "./chunk.ts";
import type { Instance } from "./instance.ts";

export interface RunCost {
  rollouts: number;
  milliseconds: number;
}

const PILOT_MILLISECONDS = 300;
const MOST_RUNS = 32;
const GROWTH = 4;

/**
 * `records` are those of the searching players. Their rollouts start few and grow for as long as there is time, and
 * what is left of the way is extrapolated. The instance is of no further use.
 */
export function costOfRun(instance: Instance, records: readonly number[]): RunCost {
  const players = records.map((record) => ({
    record,
    rollouts: instance.field(Player, record, "rollouts"),
    tally: instance.field(Player, record, "tally") + Effort.Rollouts,
  }));
  const full = players.reduce((most, { rollouts }) => Math.max(most, rollouts), 1);
  const play = (run: number, share: number): RunCost => {
    for (const { record, rollouts } of players)
      instance.view.setInt32(record + Player.fields.rollouts.offset, Math.ceil(rollouts * share), true);
    const { tallies, milliseconds } = playChunk(instance, run, 1);
    return { rollouts: sumOf(players, ({ tally }) => tallies[2 * tally]) / share, milliseconds: milliseconds / share };
  };

  const end = performance.now() + PILOT_MILLISECONDS;
  let share = Math.min(1, 2 / full);
  const trials = [play(0, share)];
  while (share < 1 && performance.now() + 2 * GROWTH * share * trials[trials.length - 1].milliseconds < end) {
    share = Math.min(1, GROWTH * share);
    trials.push(play(0, share));
  }
  const largest = trials.slice(-1);
  while (largest.length < MOST_RUNS && performance.now() < end) largest.push(play(largest.length, share));

  const mean = (key: keyof RunCost): number => sumOf(largest, (cost) => cost[key]) / largest.length;
  const rollouts = mean("rollouts");
  // Code that is still being optimised runs several times slower, so the quickest trial sets the pace.
  const paces = [...trials, ...largest].map((trial) => (rollouts * trial.milliseconds) / trial.rollouts || Infinity);
  return { rollouts, milliseconds: Math.min(mean("milliseconds"), ...paces) };
}
