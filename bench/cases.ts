import { runBatch } from "../src/analysis/run.ts";
import { playChunk } from "../src/engine/chunk.ts";
import { Instance } from "../src/engine/instance.ts";
import { createJob } from "../src/engine/job.ts";
import { load } from "../src/engine/load.ts";
import { sources } from "../src/node/files.ts";
import { host } from "../src/node/threads.ts";
import { settingLayer } from "../src/scenario/layer.ts";

export interface Case {
  name: string;
  source: string;
  runs: number;
  set?: Record<string, number>;
  /** The least speed that is acceptable, in yardsticks. */
  target?: number;
}

const crowd = (shops: number, runs: number): Case => ({
  name: `world, ${shops} entities`,
  source: "bench/scenarios/crowd.toml",
  runs,
  set: { "entities.shop.count": shops / 10 },
});

export const CROWDS = [crowd(1000, 200), crowd(10_000, 20)];

export const CASES: Case[] = [
  { name: "journey/classic-balanced", source: "journey/classic-balanced", runs: 20_000, target: 0.22 },
  { name: "world, five stocks", source: "bench/scenarios/five-stocks.toml", runs: 30_000, target: 1 },
  { name: "world/resort", source: "world/resort", runs: 3000 },
  ...CROWDS,
];

/** Each function does its work once and returns the ticks that it stands for. */
export interface Workloads {
  /** A whole batch on one thread: seeding, simulation, digest, statistics and gates. */
  batch(): Promise<number>;
  /** Only the random words that the batch generates. */
  words(): number;
}

export async function prepare({ source, runs, set = {} }: Case): Promise<Workloads> {
  const settings = Object.entries(set).map(([path, value]) => settingLayer(path, value, path));
  const loaded = await load(source, sources, { settings });
  const batch = async (): Promise<number> => {
    const { metrics } = await runBatch(host, loaded, { runs, seed: "1", jobs: 1 });
    return runs * (metrics.ticks?.mean ?? 0);
  };
  const ticks = await batch();

  const instance = await Instance.create(await createJob(loaded.compiled, "1"));
  playChunk(instance, 0, runs);
  const { refill, windowsGenerated } = instance.core;
  const windows = windowsGenerated();
  const stream = loaded.compiled.placement.streams;
  const words = (): number => {
    for (let window = 0; window < windows; window++) refill(stream, 0n);
    return ticks;
  };
  return { batch, words };
}
