// Finds where a node leads, by playing the compiled rules once for each combination of outcomes up to the next node.
import * as core from "../../generated/layout.ts";
import { Builtin, NO_ENDING, NO_OPTION, PROGRAM_ADDRESS, Program, Run, STATE_ADDRESS } from "../../generated/layout.ts";
import type { SolverPlan } from "../../rules/solving.ts";
import { LIMITS } from "../../scenario/limits.ts";
import { Phase } from "./canonical.ts";
import { addChoiceKey, offersOf } from "./choice-keys.ts";
import { Increments } from "./counters.ts";
import { Graph, NodeKind, START, UNRESOLVED } from "./graph.ts";
import { Keys, type Words } from "./keys.ts";
import type { Machine, SolverHooks } from "./machine.ts";
import { type Distribution, DrawLister, TooManyOutcomes } from "./outcomes.ts";
import { RUN } from "./words.ts";

/** A point that holds locals merges few ways, so it becomes a node only once this many lead to it from the last. */
const WAYS_WORTH_MERGING = 16;
/** Past its next node a play is of no use, but to finish it is cheaper than to throw, unless it goes on for long. */
const IDLE_DRAWS = 24;
const ABANDONED = Symbol("the play has passed its next node");
const NO_NODE = -1;
const WANTS_POINTS = PROGRAM_ADDRESS + Program.fields.wantsPoints.offset;

export class Expander implements SolverHooks {
  readonly graph = new Graph();
  readonly keys: Keys;
  readonly increments?: Increments;
  readonly #machine: Machine;
  readonly #lister: DrawLister;
  /** The state from which plays begin. */
  readonly #origin: Words;
  #originNode = NO_NODE;

  /** The outcomes that lead from there to the node being expanded, last first. */
  readonly #prefix: number[] = [];
  /** The draws since, each with the outcome that this play takes. */
  readonly #draws: Distribution[] = [];
  readonly #taken: number[] = [];
  readonly #repeated = new Map<number, number>();
  #node = START;
  #action = 0;
  #unreplayed = 0;
  #depth = 0;
  #ways = 1;
  #next = NO_NODE;
  #idleDraws = 0;

  constructor(machine: Machine, plan: SolverPlan, isTimed: boolean) {
    this.#machine = machine;
    this.#lister = new DrawLister(machine);
    this.keys = new Keys(machine, plan, isTimed);
    if (plan.counters.length > 0) this.increments = new Increments(machine, plan);
    this.#origin = this.keys.state.blank();
    machine.hooks = this;
    machine.view.setUint8(PROGRAM_ADDRESS + Program.fields.isSolving.offset, 1);
    machine.view.setUint8(PROGRAM_ADDRESS + Program.fields.stopsAtChoices.offset, 0);
    // The solver ends a run at its limit itself, since its states need not know their tick.
    machine.view.setInt32(PROGRAM_ADDRESS + Program.fields.maxTicks.offset, core.FOREVER, true);
  }

  expand(node: number): void {
    const { graph } = this;
    const firstAction = graph.actionCount;
    for (let action = 0; action < graph.actionsOf[node]; action++) {
      this.#prepare(node, action);
      const rest = this.#enumerate(this.#playTick, this.#addEdge);
      if (rest > 0) graph.addEdge(UNRESOLVED, rest);
      graph.closeAction();
    }
    graph.firstAction[node] = firstAction;
  }

