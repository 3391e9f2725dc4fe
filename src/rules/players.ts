// The core's records of the players, and the room that their searches need.
import { sumOf } from "../common/numbers.ts";
import { constant } from "../compiler/ir/build.ts";
import type { Address } from "../compiler/ir/image.ts";
import { declaredIn } from "../compiler/ir/rosters.ts";
import type { Kind } from "../compiler/ir/symbols.ts";
import * as core from "../generated/layout.ts";
import { dotted, type Path } from "../scenario/data.ts";
import { grouped, LIMITS } from "../scenario/limits.ts";
import { unknown } from "../scenario/suggest.ts";
import { type DeclaredChoice, declareChoices } from "./choices.ts";
import { type Compilation, enabledEntries } from "./compilation.ts";
import { Goals } from "./goals.ts";
import { HiddenPiles } from "./hidden.ts";
import { type Seat, seatsOf } from "./seats.ts";
import { EFFORTS, optionPath, type Tallies } from "./tallies.ts";

const DEFAULT_ROLLOUTS = 200;
const POLICIES = {
  best: core.Policy.Best,
  random: core.Policy.Random,
  search: core.Policy.Search,
  perfect: core.Policy.Perfect,
};

/** One seat, as the host knows it. */
export interface PlayerInfo {
  id: string;
  kind: Kind;
  index: number;
  record: Address;
  /** The id that `[players]` has for it: its own, or its kind's where newcomers may take its index. */
  table: string;
  without: string[];
  /** If a study measures it, the column of its goal and the first tally of its usages. */
  goalColumn?: number;
  usages?: number;
  policy: keyof typeof POLICIES;
  rollouts: number;
  horizon?: number;
  /** Its formula, or 0 if it has no goal. */
  goal: number;
  readsMetrics?: boolean;
  /** The key that gave its policy. */
  path: Path;
}

export class Players {
  readonly list: PlayerInfo[] = [];
  readonly #compilation: Compilation;
  readonly #tallies: Tallies;
  readonly #choices: DeclaredChoice[];
  readonly #seats: Seat[];
  readonly #measuredTables: readonly string[];
  readonly #records = new Map<Kind, Address>();

