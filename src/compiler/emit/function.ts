import type { Program, Run } from "../../generated/layout.ts";
import type { Finding } from "../../scenario/problem.ts";
import { kindOf } from "../ir/build.ts";
import type { Address, Region } from "../ir/image.ts";
import {
  Effect,
  type IrFunction,
  type Local,
  type Node,
  type NodeOf,
  type Op,
  type SpecialisedOp,
  type Type,
} from "../ir/nodes.ts";
import { type Cell, type Pile, type Site, Stage } from "../ir/symbols.ts";
import { NEAR_PASSES, passAddress } from "./pass-address.ts";
import { actorOf } from "./rosters.ts";
import * as wasm from "./wasm/code.ts";
import { type Code, F64, f64, I32, I64, i32, i64, rarely, type ValueType, type Variable } from "./wasm/code.ts";
import { callCore } from "./wasm/module.ts";

/** Consecutive random streams. The words of each start `step` bytes after those of the one before. */
export interface Streams {
  first: Address;
  count: number;
  keys: Address;
  words: Address;
  step: number;
  /** As in the core's `Stream`. */
  stride: number;
  /** The first one's place among the scenario's labels. */
  firstLabel: number;
}

/** What the emitter needs of the scenario's layout. */
export interface Target {
  /** True for a replay, whose formulas report what they do. */
  traced: boolean;
  /** True if the exact solver may take over its draws. */
  isSolvable: boolean;
  /** A search asks whether its rollouts drew anything, so with one no word may be fetched in advance. */
  searches: boolean;
  memory: {
    tables: Region;
    scratch: Region;
    cache: Region;
    run(field: keyof typeof Run.fields): Address;
    programField(field: keyof typeof Program.fields): Address;
    hasRoomForStreams(count: number): boolean;
    streams(labels: readonly string[], user?: IrFunction, mayInterleave?: boolean): Streams;
  };
  /** The core's records for the cells that statements write. */
  manifest: { parameters: ReadonlyMap<Cell, Address>; spreadables: ReadonlyMap<Cell, Address> };
  /** The emitter numbers each site by adding it here. */
  sites: Site[];
  report(finding: Finding): void;
  functionAt(formula: number): IrFunction;
  /** Something made once for a pair of keys. */
  shared<T>(owner: object, key: unknown, make: () => T): T;
}

export type Emitters<Ops extends Op = Exclude<Op, SpecialisedOp>> = {
  [O in Ops]: (out: FunctionEmitter, node: NodeOf<O>) => Code;
};

/** What differs from one point of a function to another. */
interface Context {
  site?: Site;
  /** The number of that site. */
  siteId: Code;
  /** A draw here reads the stream of `holder`, at `clock × stride + slot`. */
  holder: Node;
  slot: Code;
  stride: number;
  /** The run's clock, where a local has it. */
  clock?: Code;
  /** In a loop of unknown length, its pass takes the clock's place. `spread` addresses of these lie in one tick. */
  pass?: { address: Code; spread: number };
  /** For a trial: reports what the loops around it hold that no local does. */
  loopState?: Code;
  /** In a `say`, the block that a fault leaves. */
  onFault?: object;
  /** How far each loop around it has got. */
  counters?: readonly Code[];
  /** In a value that is worked out before it is known to be wanted: whether it is. */
  guard?: Code;
  /** Its speed does not matter. */
  isRare?: boolean;
  /** False where a condition may skip this point. */
  isCertain: boolean;
}

/** Every function has these, so code that uses no other local can stand in any. */
export const [ENTITY, ARGUMENT, SCRATCH, SITE] = [0, 1, 2, 3].map(wasm.localAt);
const PARAMETERS = 2;

/** Past this many addresses in a tick, passes are only hashed, so that none overflows. */
const MAX_SPREAD = 4096;

/**
 * A browser compiles a function in memory that grows as its locals times its branches: gigabytes, for a list of 9,000
 * statements. Further locals therefore lie in scratch memory, which is safe because no function calls itself.
 */
export const MAX_LOCALS = 128;

export const valueType = (type: Type): ValueType => (type === "number" ? F64 : I32);

/** Turns the IR of one function into wasm. */
export class FunctionEmitter {
  readonly target: Target;
  readonly source: IrFunction;
  /** It starts with those of `SCRATCH` and `SITE`. */
  readonly locals: ValueType[] = [F64, I32];
  /** The entity that a change or a fault is put down to. */
  readonly actor: Code;
  context: Context;
  /** The draws made exactly once whenever it runs. Their streams move in step, so one check serves all. */
  steady?: { streams: Streams[]; offset: Variable };
  /** Set at a choice. A projection takes another branch there, so no later draw may use what was fetched at the start. */
  mayHaveBranched = false;
  forcedDraws = 0;
  /** The size of the loops that have been written out. */
  growth = 0;
  /** By label and kind. The cases of a kind's formula share theirs. */
  readonly streams = new Map<string, Streams>();

  readonly #emitters: Emitters;
  readonly #variables = new Map<Local, Variable>();
  protected maxLocals = MAX_LOCALS;

  constructor(target: Target, source: IrFunction, emitters: Emitters) {
    const { self, paysShare } = source;
    this.target = target;
    this.source = source;
    this.#emitters = emitters;
    const siteId = paysShare ? i32.load(target.memory.run("site")) : wasm.ZERO;
    this.context = { site: undefined, siteId, holder: self, slot: wasm.ZERO, stride: 1, isCertain: true };
    const { roster } = kindOf(self);
    const own = roster ? actorOf(roster, this.emit(self)) : this.emit(self);
    this.actor = paysShare ? i32.load(target.memory.run("actor")) : own;
  }

