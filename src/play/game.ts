// One run, played by a person on the tick that batches use.

import type { Host } from "../engine/batch.ts";
import { copyBlock, hasEnded, isWaiting } from "../engine/block.ts";
import { explainFaults, type RunError } from "../engine/faults.ts";
import type { Instance, RunFault } from "../engine/instance.ts";
import type { Loaded } from "../engine/load.ts";
import { openOptions } from "../engine/open-options.ts";
import { Recorder, type ReplayEvent } from "../engine/recorder.ts";
import { readGauges, readRow } from "../engine/replay.ts";
import { Answer as Answers, Column, FIRST_LOOKAHEAD_BRANCH } from "../generated/layout.ts";
import { isTable } from "../scenario/data.ts";
import { grouped, LIMITS } from "../scenario/limits.ts";
import { InputError, type Problem } from "../scenario/problem.ts";
import { asksMachine, type Humans, playsWorld } from "./choice.ts";
import { returnToChoice } from "./saves/choice.ts";
import type { SavedGame } from "./saves/format.ts";
import { restoreState } from "./saves/restore.ts";
import { saveState } from "./saves/save.ts";
import { Session, type StateHolder } from "./session.ts";
import { type Answer, encodeAnswer, type Waiting, waitingIn } from "./waiting.ts";

export interface ForkOptions {
  /** Selects its random draws from here on. The default is a fresh branch; `game.branch` is the game's own. */
  branch?: number;
}

export class Game {
  /** What a restored game has lost or had changed, because the scenario was edited since it was saved. */
  readonly repairs: readonly Problem[];
  readonly #session: Session;
  readonly #holder: StateHolder;
  /** What happened before the first call that returns events. */
  #pendingEvents: ReplayEvent[] = [];
  #fault: RunFault | undefined;

  /** @internal Run `run` of the batch with this seed. */
  static async start(loaded: Loaded, seed: string, run = 0, humans?: Humans, host?: Host): Promise<Game> {
    const game = new Game(await Session.open(loaded, seed, run, humans, host), {});
    game.#pendingEvents = game.#record(({ core }) => core.startTraced(run));
    game.#instance.setRunField("played", playsWorld(humans));
    return game;
  }

