// What follows a run for `first`, `at`, `peak` and `trough`. A scenario without them compiles none of this.
import type { Checker } from "../compiler/check/checker.ts";
import { freeIn, type Watch } from "../compiler/check/over-time.ts";
import {
  and,
  atSite,
  block,
  choose,
  compare,
  constant,
  declare,
  get,
  kindOf,
  load,
  MISSING,
  math,
  orElse,
  read,
  store,
} from "../compiler/ir/build.ts";
import type { Address } from "../compiler/ir/image.ts";
import { listOf } from "../compiler/ir/lists.ts";
import { Effect, type IrFunction, isSame, type Local, make, type Node, walk, withArgs } from "../compiler/ir/nodes.ts";
import { addressOf, type Cell, entityPath, type Site, Stage } from "../compiler/ir/symbols.ts";
import { readsOf } from "../compiler/passes/uses.ts";
import * as core from "../generated/layout.ts";
import { dotted, valueAt } from "../scenario/data.ts";
import type { Compilation } from "./compilation.ts";
import { ANY } from "./manifest.ts";

interface Watcher extends Watch {
  /** Its result so far, for each entity. NaN until it has one. */
  cell: Cell;
  /** For a probe, which must not end the run: infinite once its arithmetic has failed. */
  failure?: Address;
}

/** A watcher's function in the table. */
interface Update {
  watcher: Watcher;
  formula: number;
}

function replaced(node: Node, old: Node, fresh: Node): Node {
  if (node.op === old.op && isSame(node, old)) return fresh;
  return node.args.length === 0
    ? node
    : withArgs(
        node,
        node.args.map((arg) => replaced(arg, old, fresh)),
      );
}

export class Watchers {
  readonly #compilation: Compilation;
  readonly #watchers = new Map<Cell, Watcher>();

  constructor(compilation: Compilation) {
    this.#compilation = compilation;
  }

  readonly forMetric = (watch: Watch): Node => this.#add(watch, false);
  readonly forProbe = (watch: Watch): Node => this.#add(watch, true);

  #add(watch: Watch, isProbe: boolean): Node {
    const { memory, symbols } = this.#compilation;
    const { name, args, entity } = watch;
    const kind = entity ? kindOf(entity) : symbols.world;
    const address = memory.state.allocate(8 * kind.entities.length);
    const of = name === "first" ? undefined : listOf(args[args.length - 1]);
    const cell: Cell = {
      name,
      kind,
      address,
      of,
      role: { type: "fixed", refusal: "it is a result" },
      from: Stage.Ended,
    };
    for (const index of kind.entities.keys()) addressOf(cell, index).write("f64", NaN);
    const failure = isProbe ? memory.state.allocate(8) : undefined;
    this.#watchers.set(cell, { ...watch, cell, failure });

