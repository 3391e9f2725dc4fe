import { atOnce, isSliceOver, type Steps } from "../../common/slices.ts";
import { FIRST_FORMULA } from "../../generated/layout.ts";
import type { Path } from "../../scenario/data.ts";
import type { Statements } from "../../scenario/fields.ts";
import { grouped, LIMITS } from "../../scenario/limits.ts";
import { type Finding, MAX_FINDINGS, stopsCompiling } from "../../scenario/problem.ts";
import { listOf } from "../../scenario/script.ts";
import { constant, NOTHING } from "../ir/build.ts";
import { type IrFunction, make, type Node, type Type } from "../ir/nodes.ts";
import { type Kind, type ParsedFormula, Stage, Symbols } from "../ir/symbols.ts";
import { parseList } from "../syntax/blocks.ts";
import { parseFormula } from "../syntax/expression.ts";
import { FormulaError } from "../syntax/lexer.ts";
import type { Statement } from "../syntax/statement.ts";
import { Checker, type CheckOptions } from "./checker.ts";
import { checkBlock } from "./statements.ts";

/** A kind's formula in more forms than this is the likely cause of a list that is too large. */
const MANY_CASES = 50;

/** One scenario being compiled: its names and its functions. */
export class Unit {
  readonly symbols = new Symbols();
  readonly findings: Finding[] = [];
  /** In the order of the core's function table. */
  readonly functions: IrFunction[] = [];
  readonly statements = new Map<string, Statement>();
  /** An upper bound on the operations in one tick. */
  stepsPerTick = 0;
  /** What loops of unknown length may add. No limit applies to it, since they seldom make every pass that they may. */
  stepsInLaterPasses = 0;
  readonly literals = new Map<Statement, Node>();
  readonly mistakes = new Set<string>();

  #errors = 0;
  readonly #pending: (() => void)[] = [];

  report(finding: Finding): void {
    this.findings.push(finding);
    if (stopsCompiling(finding)) this.#errors++;
  }

  /**
   * Reserves a place in the function table. `flush` builds the bodies in this order, once everything has been
   * declared, so a formula may name any part of the scenario.
   */
  define(options: CheckOptions, build: (checker: Checker) => Node): number {
    const { owner = this.symbols.world } = options;
    const self = owner.parent ? make("self", owner, []) : constant(0, owner);
    const defined: IrFunction = { self, body: NOTHING, steps: 0, ...options };
    this.onceDeclared(() => {
      const checker = new Checker(this, options, self);
      defined.body = build(checker);
      defined.steps = checker.steps;
      this.stepsInLaterPasses += checker.stepsInLaterPasses;
      this.#checkLimits(checker);
    });
    return FIRST_FORMULA + this.functions.push(defined) - 1;
  }

  /** Finds the mistakes in something of a kind that has no function of its own. Any name of any stage will do. */
  checkOnly({ path, owner }: { path: Path; owner: Kind }, build: (checker: Checker) => Node): void {
    const options = { path, owner, stage: Stage.Ended, watch: () => constant(0) };
    this.onceDeclared(() => build(new Checker(this, options, make("self", owner, []))));
  }

  /** Undefined after reporting a mistake. */
  parse(path: Path, text: string): ParsedFormula | undefined {
    try {
      return { path, text, syntax: parseFormula(text) };
    } catch (error) {
      if (!(error instanceof FormulaError)) throw error;
      this.report({ path, offset: error.at, message: error.message });
      return undefined;
    }
  }

  /** The statements at the checker's own key. `isHeld` marks a `while_active` list. */
  list(checker: Checker, statements: Statements, isHeld = false): Node {
    const lines = parseList(this, checker.path, listOf(statements));
    return checker.within({ isHeld }, () => checkBlock(checker, lines));
  }

  functionAt(formula: number): IrFunction {
    return this.functions[formula - FIRST_FORMULA];
  }

  /** A call of a function that was defined earlier. */
  call(formula: number, entity: Node, type: Type = "number"): Node {
    return make("call", type, [entity], { formula, effects: this.functionAt(formula).body.effects | entity.effects });
  }

  #checkLimits({ path, size, steps, widest }: Checker): void {
    const refuse = (message: string): void => this.report({ path, atKey: true, message });
    if (size > LIMITS.operations) {
      const advice =
        widest && widest.cases.length > MANY_CASES
          ? `; each use of ${widest.name} counts all ${grouped(widest.cases.length)} of its forms, so read it once with let, or keep what differs in params`
          : "";
      refuse(`this passes the limit of ${grouped(LIMITS.operations)} operations in one list, deck or scope${advice}`);
    }
    if (this.stepsPerTick <= LIMITS.stepsPerTick && this.stepsPerTick + steps > LIMITS.stepsPerTick) {
      refuse(`with this, a tick could take more than the limit of ${grouped(LIMITS.stepsPerTick)} steps`);
    }
    this.stepsPerTick += steps;
  }

  onceDeclared(work: () => void): void {
    this.#pending.push(work);
  }

  flush(): void {
    atOnce(this.flushing());
  }

  *flushing(): Steps {
    // Building one body may define another, which the loop then reaches.
    for (const build of this.#pending) {
      // Explaining a mistake takes a search of every name, and no more than this are shown.
      if (this.#errors < MAX_FINDINGS) build();
      if (isSliceOver()) yield;
    }
    this.#pending.length = 0;
  }
}
