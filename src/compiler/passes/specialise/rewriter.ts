// Rewrites one function for what is known. Each node becomes one that gives the same value, with its interval.
import { block, declare, get, kindOf, NOTHING, set } from "../../ir/build.ts";
import {
  Effect,
  type Interval,
  type IrFunction,
  type Local,
  make,
  type Node,
  type NodeOf,
  type Op,
  type Type,
  withArgs,
} from "../../ir/nodes.ts";
import { type Kind, Stage } from "../../ir/symbols.ts";
import { type Facts, GUESS } from "./facts.ts";
import { ANYTHING, INTEGERS, TRUTHS, wholes } from "./intervals.ts";
import type { Survey } from "./survey.ts";
import { after, held, intervalOf, isInteger, known, narrowed, typeFor, ZERO } from "./values.ts";

export type Rules = { [O in Op]?: (rewriter: Rewriter, node: NodeOf<O>) => Node };

/** What the functions of one build share. */
export interface Setting {
  rules: Rules;
  facts: Facts;
  survey: Survey;
  /** A search counts draws, so with one none may be added or left out. */
  searches: boolean;
  /** How many more nodes writing out loops and calls may add. */
  room: number;
  /** For `resultOf`, while the facts stay as they are. */
  results: Map<IrFunction, Node>;
  /** Those that have been written out somewhere. */
  inlined: Set<IrFunction>;
}

/** The entity whose streams a draw reads, as the scenario's function has it and as the new one does. */
interface Holder {
  source: Node;
  node: Node;
}

const MAX_INLINED_NODES = 2500;
const COUNTERS = wholes(0, GUESS.high);

export const entitiesOf = ({ entities }: Kind, low = 0): Interval => wholes(low, Math.max(low, entities.length - 1));

/** The emitter finds an entity's kind in its type. */
export const asType = (type: Type, node: Node): Node => (node.type === type ? node : { ...node, type });

export class Rewriter {
  readonly setting: Setting;
  readonly facts: Facts;
  readonly #source: IrFunction;
  readonly #locals = new Map<Local, Node>();
  #self: Node;
  holder: Holder;
  /** Values of the clock's cells that are quicker to have than to read. */
  readonly shortcuts = new Map<object, Node>();
  /** Set while a list's starts and resolutions need no queue. */
  serve?: (request: NodeOf<"request">, entity: Node) => Node;

  /** True for the tick loop, whose draws may be read from tapes. */
  readonly isInLoop: boolean;

