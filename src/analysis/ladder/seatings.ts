// Plays the scenario with one player's keys changed, and keeps that player's goal in each run.
import { costOf } from "../../batch/cost.ts";
import type { Cost, Plan } from "../../batch/run.ts";
import { sumOf } from "../../common/numbers.ts";
import { inSlices } from "../../common/slices.ts";
import { type Host, playBatch } from "../../engine/batch.ts";
import { addFault, type Chunk } from "../../engine/chunk.ts";
import { explainCounted } from "../../engine/faults.ts";
import { createJob } from "../../engine/job.ts";
import type { Loaded } from "../../engine/load.ts";
import { building } from "../../engine/recipe.ts";
import { Builtin, Column, USAGES } from "../../generated/layout.ts";
import type { PlayerKeys } from "../../rules/choice-schema.ts";
import { grouped } from "../../scenario/limits.ts";
import { locate } from "../../scenario/locate.ts";
import { InputError, stopsCompiling } from "../../scenario/problem.ts";
import type { Ladder, Rung } from "./result.ts";
import { optionsOf, type Seat, type SeatOption } from "./seats.ts";

export interface Seating {
  seat: Seat;
  rung: Rung;
  /** An option that it must do without, besides its own. */
  without?: string;
}

export interface Played {
  /** By run. NaN where there is none. */
  goals: Float64Array;
  /** Whether any draw can move the goal. */
  isRandom: boolean;
  options: SeatOption[];
  /** `usage` is one of the core's `Usage`. */
  usageOf(option: SeatOption, usage: number): number;
}

/** Up to this many seats are measured together in the scenario as it stands. Each makes the state larger. */
const MOST_SHARING = 8;

/** Empty if the scenario already has it so. */
function keysOf({ seat: { own }, rung: { policy, rollouts }, without }: Seating): PlayerKeys {
  return {
    ...(policy !== own.policy && { policy }),
    ...(rollouts !== null && rollouts !== own.rollouts && { rollouts }),
    ...(without !== undefined && { without: [...own.without, without] }),
  };
}

export class Seatings {
  readonly errors: Ladder["errors"] = [];
  readonly #host: Host;
  readonly #loaded: Loaded;
  readonly #plan: Plan;
  readonly #seats: readonly Seat[];
  readonly #failedGoals = new Map<string, number>();
  #unchanged: Map<string, Played> | undefined;

  constructor(host: Host, loaded: Loaded, plan: Plan, seats: readonly Seat[]) {
    this.#host = host;
    this.#loaded = loaded;
    this.#plan = plan;
    this.#seats = seats;
  }

  get warnings(): string[] {
    return [...this.#failedGoals].map(
      ([id, count]) =>
        `the goal of ${id} was missing, divided by zero or was not finite in ${grouped(count)} of the runs`,
    );
  }

  /** True if it is the scenario as it stands, which is played once for all seats. */
  isShared(seating: Seating): boolean {
    return this.#seats.length <= MOST_SHARING && Object.keys(keysOf(seating)).length === 0;
  }

  async costOf(seating: Seating, runs: number): Promise<Cost> {
    const { compiled } = await this.#load(seating, [seating.seat.id]);
    return costOf(this.#host, await createJob(compiled, this.#plan.seed), compiled, this.#plan, runs);
  }

  /** `onPlayed` hears how many of its runs are done. */
  async play(seating: Seating, onPlayed: (runs: number) => void): Promise<Played> {
    if (!this.isShared(seating))
      return (await this.#play(seating, [seating.seat], onPlayed)).get(seating.seat.id) as Played;
    this.#unchanged ??= await this.#play(seating, this.#seats, onPlayed);
    return this.#unchanged.get(seating.seat.id) as Played;
  }

  async #load(seating: Seating, players: string[]): Promise<Loaded> {
    const { document: given, model } = this.#loaded;
    const [{ id }, keys] = [seating.seat, keysOf(seating)];
    const changed = Object.keys(keys).length > 0 ? { [id]: { ...given.players[id], ...keys } } : {};
    const document = { ...given, players: { ...given.players, ...changed } };
    const layers = [...this.#loaded.layers, { name: "the ladder", data: { players: { [id]: keys } } }];
    const { compiled, findings } = await inSlices(building(document, model, { players }));
    if (!compiled) throw new InputError(await locate(findings.filter(stopsCompiling), layers));
    return { ...this.#loaded, document, compiled };
  }

  async #play(
    seating: Seating,
    seats: readonly Seat[],
    onPlayed: (runs: number) => void,
  ): Promise<Map<string, Played>> {
    const plan = this.#plan;
    const loaded = await this.#load(
      seating,
      seats.map(({ id }) => id),
    );
    const { compiled } = loaded;
    const measured = seats.map((seat) => {
      const infos = compiled.players.filter(({ table }) => table === seat.id);
      const columns = infos.flatMap(({ goalColumn }) => goalColumn ?? []);
      return { seat, columns, usages: infos[0].usages as number, goals: new Float64Array(plan.runs) };
    });

    const tallies = new Float64Array(compiled.tallyCount);
    const faults: Chunk["faults"] = [];
    let done = 0;
    const options = { ...plan, onPiece: (runs: number) => onPlayed(done + runs) };
    for await (const chunk of playBatch(this.#host, await createJob(compiled, plan.seed), compiled, options)) {
      for (const { seat, columns, goals } of measured) this.#keepGoals(seat, chunk, columns, goals);
      for (let tally = 0; tally < tallies.length; tally++) tallies[tally] += chunk.tallies[2 * tally];
      for (const fault of chunk.faults) addFault(faults, fault, fault.count);
      done += chunk.runs;
      onPlayed(done);
    }
    await this.#keepErrors(seating, faults, loaded);

    const played = measured.map(({ seat, columns, usages, goals }): [string, Played] => [
      seat.id,
      {
        goals,
        isRandom: columns.some(compiled.isRandom),
        options: optionsOf(loaded, compiled, seat),
        usageOf: (option, usage) => sumOf(option.tallies, (tally) => tallies[usages + USAGES * tally + usage]),
      },
    ]);
    return new Map(played);
  }

  /** A kind that spawns has a column for each entity that it starts with, and their mean is its goal. */
  #keepGoals({ id }: Seat, { firstRun, runs, columns: cells }: Chunk, columns: number[], goals: Float64Array): void {
    for (let row = 0; row < runs; row++) {
      const goal = sumOf(columns, (column) => cells[column * runs + row]) / columns.length;
      const hasEnded = cells[Column.Ending * runs + row] !== Builtin.Error;
      goals[firstRun + row] = hasEnded && Number.isFinite(goal) ? goal : NaN;
      if (hasEnded && !Number.isFinite(goal)) this.#failedGoals.set(id, 1 + (this.#failedGoals.get(id) ?? 0));
    }
  }

  /** Each kind of failure is told once, with the first seating that met it. */
  async #keepErrors(seating: Seating, faults: Chunk["faults"], loaded: Loaded): Promise<void> {
    const set = Object.entries(keysOf(seating)).map(
      ([key, value]) => `players.${seating.seat.id}.${key}=${Array.isArray(value) ? JSON.stringify(value) : value}`,
    );
    for (const error of await explainCounted(faults, loaded)) {
      const isKnown = this.errors.some(
        ({ key, message, inRollout }) =>
          key === error.key && message === error.message && inRollout === error.inRollout,
      );
      if (!isKnown) this.errors.push({ ...error, set });
    }
  }
}
