// Plays a job's chunks in this thread: with its specialised build, if it has one, until that gives up.
import type { Specialised } from "../rules/specialised/index.ts";
import { type Chunk, playChunk } from "./chunk.ts";
import { Instance } from "./instance.ts";
import type { Job } from "./job.ts";

/** It can be posted to a worker. */
export interface SpecialisedModule extends Omit<Specialised, "formulas"> {
  formulas: WebAssembly.Module;
}

export function specialisedJob(job: Job, { formulas, formulaCount, segments, end }: SpecialisedModule): Job {
  const placement = { ...job.placement, segments: [...job.placement.segments, ...segments], end };
  return { ...job, formulas, formulaCount, placement };
}

/**
 * Whatever goes wrong is only a reason to give up: a value that is not wanted may trap, and a probe may give up while
 * its run is being abandoned. A real error then happens again in the general build.
 */
export function tryChunk(instance: Instance, firstRun: number, runs: number, lendsColumns = false): Chunk | undefined {
  try {
    const chunk = playChunk(instance, firstRun, runs, lendsColumns);
    return chunk.faults.length === 0 ? chunk : undefined;
  } catch {
    return undefined;
  }
}

export class Runner {
  readonly #job: Job;
  #general: Instance | undefined;
  #specialised: Instance | undefined;

  constructor(job: Job, general?: Instance) {
    this.#job = job;
    this.#general = general;
  }

  async specialise(module: SpecialisedModule): Promise<void> {
    this.#specialised = await Instance.create(specialisedJob(this.#job, module));
  }

  async play(firstRun: number, runs: number, lendsColumns = false): Promise<Chunk> {
    const tried = this.#specialised;
    const chunk = tried && tryChunk(tried, firstRun, runs, lendsColumns);
    if (chunk) return chunk;
    this.#specialised = undefined;
    this.#general ??= await Instance.create(this.#job);
    return { ...playChunk(this.#general, firstRun, runs, lendsColumns), isReplayed: tried !== undefined };
  }
}
