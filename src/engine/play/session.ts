import { FIRST_FORESIGHT } from "../../generated/layout.ts";
import { type Compiled, compile } from "../../rules/compile.ts";
import { Narration } from "../events.ts";
import { Instance } from "../instance.ts";
import { createJob } from "../job.ts";
import type { Loaded } from "../load.ts";
import { Recorder } from "../recorder.ts";
import { type Block, copyBlock, loadBlock } from "./block.ts";
import { Values } from "./values.ts";

/** Where a game's state is kept while another game has the instance. */
export interface Seat {
  block?: Block;
}

const tracedBuilds = new WeakMap<Compiled, Compiled>();

function tracedBuild({ document, model, compiled }: Loaded): Compiled {
  const traced = tracedBuilds.get(compiled) ?? (compile(document, model, { traced: true }).compiled as Compiled);
  tracedBuilds.set(compiled, traced);
  return traced;
}

/** What a game shares with its forks. They take turns in one instance, so a fork costs only a copy of the state. */
export class Session {
  readonly loaded: Loaded;
  readonly seed: string;
  readonly narration: Narration;
  readonly values: Values;
  /** The untraced build, for looking ahead. Whoever uses it loads a block first. */
  readonly silent: Instance;
  /** Takes the notes of the traced build. */
  recorder: Recorder;
  readonly #traced: Instance;
  #seated: Seat | undefined;
  #lastBranch = 0;

  static async open(loaded: Loaded, seed: string): Promise<Session> {
    const [job, tracedJob] = await Promise.all(
      [loaded.compiled, tracedBuild(loaded)].map((one) => createJob(one, seed)),
    );
    const traced: Instance = await Instance.create(tracedJob, (...note) => session.recorder.take(traced, ...note));
    const session: Session = new Session(loaded, seed, traced, await Instance.create(job));
    return session;
  }

  private constructor(loaded: Loaded, seed: string, traced: Instance, silent: Instance) {
    this.loaded = loaded;
    this.seed = seed;
    this.narration = new Narration(loaded, tracedBuild(loaded));
    this.values = new Values(loaded.compiled);
    this.silent = silent;
    this.recorder = new Recorder(this.narration);
    this.#traced = traced;
  }

  /** The traced instance, holding this seat's state. */
  enter(seat: Seat): Instance {
    if (this.#seated !== seat) {
      if (this.#seated) this.#seated.block = copyBlock(this.#traced);
      if (seat.block) loadBlock(this.#traced, seat.block);
      seat.block = undefined;
      this.#seated = seat;
    }
    return this.#traced;
  }

  /** Never the real run's, nor the parent's, nor one that an earlier fork was given. */
  freshBranch(parent: number): number {
    this.#lastBranch = (Math.max(this.#lastBranch, parent) % (FIRST_FORESIGHT - 1)) + 1;
    return this.#lastBranch;
  }
}
