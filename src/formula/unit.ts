import { FIRST_FORMULA } from "../generated/layout.ts";
import type { Path } from "../scenario/data.ts";
import { grouped, LIMITS } from "../scenario/limits.ts";
import { type Finding, MOST_FINDINGS, stopsCompiling } from "../scenario/problem.ts";
import type { Literal } from "./literals.ts";
import { prepareSteadyDraws } from "./luck.ts";
import { Manifest } from "./manifest.ts";
import { Memory } from "./memory.ts";
import { Routine, type RoutineOptions } from "./routine.ts";
import type { Statement } from "./statement.ts";
import { type Cell, type Kind, Symbols } from "./symbols.ts";
import { Assembler, type Span } from "./wasm/assembler.ts";
import type { Code } from "./wasm/code.ts";
import { writeBody } from "./wasm/module.ts";

/** A formula or statement that a change, an effect or a fault can be traced to. */
export interface Site {
  path: Path;
  text: string;
  /** The kind that `run.actor` indexes. */
  owner: Kind;
}

/** One scenario being compiled: its memory, its names and its functions. */
export class Unit {
  readonly memory = new Memory();
  readonly symbols = new Symbols();
  readonly manifest = new Manifest();
  readonly findings: Finding[] = [];
  /** Site 0 is the engine itself. */
  readonly sites: Site[] = [{ path: [], text: "", owner: this.symbols.world }];
  readonly functions = new Assembler();
  readonly bodies: Span[] = [];
  /** The cells whose changes a trace may report. */
  readonly changing = new Set<Cell>();
  /** The lines of plain numbers that have been built so far. */
  readonly literals = new Map<Statement, Literal>();
  /** An upper bound on the operations in one tick. */
  stepsPerTick = 0;
  /** True when compiling for a replay, whose formulas report what they do. */
  readonly traced: boolean;

  #errors = 0;
  readonly #pending: (() => void)[] = [];
  readonly #shared = new Map<object, Map<unknown, unknown>>();

  constructor(traced: boolean) {
    this.traced = traced;
  }

  report(finding: Finding): void {
    this.findings.push(finding);
    if (stopsCompiling(finding)) this.#errors++;
  }

  /**
   * Reserves a place in the function table. The body is built by `flush`, once everything has been declared,
   * so a formula may name any part of the scenario.
   */
  define(options: RoutineOptions, build: (routine: Routine) => Code): number {
    const index = this.bodies.push([0, 0]) - 1;
    this.onceDeclared(() => {
      const routine = new Routine(this, options);
      const code = build(routine);
      const whole = [routine.clearSpills, prepareSteadyDraws(routine), code];
      this.bodies[index] = writeBody(this.functions, routine.locals, whole);
      this.#checkLimits(routine);
    });
    return FIRST_FORMULA + index;
  }

  #checkLimits({ options: { path }, size, steps }: Routine): void {
    const refuse = (message: string): void => this.report({ path, atKey: true, message });
    if (size > LIMITS.operations) {
      refuse(`this passes the limit of ${grouped(LIMITS.operations)} operations in one list, deck or scope`);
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
    // Building one body may define another, which the loop then reaches.
    for (const build of this.#pending) {
      // Explaining a mistake takes a search of every name, and no more than this are shown.
      if (this.#errors < MOST_FINDINGS) build();
    }
    this.#pending.length = 0;
  }

  /** Something made once for a pair of keys, such as a cell's parameter records. */
  shared<T>(owner: object, key: unknown, make: () => T): T {
    const made = this.#shared.get(owner) ?? new Map<unknown, unknown>();
    this.#shared.set(owner, made);
    if (!made.has(key)) made.set(key, make());
    return made.get(key) as T;
  }
}