  /** @internal Rejects with an InputError if the save is damaged, newer, or of another model. */
  static async restore(loaded: Loaded, save: unknown, humans?: Humans, host?: Host): Promise<Game> {
    const { session, block, repairs, fault, resume, choice } = await restoreState(loaded, save, humans, host);
    const game = new Game(session, { block }, repairs);
    if (choice && !resume) {
      // Whoever saved the game has seen these events.
      const instance = game.#instance;
      game.#fault = instance.attempt(() => repairs.push(...returnToChoice(session, instance, choice)));
    }
    const wasOver = hasEnded(game.#instance);
    const events = (fault ?? game.#fault) ? [] : game.#record(({ core }) => resume && core.resumeTraced(...resume));
    game.#fault ??= fault;
    if (!wasOver) game.#pendingEvents = events;
    return game;
  }

  /** @internal For looking ahead from a game, which must leave this instance's state as it is. */
  static internals(game: Game): { session: Session; instance: Instance } {
    if (!(game instanceof Game)) throw new TypeError("expected a game from play");
    return { session: game.#session, instance: game.#instance };
  }

  private constructor(session: Session, holder: StateHolder, repairs: readonly Problem[] = []) {
    this.repairs = repairs;
    this.#session = session;
    this.#holder = holder;
  }

  get #instance(): Instance {
    return this.#session.activate(this.#holder);
  }

  /** The number completed. A tick that has stopped at a card, a decision or a choice is not among them. */
  get ticks(): number {
    return this.read("ticks");
  }

  /** 0 for the real run, and another for each fork. */
  get branch(): number {
    return this.#instance.runField("branch");
  }

  /** Null while the run goes on. */
  get ending(): string | null {
    return this.#session.loaded.compiled.endings[this.#instance.runField("ending")] ?? null;
  }

  /** Null while the run goes on. A metric is null where it is missing. */
  get metrics(): Record<string, number | null> | null {
    const { compiled } = this.#session.loaded;
    if (!hasEnded(this.#instance)) return null;
    return readRow(compiled, this.#instance.view, compiled.columns.metrics, Column.FirstMetric);
  }

  get waiting(): Waiting | null {
    return hasEnded(this.#instance) ? null : waitingIn(this.#instance, this.#session.loaded);
  }

  /** Plays until something waits, the run ends, or this many more ticks are complete. */
  step(maxTicks = Infinity): ReplayEvent[] {
    if (maxTicks !== Infinity) checkWhole("maxTicks", maxTicks, Number.MAX_SAFE_INTEGER);
    if (hasEnded(this.#instance)) return this.#pendingEvents.splice(0);
    return this.#record((instance, events) => {
      for (let left = maxTicks; left > 0 && !hasEnded(instance) && !isWaiting(instance); left--) {
        if (events.length >= LIMITS.replayEvents / 4) return;
        instance.core.tickTraced();
      }
    });
  }

  /** Answers what waits, and plays the rest of that tick. With no answer, the scenario's own strategy gives one. */
  answer(answer?: Answer): ReplayEvent[] {
    if (hasEnded(this.#instance)) throw new InputError({ message: `the game has ended in ${this.ending}` });
    const encoded = encodeAnswer(this.#instance, this.#session.loaded, answer);
    return this.#record(({ core }) => core.answerTraced(encoded));
  }

  /** A name or path, as a formula would read it now. */
  read(name: string): number {
    const instance = this.#instance;
    return this.#session.values.reader(name, hasEnded(instance))(instance.view);
  }

  /** The values that a replay's frame holds. */
  state(): Record<string, number | string> {
    return readGauges(this.#session.loaded.compiled, this.#instance.view);
  }

  /** An independent copy. */
  fork(options: ForkOptions = {}): Game {
    if (!isTable(options) || Object.keys(options).some((key) => key !== "branch"))
      throw new InputError({ key: "fork", message: "its one option is branch, as in { branch: 3 }" });
    const { branch = this.#session.freshBranch(this.branch) }: ForkOptions = options;
    checkWhole("branch", branch, FIRST_LOOKAHEAD_BRANCH - 1);
    const fork = new Game(this.#session, { block: copyBlock(this.#instance) });
    fork.#fault = this.#fault;
    fork.#instance.core.takeBranch(branch);
    if (!hasEnded(fork.#instance)) fork.#pendingEvents = fork.#record(() => {});
    return fork;
  }

  /** Plain JSON, from which `play` goes on exactly as this game would. */
  save(): SavedGame {
    return saveState(this.#session, this.#instance, this.#fault);
  }

  /** Why the game ended in `error`, with the place in the scenario. Null if it has not. */
  async error(): Promise<RunError | null> {
    return this.#fault ? (await explainFaults([this.#fault], this.#session.loaded))[0] : null;
  }

  #record(play: (instance: Instance, events: readonly ReplayEvent[]) => void): ReplayEvent[] {
    const [session, instance] = [this.#session, this.#instance];
    session.recorder = new Recorder(session.narration);
    const { events } = session.recorder;
    this.#fault = instance.attempt(() => {
      play(instance, events);
      while (passesUnanswered(instance, session.humans)) instance.core.answerTraced(Answers.Scripted);
      if (hasEnded(instance)) instance.core.finishRun();
    });
    session.recorder.close();
    if (hasEnded(instance))
      events.push({ tick: instance.runField("clock") - 1, ...session.narration.ending(this.ending as string) });
    return this.#pendingEvents.splice(0).concat(events);
  }
}

/** With other random draws, or under edited rules, a card may be left with no open option. A save may wait for anyone. */
function passesUnanswered(instance: Instance, humans: Humans): boolean {
  if (hasEnded(instance) || !isWaiting(instance)) return false;
  if (instance.runField("asking")) return asksMachine(instance);
  return !playsWorld(humans) || (instance.runField("waiting") !== 0 && openOptions(instance).length === 0);
}

function checkWhole(key: string, value: number, max: number): void {
  if (!Number.isInteger(value) || value < 0 || value > max)
    throw new InputError({ key, message: `expected a whole number from 0 to ${grouped(max)}, not ${String(value)}` });
}