  /** It adds every tally but those of incidents and cards. */
  constructor(compilation: Compilation, tallies: Tallies, measuredTables: readonly string[] = []) {
    const { document, memory, symbols } = compilation;
    this.#compilation = compilation;
    this.#tallies = tallies;
    this.#measuredTables = measuredTables;
    this.#choices = declareChoices(compilation, tallies);
    const hasDeck = Object.values(document.decks).some(({ player }) => player);
    const kinds = new Set([...this.#choices.map(({ kind }) => kind), ...(hasDeck ? [symbols.world] : [])]);
    this.#seats = [...seatsOf(compilation, kinds).values()].flat();
    for (const kind of kinds) this.#records.set(kind, memory.tables.emptyList(kind.entities.length, core.Player.size));

    for (const { id, kind, index, keys, origins } of this.#seats) {
      const { policy = "best", playout = "best", rollouts = DEFAULT_ROLLOUTS, horizon } = keys;
      const record = (this.#records.get(kind) as Address).item(index, core.Player.size);
      const seating = { table: kind.roster?.birth === undefined ? id : kind.id, without: [keys.without ?? []].flat() };
      const tally = tallies.entries.length;
      if (policy === "search") for (const effort of EFFORTS) tallies.add({ type: "effort", player: id, id: effort });
      const policies = { policy: POLICIES[policy], playout: POLICIES[playout] };
      record.assign(core.Player, { ...policies, rollouts, horizon: horizon ?? core.FOREVER, entity: index, tally });
      this.list.push({
        ...seating,
        id,
        kind,
        index,
        record,
        policy,
        rollouts,
        horizon,
        goal: 0,
        path: origins.policy ?? [],
      });
    }
  }

  get world(): Address | undefined {
    return this.#records.get(this.#compilation.symbols.world)?.item(0);
  }

  /** Of a kind that spawns, those that are there at the start stand for all. */
  get measured(): PlayerInfo[] {
    return this.list.filter(
      ({ table, kind, index }) => this.#measuredTables.includes(table) && index < Math.max(1, declaredIn(kind)),
    );
  }

  /** Call once every tally and metric has its place. A goal that fails is infinite, as any probe is. */
  goalProbes(metrics: ReadonlyMap<string, Address>, firstColumn: number): { formula: number; entity: number }[] {
    if (this.#measuredTables.length === 0) return [];
    for (const info of this.list.filter(({ table }) => this.#measuredTables.includes(table))) {
      info.usages = this.#tallies.firstUsageOf(this.#measuredTables.indexOf(info.table));
      info.record.assign(core.Player, { usages: info.usages });
    }
    const goals = new Goals(this.#compilation, this.#seats, metrics, constant(Infinity));
    return this.measured.map((info, place) => {
      info.goalColumn = firstColumn + place;
      return { formula: goals.of(this.#seats[this.list.indexOf(info)])?.formula ?? 0, entity: info.index };
    });
  }

  get #searchers(): PlayerInfo[] {
    return this.list.filter(({ policy }) => policy === "search");
  }

  /** The most options that can be open at once, for a player of this kind. */
  #breadth(kind: Kind): number {
    const { document } = this.#compilation;
    const ofChoices = this.#choices
      .filter((choice) => choice.kind === kind)
      .map(({ options }) => sumOf(options, ({ each }) => each?.kind.entities.length ?? 1));
    const ofCards = (kind.parent ? [] : enabledEntries(document.cards))
      .filter(([, { deck }]) => document.decks[deck]?.player)
      .map(([, { options = {} }]) => Object.keys(options).length);
    return [...ofChoices, ...ofCards].reduce((most, count) => Math.max(most, count), 1);
  }

  /** The ticks that searching could add to each tick of a run. */
  get imaginedTicks(): number {
    const { max_ticks } = this.#compilation.document.run;
    return sumOf(
      this.#searchers,
      ({ kind, rollouts, horizon = max_ticks }) => this.#breadth(kind) * rollouts * horizon,
    );
  }

  /** Call before any list is built. */
  layOut(): void {
    const { memory, symbols } = this.#compilation;
    if (this.#records.size === 0) return;
    const breadths = new Map([...this.#records.keys()].map((kind) => [kind, this.#breadth(kind)]));
    const breadth = Math.max(...breadths.values());
    const offers = memory.tables.emptyList(breadth, core.Offer.size);
    let goals = 0;
    for (const [place, { kind, policy, rollouts }] of this.list.entries()) {
      const needed = policy === "search" ? rollouts * (breadths.get(kind) as number) : 0;
      if (needed > LIMITS.rolloutsPerSearch && goals <= LIMITS.rolloutsPerSearch) {
        const { origins } = this.#seats[place];
        const [options, limit] = [breadths.get(kind) as number, LIMITS.rolloutsPerSearch].map(grouped);
        const message = `with up to ${options} options, a search passes the limit of ${limit} rollouts`;
        this.#compilation.report({ path: (origins.rollouts ?? origins.policy) as Path, message });
      }
      goals = Math.max(goals, needed);
    }
    const choosing = memory.tables.record(core.Choosing, {
      offers,
      candidates: memory.tables.emptyList(breadth, core.Candidate.size),
      goals: memory.cache.allocate(8 * Math.min(goals, LIMITS.rolloutsPerSearch)),
    });
    const hidden = this.#searchers.length > 0 ? new HiddenPiles(this.#compilation) : undefined;
    if (hidden?.pools) {
      choosing.assign(core.Choosing, { pools: hidden.pools, dealer: memory.stream("search:deal") });
      for (const { record, kind, index } of this.#searchers)
        record.assign(core.Player, { knows: hidden.knownTo(kind, index) });
    }
    this.#compilation.searches = this.#searchers.length > 0;
    memory.program.assign(core.Program, { choosing, stopsAtChoices: this.#compilation.searches });
    memory.needsCheckpoint(breadth);

    const drawing = new Set(this.list.filter(({ policy }) => policy === "random").map(({ kind }) => kind));
    const unscripted = this.list.filter(({ policy, without }) => policy !== "best" || without.length > 0);
    for (const choice of this.#choices) {
      const players = this.#records.get(choice.kind) as Address;
      const mayDraw = this.#searchers.length > 0 || drawing.has(choice.kind);
      symbols.choices.set(choice.id, {
        ...choice,
        players,
        offers,
        tallies: this.#tallies.list,
        mayDraw,
        isScripted: unscripted.every(({ kind }) => kind !== choice.kind),
        isMeasured: this.#measuredTables.length > 0,
        isAsked: false,
      });
    }
  }

  /** Call once every tally and metric has its place. */
  complete(metrics: ReadonlyMap<string, Address>): void {
    const compilation = this.#compilation;
    if (this.#seats.length === 0) return;
    const goals = new Goals(compilation, this.#seats, metrics);
    const found = this.#seats.map((seat) => goals.of(seat));
    compilation.flush();
    const reported = new Set<string>();
    for (const [place, seat] of this.#seats.entries()) {
      const [info, goal] = [this.list[place], found[place]];
      info.goal = goal?.formula ?? 0;
      info.readsMetrics = goal?.readsMetrics;
      const { without } = seat.origins;
      info.record.assign(core.Player, {
        goal: info.goal,
        goalReadsMetrics: goal?.readsMetrics,
        without: without && compilation.shared(this, dotted(without), () => this.#forbidden(seat, without)),
      });
      const { path, policy } = info;
      if (goal || policy === "best" || policy === "random" || reported.has(dotted(path))) continue;
      reported.add(dotted(path));
      const advice = seat.kind.parent ? "give endings a winner, or give it a goal" : "give it a goal";
      compilation.report({
        path,
        message: `${policy === "search" ? "a search" : "perfect play"} needs something to aim for; ${advice}, such as goal = "gold"`,
      });
    }
  }

  /** `buy` stands for `buy.gold` and every other. */
  #forbidden({ kind, keys }: Seat, path: Path): Address {
    const { document, memory } = this.#compilation;
    const isOwn = new Set(this.#choices.filter((choice) => choice.kind === kind).map(({ id }) => id));
    const names = this.#tallies.entries.map((tallied) => {
      if (tallied.type === "alternative") return isOwn.has(tallied.choice) ? optionPath(tallied) : "";
      const isAnswered = tallied.type === "option" && document.decks[document.cards[tallied.card].deck].player;
      return isAnswered && !kind.parent ? optionPath(tallied) : "";
    });
    const ranges = [keys.without ?? []].flat().map((name, place) => {
      const isNamed = (own: string): boolean => name.includes(".") && (own === name || own.startsWith(`${name}.`));
      const first = names.findIndex(isNamed);
      if (first < 0) {
        const near = names.find((own) => own.endsWith(`.${name}`));
        const message = near ? `name its choice too, as in "${near}"` : unknown("option", name, names.filter(Boolean));
        this.#compilation.report({ path: Array.isArray(keys.without) ? [...path, place] : path, message });
      }
      return { first, end: names.findLastIndex(isNamed) + 1 };
    });
    return memory.tables.list(core.OptionRange, ranges);
  }
}