  /** Ends the run in this state, or times it out. `take` finds each row in memory, since a metric may draw. */
  finish(node: number, ticks: number | undefined, take: (chance: number) => void): number {
    const { view, core: machine } = this.#machine;
    this.#prepare(node, 0);
    const close = (): void => {
      const clock = ticks ?? this.#origin.all[RUN.clock];
      const hasFailed = this.#origin.all[RUN.ending] === Builtin.Error;
      view.setInt32(STATE_ADDRESS + Run.fields.clock.offset, clock, true);
      view.setFloat64(STATE_ADDRESS + Run.fields.ticks.offset, Math.max(clock - Number(hasFailed), 0), true);
      view.setFloat64(STATE_ADDRESS + Run.fields.tick.offset, Math.max(clock - 1, 0), true);
      if (this.#origin.all[RUN.ending] === NO_ENDING)
        view.setInt32(STATE_ADDRESS + Run.fields.ending.offset, Builtin.Timeout, true);
      if (hasFailed) machine.abandonRun();
      else this.#machine.attempt(machine.finishRun);
    };
    return this.#enumerate(close, take);
  }

  #prepare(node: number, action: number): void {
    const { graph, keys } = this;
    const prefix = this.#prefix;
    while (prefix.length > 0) prefix.pop();
    if (graph.kind[node] === NodeKind.Choice) prefix.push(graph.records[graph.choiceAt(node) + 2 + action]);
    let origin = node;
    for (
      ;
      graph.kind[origin] === NodeKind.Point || graph.kind[origin] === NodeKind.Choice;
      origin = graph.parent[origin]
    ) {
      const start = graph.recordStart[origin];
      for (let index = graph.records[start]; index > 0; index--) prefix.push(graph.records[start + index]);
    }
    this.#node = node;
    this.#action = graph.kind[node] === NodeKind.Choice ? prefix[0] : NO_OPTION;
    if (origin === this.#originNode) return;
    this.#originNode = origin;
    if (origin === START) return;
    keys.decode(graph.keyBytes, graph.keyStart[origin]);
    keys.state.copyTo(this.#origin);
  }

  /** Plays every combination of outcomes, depth first. Returns the probability of those that were cut off. */
  #enumerate(play: () => void, take: (chance: number) => void): number {
    const draws = this.#draws;
    const taken = this.#taken;
    while (draws.length > 0) draws.pop();
    let rest = 0;
    for (let plays = 1, known = 0; ; plays++) {
      if (plays > LIMITS.outcomes) throw new TooManyOutcomes();
      if (this.#originNode !== START) this.keys.load(this.#origin);
      this.#machine.view.setUint8(WANTS_POINTS, 0);
      this.#unreplayed = this.#prefix.length;
      this.#depth = 0;
      this.#ways = 1;
      this.#next = NO_NODE;
      if (this.#repeated.size > 0) this.#repeated.clear();
      play();

      let chance = 1;
      for (let depth = 0; depth < draws.length; depth++) {
        if (depth >= known) rest += chance * draws[depth].rest;
        chance *= draws[depth].chances[taken[depth]];
      }
      take(chance);
      while (draws.length > 0 && ++taken[draws.length - 1] === draws[draws.length - 1].values.length) draws.pop();
      if (draws.length === 0) return rest;
      known = draws.length;
    }
  }

  readonly #callCore = (): void => {
    const machine = this.#machine.core;
    if (this.#originNode === START) machine.startTraced(0);
    else machine.playSilently(this.#origin.all[RUN.clock] + 1);
  };

  readonly #playTick = (): void => {
    try {
      this.#machine.attempt(this.#callCore);
    } catch (thrown) {
      if (thrown !== ABANDONED) throw thrown;
    }
    if (this.#next !== NO_NODE) return;
    const hasEnded = this.#machine.view.getInt32(STATE_ADDRESS + Run.fields.ending.offset, true) !== NO_ENDING;
    this.keys.encode(hasEnded ? Phase.Ended : Phase.Closed);
    const { count } = this.graph;
    this.#next = this.graph.intern(this.keys, hasEnded ? NodeKind.Ended : NodeKind.Closed);
    this.increments?.arrive(this.#next, this.#next === count, false);
  };

  readonly #addEdge = (chance: number): void => {
    this.increments?.addEdge(this.graph.edgeCount, this.#node);
    this.graph.addEdge(this.#next, chance);
  };

  force(draw: number, a: number, b: number, c: number, identity: number): number {
    if (this.#next !== NO_NODE) {
      if (++this.#idleDraws > IDLE_DRAWS) throw ABANDONED;
      return draw === core.Forced.Chance ? Number(a >= 1) : this.#lister.list(draw, a, b, c).values[0];
    }
    const outcome = (identity !== 0 ? this.#repeated.get(identity) : undefined) ?? this.#draw(draw, a, b, c);
    if (identity !== 0) this.#repeated.set(identity, outcome);
    return outcome;
  }

  #draw(draw: number, a: number, b: number, c: number): number {
    if (this.#unreplayed > 0) return this.#prefix[--this.#unreplayed];
    const depth = this.#depth++;
    if (depth === this.#draws.length) {
      this.#draws.push(this.#lister.list(draw, a, b, c));
      this.#taken[depth] = 0;
    }
    const { values } = this.#draws[depth];
    if (this.#ways === 1 && values.length > 1) this.#machine.view.setUint8(WANTS_POINTS, 1);
    this.#ways *= values.length;
    return values[this.#taken[depth]];
  }

  reach(hasLocals: number): void {
    if (hasLocals && this.#ways < WAYS_WORTH_MERGING) return;
    this.keys.encode(Phase.MidTick);
    for (const which of [0, 1]) this.keys.addWord(this.#machine.core.placeWord(which));
    this.#arrive(NodeKind.Point);
  }

  consult(player: number, count: number, scripted: number): number {
    if (this.#next !== NO_NODE) throw ABANDONED;
    if (this.#unreplayed > 0) return this.#prefix[--this.#unreplayed];
    const options = offersOf(this.#machine, count);
    addChoiceKey(this.keys, this.#machine, player, options, scripted);
    if (this.#arrive(NodeKind.Choice)) {
      for (const value of [player, scripted, ...options]) this.graph.record(value);
      this.graph.actionsOf[this.#next] = count;
    }
    return options[0];
  }

  /** True if the node is new. */
  #arrive(kind: number): boolean {
    const { graph } = this;
    const { count } = graph;
    this.#next = graph.intern(this.keys, kind);
    this.increments?.arrive(this.#next, this.#next === count, true);
    this.#idleDraws = 0;
    this.#machine.view.setUint8(WANTS_POINTS, 0);
    if (this.#next < count) return false;
    graph.parent[this.#next] = this.#node;
    graph.record(this.#depth + Number(this.#action !== NO_OPTION));
    if (this.#action !== NO_OPTION) graph.record(this.#action);
    for (let depth = 0; depth < this.#depth; depth++) graph.record(this.#draws[depth].values[this.#taken[depth]]);
    return true;
  }
}
