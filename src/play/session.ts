import type { Site } from "../compiler/ir/symbols.ts";
import type { Host } from "../engine/batch.ts";
import { type Block, copyBlock, loadBlock } from "../engine/block.ts";
import { Narration } from "../engine/events.ts";
import { Instance } from "../engine/instance.ts";
import { createJob } from "../engine/job.ts";
import type { Loaded } from "../engine/load.ts";
import { Recorder } from "../engine/recorder.ts";
import { withAllWeighed, withStrategies } from "../engine/strategies.ts";
import { FIRST_LOOKAHEAD_BRANCH, PROGRAM_ADDRESS, Program } from "../generated/layout.ts";
import { type Compiled, compile } from "../rules/compile.ts";
import { checkHumans, type Humans, seatHumans } from "./choice.ts";
import { Values } from "./values.ts";

/** Holds a game's state while another game uses the instance. */
export interface StateHolder {
  block?: Block;
}

interface RunId {
  seed: string;
  run: number;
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
  readonly runId: RunId;
  readonly humans: Humans;
  readonly narration: Narration;
  readonly values: Values;
  /** The untraced build, for looking ahead. Whoever uses it loads a block first. */
  readonly silent: Instance;
  /** Takes the notes of the traced build. */
  recorder: Recorder;
  readonly #traced: Instance;
  #active: StateHolder | undefined;
  #fresh: Block | undefined;
  #lastBranch = 0;

  /** `sites` are statements beyond the scenario's own that effects may name as their cause. */
  static async open(
    scenario: Loaded,
    seed: string,
    run: number,
    humans: Humans,
    host?: Host,
    sites: readonly Site[] = [],
  ): Promise<Session> {
    const [compiled, traced] = [scenario.compiled, tracedBuild(scenario)].map((build) => ({
      ...build,
      sites: build.sites.concat(sites),
    }));
    checkHumans(traced, humans);
    // A person in a scripted player's seat may go where the script never would.
    const isSteered = traced.players.some(({ id, policy }) => policy === "best" && (humans?.includes(id) ?? true));
    const [job, tracedJob] = await Promise.all([
      createJob(compiled, seed).then((plain) => (isSteered ? withAllWeighed : withStrategies)(plain, { host })),
      createJob(traced, seed),
    ]);
    tracedJob.strategies = job.strategies;
    const instance: Instance = await Instance.create(tracedJob, (...note) => session.recorder.take(instance, ...note));
    seatHumans(instance, traced, humans);
    const silent = await Instance.create(job);
    const session: Session = new Session({ ...scenario, compiled }, traced, { seed, run }, humans, instance, silent);
    return session;
  }

  private constructor(
    loaded: Loaded,
    build: Compiled,
    runId: RunId,
    humans: Humans,
    traced: Instance,
    silent: Instance,
  ) {
    this.loaded = loaded;
    this.runId = runId;
    this.humans = humans;
    this.narration = new Narration(loaded, build);
    this.values = new Values(loaded.compiled);
    this.silent = silent;
    this.recorder = new Recorder(this.narration);
    this.#traced = traced;
  }

  /** The run before `rules.start`, with its inputs drawn and its vars at their start. A save holds what differs. */
  get fresh(): Block {
    if (!this.#fresh) {
      const { silent } = this;
      const [field, start] = [PROGRAM_ADDRESS + Program.fields.start.offset, silent.programField("start")];
      silent.view.setInt32(field, 0, true);
      silent.attempt(() => silent.core.startTraced(this.runId.run));
      silent.view.setInt32(field, start, true);
      this.#fresh = copyBlock(silent);
    }
    return this.#fresh;
  }

  /** The traced instance, with this holder's state loaded. */
  activate(holder: StateHolder): Instance {
    if (this.#active !== holder) {
      if (this.#active) this.#active.block = copyBlock(this.#traced);
      if (holder.block) loadBlock(this.#traced, holder.block);
      holder.block = undefined;
      this.#active = holder;
    }
    return this.#traced;
  }

  /** Never the real run's, nor the parent's, nor one that an earlier fork was given. */
  freshBranch(parent: number): number {
    this.#lastBranch = (Math.max(this.#lastBranch, parent) % (FIRST_LOOKAHEAD_BRANCH - 1)) + 1;
    return this.#lastBranch;
  }
}
