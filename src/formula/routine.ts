import { Fault } from "../generated/layout.ts";
import { dotted, type Path } from "../scenario/data.ts";
import type { Call, Name } from "./expression.ts";
import { FormulaError } from "./lexer.ts";
import type { SteadyDraws } from "./luck.ts";
import { type Cell, type Kind, Stage, strideOf } from "./symbols.ts";
import type { Trial } from "./trial.ts";
import type { Unit } from "./unit.ts";
import {
  type Code,
  F64,
  f64,
  I32,
  i32,
  i64,
  type Local,
  localAt,
  rarely,
  spilledLocal,
  UNREACHABLE,
  type ValueType,
} from "./wasm/code.ts";
import { callCore } from "./wasm/module.ts";

/** An entity's place in its kind: known now, or computed. */
export type Index = number | Code;

/** An entity whose names are in scope. */
export interface Frame {
  kind: Kind;
  index: Index;
}

/** One entity's value of a cell. */
export interface Place {
  cell: Cell;
  index: Index;
}

/** Where draws made here find their words: in `holder`'s stream, at `moment × stride + slot`. */
export interface Luck {
  holder: Frame;
  slot: Code;
  stride: number;
}

export interface RoutineOptions {
  /** The key that it compiles. */
  path: Path;
  /** The kind whose entities it runs for; the world by default. */
  owner?: Kind;
  stage?: Stage;
  /** Labels its draws in place of the path. */
  label?: string;
  /** Why it may not draw at all. */
  noDraws?: string;
  /** What a fault does, if not end the run. */
  onFault?: Code;
  /** Its draws are forced, to weigh an option. */
  trial?: Trial;
  /** Names and functions that exist only here. They are tried first. */
  special?: {
    names: Iterable<string>;
    functions?: Iterable<string>;
    compile(node: Name | Call, routine: Routine): Code | undefined;
  };
}

const ENTITY = localAt(0);
export const VALUE = localAt(1);
const PARAMETERS = 2;
// Every routine has these two, so code that uses no other local can stand in any.
const SCRATCH = localAt(PARAMETERS);
export const SITE = localAt(PARAMETERS + 1);

/**
 * A browser compiles a function in memory that grows as its locals times its branches: gigabytes, for a list of 9,000
 * statements. Further locals therefore lie in scratch memory, which is safe because no routine calls itself.
 */
export const MAX_LOCALS = 128;

export function indexCode(index: Index): Code {
  return typeof index === "number" ? i32.const(index) : index;
}

/** The offset in bytes of this entity's item. */
export function offsetOf(index: Index, itemBytes: number): Code {
  return typeof index === "number" ? i32.const(index * itemBytes) : i32.mul(index, i32.const(itemBytes));
}

/** The offset in bytes of a place from its cell's address. */
export function offsetIn({ cell, index }: Place): Code {
  return offsetOf(index, strideOf(cell));
}

/** One wasm function being built, and what is in scope at the current point of it. */
export class Routine {
  readonly unit: Unit;
  readonly options: RoutineOptions;
  readonly stage: Stage;
  readonly self: Frame;
  readonly locals: ValueType[] = [F64, I32];
  /** Runs first, since a local starts at zero. */
  readonly clearSpills: Code[] = [];
  readonly reads: Place[] = [];
  /** Operations as written, and an upper bound on those run in a tick. */
  size = 0;
  steps = 0;
  /** The places so far at which it can end a run in `error`. */
  faults = 0;
  steady: SteadyDraws | undefined;

  /** Innermost last. */
  frames: readonly Frame[];
  lets = new Map<string, Local>();
  luck: Luck;
  /** How many times a tick the current point may run. */
  repeats: number;
  /** False where a condition may skip the current point. */
  isCertain = true;
  /** The formula being compiled, and the stem of its draws' labels. */
  path: Path;
  label: string;
  /** Who takes the blame for a fault or a change here. */
  site: Code = i32.const(0);
  actor: Code;

  readonly #ordinals = new Map<string, number>();

