// What each player tries to make large.

import type { CheckOptions } from "../compiler/check/checker.ts";
import { enclosing } from "../compiler/check/names.ts";
import { and, choose, compare, constant, FALSE, load } from "../compiler/ir/build.ts";
import type { Address } from "../compiler/ir/image.ts";
import { make, type Node } from "../compiler/ir/nodes.ts";
import { declaredIn } from "../compiler/ir/rosters.ts";
import { type Kind, lineage, Stage } from "../compiler/ir/symbols.ts";
import { dotted, type Path } from "../scenario/data.ts";
import type { FormulaSource } from "../scenario/fields.ts";
import { type Compilation, enabledEntries } from "./compilation.ts";
import { meaningsOf, type Seat } from "./seats.ts";

export interface Goal {
  formula: number;
  /** Known once the formula has been built. */
  readsMetrics: boolean;
}

export class Goals {
  readonly #compilation: Compilation;
  readonly #metrics: ReadonlyMap<string, Address>;
  /** Each ending that has a winner, by its number. */
  readonly #winners: [ending: number, winner: string][];
  /** The players and the winners between them, who share an ending that has none. */
  readonly #sides: number;
  readonly #onFault: Node | undefined;
  readonly #defined = new Map<string, Goal>();

  /** `metrics` gives the place of each in a finished run's row. With `onFault`, a goal that fails has that value. */
  constructor(compilation: Compilation, seats: readonly Seat[], metrics: ReadonlyMap<string, Address>, onFault?: Node) {
    const { document, symbols } = compilation;
    this.#compilation = compilation;
    this.#metrics = metrics;
    this.#onFault = onFault;
    this.#winners = enabledEntries(document.endings).flatMap(([id, { winner }]) =>
      winner === undefined ? [] : [[symbols.endings.get(id) as number, winner]],
    );
    const players = seats.filter(({ kind, index }) => kind.parent && index < Math.max(1, declaredIn(kind)));
    const unseated = this.#winners.filter(([, winner]) => !players.some((seat) => this.#favours(winner, seat)));
    this.#sides = players.length + new Set(unseated.map(([, winner]) => winner)).size;
  }

  /** Undefined if it has none of its own, and no ending is better for it than another. */
  of({ kind, keys: { goal }, origins }: Seat): Goal | undefined {
    if (goal === undefined && (!kind.parent || this.#winners.length === 0 || this.#sides < 2)) return undefined;
    const key = origins.goal ? dotted(origins.goal) : kind.id;
    if (!this.#defined.has(key))
      this.#defined.set(key, goal === undefined ? this.#winning(kind) : this.#own(kind, origins.goal as Path, goal));
    return this.#defined.get(key);
  }

  #winnerNamed(winner: string): ReturnType<typeof meaningsOf>[number] | undefined {
    return meaningsOf(this.#compilation.symbols, winner).at(-1);
  }

  #favours(winner: string, { kind, index }: Seat): boolean {
    const meaning = this.#winnerNamed(winner);
    if (!meaning || meaning.kind !== kind) return meaning !== undefined && lineage(kind).includes(meaning.kind);
    return index >= meaning.first && index < meaning.first + meaning.count;
  }

  /** A player also wins when the entity that it lies within does. */
  #winning(owner: Kind): Goal {
    const formula = this.#compilation.define({ path: ["players"], owner, stage: Stage.Ended }, (checker) => {
      const isWinner = (winner: string): Node => {
        const meaning = this.#winnerNamed(winner);
        const own = meaning && enclosing(checker, meaning.kind);
        if (!meaning || !own) return FALSE;
        return and(
          compare(own, ">=", constant(meaning.first)),
          compare(own, "<", constant(meaning.first + meaning.count)),
        );
      };
      return this.#winners.reduce<Node>(
        (rest, [ending, winner]) => choose(make("ended", "truth", [], { ending }), isWinner(winner), rest),
        constant(1 / this.#sides),
      );
    });
    return { formula, readsMetrics: false };
  }

  #own(owner: Kind, path: Path, source: FormulaSource): Goal {
    const { symbols } = this.#compilation;
    const goal = { formula: 0, readsMetrics: false };
    const special: CheckOptions["special"] = {
      names: symbols.metrics,
      check: ({ type, name }, { entered }) => {
        const isMetric = type === "name" && entered.length === 1 && symbols.metrics.has(name);
        const isOwn = lineage(owner).some(({ parent, cells }) => parent && cells.has(name));
        const column = isMetric && !isOwn ? this.#metrics.get(name) : undefined;
        goal.readsMetrics ||= column !== undefined;
        return column && load(column);
      },
    };
    const noDraws = "a goal cannot be random; draw it in a metric instead";
    const options = { path, owner, stage: Stage.Ended, special, noDraws, onFault: this.#onFault };
    goal.formula = this.#compilation.define(options, (checker) => checker.formula(path, source));
    return goal;
  }
}
