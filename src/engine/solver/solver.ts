// Exact answers: lists a game's states, finds perfect play where it is asked for, and follows probability to the ends.
import { Builtin, NO_OPTION, Player } from "../../generated/layout.ts";
import type { SolverPlan, SolverPlayer } from "../../rules/solving.ts";
import { LIMITS } from "../../scenario/limits.ts";
import { Chain } from "./chain.ts";
import { Expander } from "./expander.ts";
import { grown, NodeKind, START, UNEXPANDED } from "./graph.ts";
import type { Machine } from "./machine.ts";
import { goalsOf, type Side } from "./sides.ts";
import { atStart, type Holding, Spreader } from "./spread.ts";
import { type Strategy, tableOf } from "./strategy.ts";
import { Sum, Totals } from "./totals.ts";
import { Aim, iterate, type Play, valueWithin } from "./values.ts";

export interface SolverProgress {
  stage: "listing states" | "finding best play" | "adding up odds";
  states: number;
  /** How far that stage has got, from 0 to 1, where that is known. */
  share?: number;
}

export interface SolverOptions {
  maxStates: number;
  /** Also weighs the options of players with fixed policies. */
  weighsAll?: boolean;
  /** Columns of the row whose whole distribution is needed. */
  quantileColumns?: readonly number[];
  /** Called often. It may throw, to cancel. */
  pause(stage: SolverProgress["stage"], share?: number): Promise<void> | undefined;
}

export class TooManyStates extends Error {
  /** True if it was their size and their edges that passed a limit, not their number. */
  readonly isOutOfMemory: boolean;

  constructor(isOutOfMemory: boolean) {
    super();
    this.isOutOfMemory = isOutOfMemory;
  }
}

/**
 * A state is not followed once it is less likely than `state`, and nothing is once all that goes on is less than `all`.
 * The first pair holds while the work has been cheap, so that a small game's rarest events are seen.
 */
const [THOROUGH, THRIFTY] = [
  { state: 1e-60, all: 0 },
  { state: 1e-22, all: 1e-14 },
];
const CHEAP_WORK = 1_000_000;
/** Under any play, as a share of what came to the last choice or tick. A point is looked at again for far more. */
const [UNREACHED, FAR_MORE] = [1e-18, 1e3];
/** If best play times out more often than this, it has to know the tick. */
const RARE_TIMEOUT = 1e-9;
const MAX_CHECKED_WORK = 3e7;
/** In passes through the graph. */
const CHAIN_RETRY = 20;

export class Solver {
  expander: Expander;
  play?: Play;
  sides = new Map<number, Side>();
  isTimed: boolean;
  readonly plan: SolverPlan;
  readonly leaders: SolverPlayer[];
  readonly #machine: Machine;
  readonly #options: SolverOptions;
  readonly #weighed: SolverPlayer[];

  constructor(machine: Machine, plan: SolverPlan, options: SolverOptions) {
    this.#machine = machine;
    this.plan = plan;
    this.#options = options;
    // A perfect player expects the best of one who searches.
    const thinkers = (policy: string): SolverPlayer[] => plan.players.filter((player) => player.policy === policy);
    this.leaders = [...thinkers("perfect"), ...thinkers("search")];
    this.#weighed = options.weighsAll ? plan.players : this.leaders;
    for (const { record } of this.#weighed) machine.view.setUint8(record + Player.fields.isWeighed.offset, 1);
    this.isTimed = plan.readsClock || (this.leaders.length > 0 && plan.goalsReadClock);
    this.expander = new Expander(machine, plan, this.isTimed);
  }

  async solve(width: number): Promise<Totals> {
    if (this.leaders.length === 0) return this.#addUp(width);
    const isRight = await this.#findBestPlay();
    const totals = isRight || this.isTimed ? await this.#addUp(width) : undefined;
    if (totals && (this.isTimed || totals.chanceOf(Builtin.Timeout) <= RARE_TIMEOUT)) return totals;
    this.isTimed = true;
    this.expander = new Expander(this.#machine, this.plan, true);
    await this.#findBestPlay();
    return this.#addUp(width);
  }

  get strategy(): Strategy {
    const { graph, keys } = this.expander;
    const players = this.#weighed.map(({ record }) => record);
    return { isTimed: this.isTimed, players, ...tableOf(graph, keys, this.play as Play, this.sides) };
  }

  #pause(stage: SolverProgress["stage"], share?: number): Promise<void> | undefined {
    this.#checkSize();
    return this.#options.pause(stage, share);
  }

  #checkSize(): void {
    const { graph, increments } = this.expander;
    const bytes = graph.bytes + (increments?.bytes ?? 0);
    const { maxStates } = this.#options;
    if (graph.count > maxStates) throw new TooManyStates(false);
    if (bytes > LIMITS.solverBytes * Math.max(1, Math.min(3, maxStates / LIMITS.defaultStates)))
      throw new TooManyStates(true);
  }

