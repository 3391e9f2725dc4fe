// What can influence what, in any order of statements: through values, and through whether a write happens at all.
import { kindOf } from "../ir/build.ts";
import type { Address } from "../ir/image.ts";
import { Effect, type IrFunction, type Node, ownEffects } from "../ir/nodes.ts";
import { isPile } from "../ir/piles.ts";
import { namersWithin } from "../ir/rosters.ts";
import type { Cell } from "../ir/symbols.ts";

/** A placed address, a local, a function's value, an incident, a card, or one of the three below. */
export type Thing = number | object;

export const DRAWS: Thing = {};
/** When and how the run ends. */
export const ENDING: Thing = {};
/** All state that has no cell, taken together. */
const OTHER: Thing = {};

export class Flow {
  readonly #influences = new Map<Thing, Thing[]>();
  readonly #functionAt: (formula: number) => IrFunction;
  readonly #callers = new Map<IrFunction, Thing>();

  constructor(functionAt: (formula: number) => IrFunction) {
    this.#functionAt = functionAt;
  }

  link(from: Thing, to: Thing): void {
    const known = this.#influences.get(from);
    if (known) known.push(to);
    else this.#influences.set(from, [to]);
  }

  /** Whether, and how often, this function runs. */
  callsOf(ir: IrFunction): Thing {
    if (!this.#callers.has(ir)) this.#callers.set(ir, {});
    return this.#callers.get(ir) as Thing;
  }

  /** Call once memory has been placed. */
  add(ir: IrFunction): void {
    this.#visit(ir.body, ir, this.callsOf(ir), ir);
  }

  /** All that these can influence, themselves included. */
  reachedFrom(...sources: Thing[]): Set<Thing> {
    const reached = new Set(sources);
    for (const thing of reached) for (const next of this.#influences.get(thing) ?? []) reached.add(next);
    return reached;
  }

  /** The node's value goes `into` something, and `control` decides whether the node runs. */
  #visit(node: Node, into: Thing, control: Thing, ir: IrFunction): void {
    if (node.op === "const") return;
    const [source, target] = [this.#sourceOf(node), targetOf(node)];
    if (source && node.type !== "void") this.link(source, into);
    if (node.op === "remove")
      for (const cell of namersWithin(kindOf(node.args[0]))) this.link(OTHER, cell.address.value);
    if (node.op === "call") this.link(control, this.callsOf(this.#functionAt(node.formula)));
    if (node.op === "assign" || node.op === "bounded")
      for (const bound of this.#boundsOf(node.cell)) this.link(bound, target ?? into);
    if (target) {
      this.link(control, target);
      if (ownEffects(node.op) & Effect.Draws) this.link(DRAWS, target);
    }
    // Whatever follows an early exit, or comes round again, depends on it.
    if (node.op === "exit") this.link(control, node.exit);
    if (node.op === "missing") {
      this.link(control, ir);
      this.link(control, this.callsOf(ir));
    }

    const branches = node.op === "if" || "entity" in node || node.args.some(({ type }) => type === "void");
    if (node.op === "block" || node.op === "site" || !branches) {
      for (const arg of node.args) this.#visit(arg, target ?? into, control, ir);
      return;
    }
    const [chooser, inner]: Thing[] = [{}, {}];
    this.link(chooser, inner);
    this.link(control, inner);
    if (node.type !== "void") this.link(chooser, into);
    if (target) this.link(chooser, target);
    if ("entity" in node) this.link(chooser, node.entity);
    if (node.op === "exitable") this.link(node.exit, inner);
    if (source) this.link(source, chooser);
    for (const arg of node.args) this.#visit(arg, chooser, inner, ir);
  }

  #sourceOf(node: Node): Thing | undefined {
    if (node.op === "run" || ownEffects(node.op) & Effect.Draws) return DRAWS;
    if (node.op === "read" || node.op === "base") return node.cell.address.value;
    if (node.op === "get") return node.local;
    if (node.op === "load") return node.address.value;
    if (node.op === "table") return node.values.value;
    if (node.op === "times") return node.counted;
    if (node.op === "active" || node.op === "startedNow") return node.incident;
    if (node.op === "ended") return ENDING;
    if (node.op === "call") return this.#functionAt(node.formula);
    if ("kind" in node) return node.kind.roster || ("over" in node && isPile(node.over)) ? OTHER : undefined;
    if (node.op === "distance") return node.link.kind.roster && OTHER;
    if (node.op === "ancestor") return kindOf(node.args[0]).roster && OTHER;
    return ownEffects(node.op) & Effect.Reads && !("cell" in node) ? OTHER : undefined;
  }

  #boundsOf({ role }: Cell): Thing[] {
    const bounds = role.type === "var" ? [role.min, role.max] : [];
    const thingOf = (bound: Address | number): Thing =>
      typeof bound === "number" ? this.#functionAt(bound) : bound.value;
    return bounds.flatMap((bound) => (bound === undefined ? [] : [thingOf(bound)]));
  }
}

function targetOf(node: Node): Thing | undefined {
  if (node.op === "let" || node.op === "set") return node.local;
  if (!(ownEffects(node.op) & Effect.Writes)) return undefined;
  if ("cell" in node) return node.cell.address.value;
  if (node.op === "store") return node.address.value;
  if (node.op === "request" || node.op === "roll") return node.incident;
  if (node.op === "deal") return node.card;
  if (node.op === "callCore" && node.name === "offerEnding") return ENDING;
  return OTHER;
}