  constructor(setting: Setting, source: IrFunction, isInLoop = false) {
    this.isInLoop = isInLoop;
    this.setting = setting;
    this.facts = setting.facts;
    this.#source = source;
    this.#self = { ...source.self, interval: entitiesOf(kindOf(source.self)) };
    this.holder = { source: source.self, node: this.#self };
  }

  rewrite(node: Node): Node {
    const rule = this.setting.rules[node.op];
    const result = node.op === "self" ? this.#self : rule ? rule(this, node as never) : this.unchanged(node);
    if (node.type === "void" || node.type === "number") return result;
    const whole = isInteger(result) ? result : narrowed(result, INTEGERS);
    return node.type === "integer" ? whole : asType(node.type, whole);
  }

  /** A statement that stands for a value gives 0. */
  value(node: Node): Node {
    return node.type === "void" ? after([this.rewrite(node)], ZERO) : this.rewrite(node);
  }

  /** The same operation on rewritten arguments. */
  unchanged(node: Node, interval?: Interval, args = node.args.map((arg) => this.rewrite(arg))): Node {
    const same = withArgs(node, args);
    if (node.type === "void") return same;
    // Marked as a write, a draw is neither moved nor left out.
    if (same.effects & Effect.Draws && this.setting.searches) same.effects |= Effect.Writes;
    const { type } = node;
    const usual =
      typeof type === "object" ? entitiesOf(type, -1) : { truth: TRUTHS, integer: INTEGERS }[type as string];
    return known(same, interval ?? usual ?? ANYTHING);
  }

  /** From here on, reading the local gives this. */
  name(local: Local, value: Node): void {
    this.#locals.set(local, value);
  }

  named(local: Local): Node {
    const value = this.#locals.get(local);
    if (!value) throw new Error("a local is read before it is declared");
    return value;
  }

  /** A local that an operation sets by itself, such as a loop's entity. */
  freshEntity(local: Local, kind: Kind): Local {
    const fresh: Local = { type: kind };
    this.name(local, { ...get(fresh), interval: entitiesOf(kind) });
    return fresh;
  }

  declare(local: Local, value: Node): Node {
    if (!this.setting.survey.changedLocals.has(local)) {
      const [use, setup] = held(value);
      this.name(local, use);
      return block(setup);
    }
    this.facts.write(local, intervalOf(value));
    const interval = this.setting.survey.counters.has(local) ? COUNTERS : this.facts.intervalOf(local);
    const fresh: Local = { type: typeFor(interval), isChanged: true };
    this.name(local, { ...get(fresh), interval });
    return declare(fresh, fresh.type === "number" ? value : narrowed(value, interval));
  }

  assign(local: Local, value: Node): Node {
    this.facts.write(local, intervalOf(value));
    const use = this.named(local) as NodeOf<"get">;
    return set(use.local, isInteger(use) ? narrowed(value, intervalOf(use)) : value);
  }

  /** Builds what runs with its draws in another entity's streams. */
  drawingAs<T>(holder: Holder, build: () => T): T {
    const outer = this.holder;
    this.holder = holder;
    const built = build();
    this.holder = outer;
    return built;
  }

  /** True if there is room for this many more nodes, which it then counts as taken. */
  takeRoom(nodes: number): boolean {
    if (nodes > this.setting.room) return false;
    this.setting.room -= nodes;
    return true;
  }

  /** A function's value for this entity, written out here if it can be. */
  call(formula: number, entity: Node, type: Type = "number"): Node {
    const { source, size, mayReturn } = this.setting.survey.of(formula);
    const { body, only, stage = Stage.Playing } = source;
    const drawsAlike = !(body.effects & Effect.Draws) || (!only && stage === (this.#source.stage ?? Stage.Playing));
    if (!mayReturn && drawsAlike && size <= MAX_INLINED_NODES && this.takeRoom(size))
      return this.#inline(source, entity);
    const result = this.resultOf(formula);
    // The result's interval may rest on a guess, which only the call checks.
    const effects = body.effects | entity.effects | (result ? result.effects & Effect.MayFail : 0);
    const interval = result && type === "number" ? intervalOf(result) : undefined;
    return this.unchanged(make("call", type, [entity], { formula, effects }), interval, [entity]);
  }

  /** A function's body, for any entity, if that shows what it returns. */
  resultOf(formula: number): Node | undefined {
    const { survey, results } = this.setting;
    const { source, mayReturn } = survey.of(formula);
    if (mayReturn || source.body.type === "void") return undefined;
    if (!results.has(source))
      results.set(source, new Rewriter({ ...this.setting, room: 0 }, source).rewrite(source.body));
    return results.get(source);
  }

  #inline(source: IrFunction, entity: Node): Node {
    const { self, body } = source;
    this.setting.inlined.add(source);
    const outer = this.#self;
    const [use, setup] = held(entity);
    const node = asType(self.type, use);
    this.#self = node;
    const inner = this.drawingAs({ source: self, node }, () => this.rewrite(body));
    this.#self = outer;
    return after(setup, inside(node, inner, true));
  }
}

export function inside(entity: Node, body: Node, isCall = false): Node {
  if (body === NOTHING || !(body.effects & Effect.Draws)) return body;
  return { ...make("inside", body.type, [entity, body], { isCall }), interval: body.interval };
}
