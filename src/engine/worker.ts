// The one worker module, for browsers and for Node's threads.
import { type Endpoint, expose, transfer } from "comlink";
import { type InputError, problemsOf } from "../scenario/problem.ts";
import type { Chunk } from "./chunk.ts";
import { Instance } from "./instance.ts";
import type { Job } from "./job.ts";
import { costOfRun } from "./pilot.ts";
import { findTallyHits, type GaugeQuery, spreadOfGauges, type TallyQuery } from "./retrace.ts";
import { Runner, type SpecialisedModule } from "./runner.ts";
import { logSearches } from "./search-log.ts";
import type { ChoiceRows } from "./solver/choice-rows.ts";
import type { SolverProgress } from "./solver/solver.ts";
import type { Solved, SolveQuery } from "./solving.ts";
import { type TrialQuery, tryAnswers } from "./trials.ts";

let instance: Instance | undefined;
/** Chunks are asked for without waiting for it. */
let runner: Promise<Runner> | undefined;
let solving: { stop: AbortController; progress?: SolverProgress } | undefined;

function buffersOf({ strategy, rows: { fields = [], ...columns } = {} as ChoiceRows }: Solved): ArrayBuffer[] {
  const arrays = [strategy?.slots, strategy?.goals, ...fields, ...Object.values(columns)];
  return arrays.map((array) => array?.buffer).filter((buffer) => buffer instanceof ArrayBuffer);
}

const service = {
  /** Without a job, it lets go of the last one's memory. */
  async load(job?: Job): Promise<void> {
    const earlier = runner;
    instance = undefined;
    solving?.stop.abort();
    solving = undefined;
    const own: typeof runner =
      job &&
      Instance.create(job).then((created) => {
        if (own === runner) instance = created;
        return new Runner(job, created);
      });
    runner = own;
    // It answers only after the chunks that were asked for before it.
    await Promise.all([earlier?.catch(() => {}), own]);
  },

  specialise: async (module: SpecialisedModule): Promise<void> => ((await runner) as Runner).specialise(module),

  async play(firstRun: number, runs: number): Promise<Chunk> {
    const chunk = await ((await runner) as Runner).play(firstRun, runs);
    return transfer(chunk, [chunk.columns.buffer, chunk.leaves.buffer, chunk.tallies.buffer]);
  },

  /** A refusal is an answer, since an error would lose its class on the way. */
  async solve(query: SolveQuery): Promise<Solved | Pick<InputError, "problems">> {
    const { job } = instance as Instance;
    const own: typeof solving = { stop: new AbortController() };
    solving = own;
    const { solveJob } = await import("./solving.ts");
    return solveJob(job, query, own.stop.signal, (progress) => {
      own.progress = progress;
    }).then(
      (solved) => transfer(solved, buffersOf(solved)),
      (error) => ({ problems: problemsOf(error) }),
    );
  },

  solverProgress: () => solving?.progress,
  spreadOfGauges: (query: GaugeQuery) => spreadOfGauges(instance as Instance, query),
  costOfRun: (records: readonly number[]) => costOfRun(instance as Instance, records),
  logSearches: (run: number, ticks: number) => logSearches(instance as Instance, run, ticks),
  tryAnswers: (query: TrialQuery) => tryAnswers(instance as Instance, query),
  findTallyHits: (query: TallyQuery) => findTallyHits(instance as Instance, query),
};

export type WorkerService = typeof service;

const parentPort = globalThis.process?.getBuiltinModule?.("node:worker_threads")?.parentPort;
expose(service, (parentPort ?? globalThis) as Endpoint);

// Held for life, so that a page can tell when this worker has gone. Plain http has no locks.
if (!parentPort && navigator.locks) {
  const lock = crypto.randomUUID();
  navigator.locks.request(lock, () => new Promise(() => postMessage({ lock }))).catch(() => {});
}
