import type { Result } from "../src/batch/result.ts";
import { runBatch } from "../src/batch/run.ts";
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

const herd = (cows: number, runs: number): Case => ({
  name: `world, ${cows} sickly entities`,
  source: "bench/scenarios/herd.toml",
  runs,
  set: { "entities.cow.count": cows },
});

const grid = (size: number, runs: number): Case => ({
  name: `conflict, ${size} regions and forces`,
  source: gridWar(size),
  runs,
});

/** Pairs of cases, the second ten times the size of the first. */
export const SCALES: Record<string, [Case, Case]> = {
  // Long enough that setting a batch up, which is no part of a tick, counts for little.
  entities: [crowd(1000, 500), crowd(10_000, 50)],
  "sickly entities": [herd(1000, 300), herd(10_000, 30)],
  "regions and forces": [grid(16, 600), grid(160, 60)],
};

export const CASES: Case[] = [
  { name: "journey/classic-balanced", source: "journey/classic-balanced", runs: 20_000, target: 0.33 },
  { name: "world, five stocks", source: "bench/scenarios/five-stocks.toml", runs: 30_000, target: 1.7 },
  { name: "world/resort", source: "world/resort", runs: 3000 },
  ...SCALES.entities,
  ...SCALES["sickly entities"],
  { name: "conflict, symmetric", source: "bench/scenarios/symmetric.toml", runs: 30_000, target: 0.16 },
  { name: "conflict, asymmetric", source: "bench/scenarios/asymmetric.toml", runs: 10_000, target: 0.045 },
  { name: "conflict/frontier", source: "conflict/frontier", runs: 300, target: 0.009 },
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

export interface Batch {
  /** On one thread: seeding, simulation, digest, statistics and gates. */
  play(): Promise<Result>;
  /** What it gives every time. */
  result: Result;
}

export async function prepare({ source, runs, set = {} }: Omit<Case, "name">): Promise<Batch> {
  const settings = Object.entries(set).map(([path, value]) => settingLayer(path, value, path));
  const loaded = await load(source, sources, { settings });
  const play = (): Promise<Result> => runBatch(host, loaded, { runs, seed: "1", jobs: 1 });
  return { play, result: await play() };
}