    const mayBeNone = entity?.op === "get" && entity.local.mayBeNone;
    const result = orElse(read(cell, mayBeNone ? make("entityAt", kind, [entity]) : entity), MISSING);
    if (!failure) return result;
    return block([
      declare({ type: "number" }, make("finite", "number", [load(failure)], { fault: core.Fault.NotFinite })),
      result,
    ]);
  }

  /** Call once the metrics and probes are built. The updates run just before `offerEndings`, which may be 0. */
  compile(offerEndings: number): void {
    if (this.#watchers.size === 0) return;
    const compilation = this.#compilation;
    const updates = compilation.functions
      .filter(({ stage }) => stage === Stage.Ended)
      .flatMap((ir) => this.#updatesOf(ir));
    const mayBeAtStart = ({ watcher: { name, args } }: Update): boolean =>
      name === "at" && (args[0].op !== "const" || args[0].value === 0);
    const opening = updates.filter(mayBeAtStart);
    const path = ["metrics"];
    compilation.memory.program.assign(core.Program, {
      afterStart:
        opening.length > 0 ? compilation.define({ path }, (checker) => block(this.#calls(checker, opening))) : 0,
      offerEndings: compilation.define({ path }, (checker) =>
        block([...this.#calls(checker, updates), ...(offerEndings ? [this.#call(offerEndings, checker.self)] : [])]),
      ),
    });
    compilation.flush();
  }

  #call(formula: number, entity: Node): Node {
    return declare({ type: "number" }, this.#compilation.call(formula, entity));
  }

  #calls(checker: Checker, updates: readonly Update[]): Node[] {
    return updates.map(({ watcher: { cell }, formula }) =>
      checker.enclosingOrEach(cell.kind, (entity) => this.#call(formula, entity)),
    );
  }

  #updatesOf(ir: IrFunction): Update[] {
    const found = new Map<Watcher, Site>();
    const lets = new Map<Local, Node | undefined>();
    walk(ir.body, (node, site) => {
      if (node.op === "let" || node.op === "set") lets.set(node.local, lets.has(node.local) ? undefined : node);
      const watcher = node.op === "read" && this.#watchers.get(node.cell);
      if (watcher && site) found.set(watcher, site);
    });
    return [...found].map(([watcher, site], order) => {
      if (!watcher.failure) this.#keep(watcher, ir, order);
      return { watcher, formula: this.#define(watcher, site, this.#numbersFor(watcher, site, ir, lets)) };
    });
  }

  /** A function's argument is worked out when the run has ended, so only one that never changes can be had sooner. */
  #numbersFor(watcher: Watcher, site: Site, ir: IrFunction, lets: ReadonlyMap<Local, Node | undefined>): Node[] {
    const isSteady = (body: Node): boolean =>
      !(body.effects & Effect.Draws) &&
      freeIn([body]).length === 0 &&
      (body.effects & Effect.Reads ? readsOf({ ...ir, body }).length > 0 : true) &&
      readsOf({ ...ir, body }).every(({ cell }) => cell.role.type === "parameter");
    const declarations = watcher.numbers.flatMap((local) => lets.get(local) ?? []).filter(isSteady);
    if (declarations.length < watcher.numbers.length) {
      const message = `${watcher.name} follows the run as it plays, so an argument or a let that it reads must be a number or a param`;
      this.#compilation.report({ path: site.path, offset: watcher.at, message });
    }
    return declarations;
  }

  #define(watcher: Watcher, site: Site, declarations: readonly Node[]): number {
    const { cell, entity, failure } = watcher;
    const onFault = failure && store(failure, constant(Infinity));
    return this.#compilation.define({ path: site.path, owner: cell.kind, onFault }, (checker) => {
      const args = watcher.args.map((arg) => (entity ? replaced(arg, entity, checker.self) : arg));
      const body = block([...declarations, this.#update(watcher, args, checker.self)]);
      walk(body, () => checker.spend());
      return atSite({ ...site, owner: cell.kind }, body);
    });
  }

  #update({ name, cell }: Watcher, args: readonly Node[], self: Node): Node {
    const ticks = read(this.#compilation.symbols.world.cells.get("ticks") as Cell);
    const old = read(cell, self);
    const isUnset = make("not", "truth", [compare(old, ">", constant(-Infinity))]);
    const keep = (value: Node): Node => make("overwrite", "void", [self, value], { cell });
    if (name === "first") return choose(and(isUnset, args[0]), keep(ticks));
    if (name === "at") return choose(and(isUnset, compare(ticks, "==", math("round", args[0]))), keep(args[1]));
    const now: Local = { type: "number" };
    return block([declare(now, args[0]), keep(orElse(math(name === "peak" ? "max" : "min", old, get(now)), get(now)))]);
  }

  /** Its name in a save holds the formula, so that an edited one starts afresh. */
  #keep({ cell }: Watcher, { path }: IrFunction, order: number): void {
    const { kind } = cell;
    const { document } = this.#compilation;
    const text = valueAt(document, [...path, "value"]) ?? valueAt(document, path);
    this.#compilation.manifest.keep(() =>
      kind.entities.map((_, index) => ({
        record: `${dotted(path)} = ${text}`,
        field: `${cell.name}.${order}${kind.parent ? ` of ${entityPath(kind, index)}` : ""}`,
        address: addressOf(cell, index),
        type: "f64",
        domain: ANY,
      })),
    );
  }
}
