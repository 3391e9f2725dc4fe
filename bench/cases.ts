import type { Result } from "../src/batch/result.ts";
import { runBatch } from "../src/batch/run.ts";
import { sumOf } from "../src/common/numbers.ts";
import { playChunk } from "../src/engine/chunk.ts";
import { Instance } from "../src/engine/instance.ts";
import { createJob } from "../src/engine/job.ts";
import { load } from "../src/engine/load.ts";
import { sources } from "../src/node/files.ts";
import { host } from "../src/node/threads.ts";
import type { ScenarioSource } from "../src/scenario/extends.ts";
import { settingLayer } from "../src/scenario/layer.ts";
import { gridWar } from "./grid.ts";

export interface Case {
  name: string;
  source: ScenarioSource;
  runs: number;
  set?: Record<string, number | string>;
  /** The least speed that is acceptable, in yardsticks. */
  target?: number;
}

const crowd = (shops: number, runs: number): Case => ({
  name: `world, ${shops} entities`,
  source: "bench/scenarios/crowd.toml",
  runs,
  set: { "entities.shop.count": shops / 10 },
});

const grid = (size: number, runs: number): Case => ({
  name: `conflict, ${size} regions and forces`,
  source: gridWar(size),
  runs,
});

/** Pairs of cases, the second ten times the size of the first. */
export const SCALES: Record<string, [Case, Case]> = {
  entities: [crowd(1000, 200), crowd(10_000, 20)],
  "regions and forces": [grid(16, 600), grid(160, 60)],
};

export const CASES: Case[] = [
  { name: "journey/classic-balanced", source: "journey/classic-balanced", runs: 20_000, target: 0.33 },
  { name: "world, five stocks", source: "bench/scenarios/five-stocks.toml", runs: 30_000, target: 1.5 },
  { name: "world/resort", source: "world/resort", runs: 3000 },
  ...SCALES.entities,
  { name: "conflict, symmetric", source: "bench/scenarios/symmetric.toml", runs: 30_000, target: 0.18 },
  { name: "conflict, asymmetric", source: "bench/scenarios/asymmetric.toml", runs: 10_000, target: 0.07 },
  { name: "conflict/frontier", source: "conflict/frontier", runs: 300 },
  ...SCALES["regions and forces"],
  { name: "nation/republic", source: "nation/republic", runs: 600, target: 0.06 },
  {
    name: "world/pig, random rollouts",
    source: "world/pig",
    runs: 10,
    set: { "players.first.policy": "search", "players.first.playout": "random", "players.first.rollouts": 100 },
    target: 0.01,
  },
];

/** Each function does its work once and returns the ticks that it stands for or, if a player searches, the rollouts. */
export interface Workloads {
  /** A whole batch on one thread: seeding, simulation, digest, statistics and gates. */
  batch(): Promise<number>;
  /** Only the random words that the batch generates. */
  words(): number;
  /** The share of ticks that had combat, where the model counts them. */
  combatShare?: number;
}

export async function prepare({ source, runs, set = {} }: Case): Promise<Workloads> {
  const settings = Object.entries(set).map(([path, value]) => settingLayer(path, value, path));
  const loaded = await load(source, sources, { settings });
  const play = (): Promise<Result> => runBatch(host, loaded, { runs, seed: "1", jobs: 1 });
  const { metrics, players } = await play();
  const rollouts = sumOf(Object.values(players), (player) => player.rollouts);
  const ticks = rollouts || runs * (metrics.ticks?.mean ?? 0);
  const batch = (): Promise<number> => play().then(() => ticks);
  const combatShare = metrics.combat_ticks ? (runs * metrics.combat_ticks.mean) / ticks : undefined;

  const instance = await Instance.create(await createJob(loaded.compiled, "1"));
  playChunk(instance, 0, runs);
  const { refill, windowsGenerated } = instance.core;
  const windows = windowsGenerated();
  const stream = loaded.compiled.placement.streams;
  const words = (): number => {
    for (let window = 0; window < windows; window++) refill(stream, 0n);
    return ticks;
  };
  return { batch, words, combatShare };
}