  /** Leaves an f64 for a number, nothing for `void`, and an i32 for any other type. */
  emit(node: Node): Code {
    return this.#emitters[node.op as keyof Emitters](this, node as never);
  }

  number(node: Node): Code {
    if (node.op === "const") return f64.const(node.value);
    if (node.type === "number") return this.emit(node);
    return node.type === "void" ? [this.emit(node), f64.const(0)] : f64.fromI32(this.emit(node));
  }

  as(type: Type, node: Node): Code {
    return type === "number" ? this.number(node) : this.emit(node);
  }

  /** An emitter at the same point, for code that will be thrown away. */
  spare(): FunctionEmitter {
    const spare = new FunctionEmitter(this.target, this.source, this.#emitters);
    spare.context = this.context;
    return spare;
  }

  within<T>(changes: Partial<Context>, emit: () => T): T {
    const { context } = this;
    this.context = { ...context, ...changes };
    const code = emit();
    this.context = context;
    return code;
  }

  /** Emits code that runs only under some condition. */
  sometimes<T>(emit: () => T): T {
    return this.within({ isCertain: false }, emit);
  }

  counting<T>(counters: readonly Code[], emit: () => T): T {
    return this.target.isSolvable
      ? this.within({ counters: [...(this.context.counters ?? []), ...counters] }, emit)
      : emit();
  }

  /** Emits code that runs up to `count` times as often, each time with fresh draws. */
  inPass<T>(count: number, which: Code, emit: () => T): T {
    const { slot, stride } = this.context;
    const combined = stride === 1 ? which : i32.add(i32.mul(slot, i32.const(count)), which);
    return this.within({ slot: count === 1 ? slot : combined, stride: stride * count }, () =>
      this.counting([which], emit),
    );
  }

  /** The same for a loop of unknown length, which has these `effects`. Each pass must first run `begin`. */
  inOpenPass<T>(which: Code, effects: number, emit: (begin: Code) => T): T {
    if (!(effects & Effect.Draws)) return this.counting([which], () => emit([]));
    const outerSpread = (this.context.pass?.spread ?? 1) * this.context.stride;
    const hasNear = outerSpread <= MAX_SPREAD;
    const address = this.temporary(I64);
    const begin = address.set(passAddress(this.drawAddress(), which, hasNear, address));
    const pass = { address: address.get, spread: outerSpread * NEAR_PASSES };
    return this.within({ pass, slot: wasm.ZERO, stride: 1, isCertain: false }, () =>
      this.counting([which], () => emit(begin)),
    );
  }

  get clock(): Code {
    return this.context.clock ?? i32.load(this.target.memory.run("clock"));
  }

  /** Where a draw at this point reads its stream, as an i64. */
  drawAddress(): Code {
    const { pass, slot, stride } = this.context;
    const { stage = Stage.Playing, isTrial } = this.source;
    // A metric's draw must not depend on when its run happened to end, nor a score on when it is asked for.
    const isTimed = stage === Stage.Playing && !isTrial;
    const time = pass?.address ?? (isTimed ? i64.fromU32(this.clock) : i64.const(0));
    return stride === 1 ? time : i64.add(i64.mul(time, i64.const(stride)), i64.fromU32(slot));
  }

  /** The word that a draw at this point reads, as an i64, if it can be had without the stream's window. */
  directWord(_streams: Streams, _streamOffset: (itemBytes: number) => Code): Code | undefined {
    return undefined;
  }

  /** True if this build keeps the pile's row as running totals, in place of counts. */
  addsUp(_pile: Pile): boolean {
    return false;
  }

  temporary(type: ValueType): Variable {
    if (this.locals.length >= this.maxLocals)
      return wasm.spilledLocal(type, this.target.memory.scratch.allocate(type === wasm.V128 ? 16 : 8));
    return wasm.localAt(PARAMETERS + this.locals.push(type) - 1);
  }

  variable(local: Local): Variable {
    const variable = this.#variables.get(local) ?? this.temporary(valueType(local.type));
    this.#variables.set(local, variable);
    return variable;
  }

  /** The offset in bytes of this entity's item. */
  offsetOf(entity: Node, itemBytes: number): Code {
    return entity.op === "const" ? i32.const(entity.value * itemBytes) : wasm.times(this.emit(entity), itemBytes);
  }

  /** `otherwise` runs if the value that would have failed is not wanted. */
  failIf(condition: Code, fault: number, otherwise: Code = []): Code {
    const { guard } = this.context;
    return rarely(condition, guard ? wasm.when(guard, this.fail(fault), otherwise) : this.fail(fault));
  }

  protected fail(fault: number): Code {
    if (this.context.onFault) return wasm.branchOut(this.context.onFault);
    const { onFault } = this.source;
    if (onFault) return wasm.returns(this.number(onFault));
    return [callCore("failAt", i32.const(fault), this.context.siteId, this.actor), wasm.UNREACHABLE];
  }

  /** x - x is 0 unless x is NaN or infinite. Tested by its bits, V8 lays the failure out of the hot path. */
  finite(value: Code, fault: number): Code {
    const isBad = i64.above(i64.bitsOf(f64.sub(SCRATCH.tee(value), SCRATCH.get)), i64.const(1));
    return [this.failIf(isBad, fault), SCRATCH.get];
  }

  /** Makes this site the cause of what the core does next. */
  setCause(): Code {
    const { memory } = this.target;
    return [i32.store(memory.run("site"), this.context.siteId), i32.store(memory.run("actor"), this.actor)];
  }
}