  constructor(unit: Unit, options: RoutineOptions) {
    const kind = options.owner ?? unit.symbols.world;
    this.unit = unit;
    this.options = options;
    this.stage = options.stage ?? Stage.Playing;
    this.self = { kind, index: kind.parent ? ENTITY.get : 0 };
    this.frames = [this.self];
    this.luck = { holder: this.self, slot: i32.const(0), stride: 1 };
    this.repeats = kind.entities.length;
    this.path = options.path;
    this.label = options.label ?? dotted(options.path);
    this.actor = indexCode(this.self.index);
  }

  local(type: ValueType): Local {
    if (this.locals.length < MAX_LOCALS) return localAt(PARAMETERS + this.locals.push(type) - 1);
    const address = this.unit.memory.tables.allocate(8);
    this.clearSpills.push(i64.store(address, i64.const(0)));
    return spilledLocal(type, address);
  }

  /** Counts operations at the current point. */
  spend(operations = 1): void {
    this.size += operations;
    this.steps += operations * this.repeats;
  }

  /** Builds code, then restores everything that was in scope before. */
  scoped<T>(build: () => T): T {
    const { frames, lets, luck, repeats, isCertain, path, label, site } = this;
    try {
      return build();
    } finally {
      this.frames = frames;
      this.lets = lets;
      this.luck = luck;
      this.repeats = repeats;
      this.isCertain = isCertain;
      this.path = path;
      this.label = label;
      this.site = site;
    }
  }

  /** Builds code that runs only under some condition. */
  sometimes<T>(build: () => T): T {
    return this.scoped(() => {
      this.isCertain = false;
      return build();
    });
  }

  /** Builds the code of one formula or statement. A mistake in it is reported, and compiling goes on. */
  at(path: Path, text: string, build: () => Code, fallback: Code): Code {
    return this.scoped(() => {
      this.spend();
      this.path = path;
      this.label = this.options.label ?? dotted(path);
      this.site = this.addSite(path, text);
      try {
        const { trial } = this.options;
        return trial ? [trial.startStatement(this), build()] : build();
      } catch (error) {
        if (!(error instanceof FormulaError)) throw error;
        this.unit.report({ path, offset: error.at, message: error.message });
        return fallback;
      }
    });
  }

  addSite(path: Path, text: string): Code {
    return i32.const(this.unit.sites.push({ path, text: text.trim(), owner: this.self.kind }) - 1);
  }

  /** The label of the next draw: the stem, numbered from its second use. */
  nextLabel(): string {
    const ordinal = (this.#ordinals.get(this.label) ?? 0) + 1;
    this.#ordinals.set(this.label, ordinal);
    return ordinal === 1 ? this.label : `${this.label}#${ordinal}`;
  }

  /** From here the code runs up to `count` times as often, each time with fresh draws. */
  multiply(count: number, position: Code): void {
    const { holder, slot, stride } = this.luck;
    const outer = stride === 1 ? position : i32.add(i32.mul(slot, i32.const(count)), position);
    this.luck = { holder, slot: count === 1 ? slot : outer, stride: stride * count };
  }

  failIf(condition: Code, fault: number): Code {
    this.faults++;
    const fail = this.options.onFault ?? [callCore("failAt", i32.const(fault), this.site, this.actor), UNREACHABLE];
    return rarely(condition, fail);
  }

  /** The value, after failing if `isBad` holds of it. */
  checked(value: Code, isBad: (value: Code) => Code, fault: number): Code {
    return [SCRATCH.set(value), this.failIf(isBad(SCRATCH.get), fault), SCRATCH.get];
  }

  /** x - x is 0 unless x is NaN or infinite. Tested by its bits, V8 lays the failure out of the hot path. */
  finite(value: Code, fault: number = Fault.NotFinite): Code {
    return this.checked(value, (x) => i64.above(i64.bitsOf(f64.sub(x, x)), i64.const(1)), fault);
  }

  /** Makes this statement the cause of what the core does next. */
  takeBlame(): Code {
    const { memory } = this.unit;
    return [i32.store(memory.run("site"), this.site), i32.store(memory.run("actor"), this.actor)];
  }
}