  /** Every state that any play can reach in time. */
  async #listStates(): Promise<void> {
    const { graph } = this.expander;
    let reached = new Float64Array(0);
    const spreader = new Spreader(this.expander, {
      carriesCounters: false,
      share: () => 1,
      passes(node, mass) {
        if (graph.kind[node] !== NodeKind.Point) return Number(graph.firstAction[node] === UNEXPANDED);
        reached = grown(reached, node);
        if (mass < UNREACHED || mass < FAR_MORE * reached[node]) return 0;
        reached[node] = mass;
        return Math.min(mass, 1);
      },
      pause: () => this.#pause("listing states"),
    });
    let holding = atStart();
    for (let ticks = 0; ticks <= this.plan.maxTicks && holding.nodes.length > 0; ticks++)
      holding = (await spreader.tick(holding)).closed;
    this.#checkSize();
  }

  /** False if the answer would differ for knowing the tick. */
  async #findBestPlay(): Promise<boolean> {
    await this.#listStates();
    const { graph } = this.expander;
    const { maxTicks } = this.plan;
    const others = this.#weighed.filter((player) => !this.leaders.includes(player));
    const pause = (share?: number): Promise<void> | undefined => this.#pause("finding best play", share);
    const { values, range, sides } = await goalsOf(this.#machine, this.expander, this.leaders, others, pause);
    const play = { aims: new Int8Array(graph.count), taken: new Int32Array(graph.count), values };
    const leading = new Set(this.leaders.map(({ record }) => record));
    for (let node = 0; node < graph.count; node++) {
      if (graph.kind[node] !== NodeKind.Choice) continue;
      const at = graph.choiceAt(node);
      const [player, scripted] = [graph.records[at], graph.records[at + 1]];
      play.aims[node] = leading.has(player)
        ? (sides.get(player) as Side).sign
        : scripted < NO_OPTION
          ? Aim.Random
          : Aim.Script;
      while (scripted >= 0 && graph.records[at + 2 + play.taken[node]] !== scripted) play.taken[node]++;
    }
    [this.play, this.sides] = [play, sides];

    // A player may do better by running out the clock than value iteration can see, so where it is cheap that is checked.
    const atTimeout = !this.isTimed && graph.edgeCount * maxTicks <= MAX_CHECKED_WORK ? values.slice() : undefined;
    const hasSettled = await iterate(graph, play, range, 4 * maxTicks, pause);
    if (!atTimeout) return hasSettled;
    return Math.abs(valueWithin(graph, play, atTimeout, maxTicks, range) - values[START]) <= RARE_TIMEOUT * range;
  }

  async #addUp(width: number): Promise<Totals> {
    const { expander, play } = this;
    const { graph } = expander;
    const { maxTicks } = this.plan;
    const totals = new Totals(this.#machine, this.plan, width, this.#options.quantileColumns ?? []);
    const stage = play ? "adding up odds" : "listing states";
    let [remaining, cuts] = [1, THOROUGH];
    const pause = (): Promise<void> | undefined => {
      if (spreader.work > CHEAP_WORK) cuts = THRIFTY;
      return this.#pause(stage, 1 - remaining);
    };
    const share = (node: number, action: number): number =>
      play?.aims[node] === Aim.Random ? 1 / graph.actionsOf[node] : Number(play?.taken[node] === action);
    const spreader: Spreader = new Spreader(expander, {
      carriesCounters: true,
      share,
      passes: (node, mass) => (mass < cuts.state || (play && graph.firstAction[node] === UNEXPANDED) ? 0 : mass),
      pause,
    });
    const finish = async ({ nodes, masses, moments }: Holding, ticks: number): Promise<void> => {
      for (const [index, node] of nodes.entries()) {
        const mass = masses[index];
        totals.unresolved.add(
          mass * expander.finish(node, ticks, (chance) => totals.add(mass * chance, moments, index)),
        );
        if (index % 4096 === 4095) await pause();
      }
    };

    let holding = atStart();
    let chain: Chain | undefined;
    // A chain costs a few passes through the graph, so it is tried once the spreader has made as many without a new state.
    let [known, chainAt] = [0, 0];
    for (let ticks = 0; remaining > 0; ticks++) {
      const step = chain?.tick(cuts.state) ?? (await spreader.tick(holding));
      if ("closed" in step) holding = step.closed;
      remaining =
        "closed" in step ? holding.masses.reduce((sum, mass) => sum.add(mass), new Sum()).value : step.remaining;
      totals.unresolved.add(step.lost);
      await finish(step.ended, ticks);
      const isSpent = remaining < cuts.all;
      if (ticks === maxTicks) await finish(chain?.closed ?? holding, ticks);
      else if (isSpent) totals.unresolved.add(remaining);
      if (ticks === maxTicks || isSpent) break;

      if (chain) {
        spreader.work += graph.count;
        await pause();
      } else if (graph.count > known) [known, chainAt] = [graph.count, spreader.work + graph.count];
      else if (spreader.work > chainAt && !this.isTimed && !expander.increments) {
        chain = Chain.from(graph, share, holding);
        chainAt = spreader.work + CHAIN_RETRY * graph.count;
      }
    }
    this.#checkSize();
    return totals;
  }
}
