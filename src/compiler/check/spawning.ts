// Turns `spawn` and `remove` into IR.
import { quoted } from "../../scenario/problem.ts";
import { unknown } from "../../scenario/suggest.ts";
import { block, constant, declare, get, kindOf, NOTHING, set } from "../ir/build.ts";
import { listOf } from "../ir/lists.ts";
import { Effect, type Local, make, type Node } from "../ir/nodes.ts";
import { type Kind, lineage } from "../ir/symbols.ts";
import type { Name } from "../syntax/expression.ts";
import { FormulaError } from "../syntax/lexer.ts";
import type { Remove, Spawn } from "../syntax/spawning.ts";
import { withEntity } from "./blocks.ts";
import type { Checker } from "./checker.ts";
import { indexIn } from "./lists.ts";
import type { Naming } from "./moves.ts";
import { enclosing, entityNamed, kindNamed, readName } from "./names.ts";

/** What is known of a kind's start formulas, which may be built later. */
const ANY_EFFECTS = Effect.Reads | Effect.Writes | Effect.Draws | Effect.MayFail;

function requireWorld({ symbols }: Checker, word: string, at: number): Set<string> {
  if (!symbols.removedKinds) throw new FormulaError(`${word} works only in the world model`, at);
  return symbols.removedKinds;
}

function spawnedKind(checker: Checker, name: Name): Kind {
  requireWorld(checker, "spawn", name.at);
  const { kinds, entities } = checker.symbols;
  const like = kinds.has(name.name) ? undefined : entities.get(name.name.replace(/^entities\./, ""));
  if (like)
    throw new FormulaError(`spawn takes a kind; write spawn ${like.kind.id} as new, and set its values`, name.at);
  const kind = kindNamed(checker, name);
  refuseDesign(checker, kind, "to gain a card, move it from a supply", name.at);
  if (kind.roster?.birth !== undefined) return kind;
  const advice = `give [kinds.${kind.id}] a capacity, the most that may exist at once`;
  throw new FormulaError(`to spawn a ${kind.id}, ${advice}`, name.at);
}

function refuseDesign({ symbols }: Checker, kind: Kind, advice: string, at: number): void {
  const pile = symbols.piles.find((one) => one.kind === kind);
  if (pile) throw new FormulaError(`each ${kind.id} is a design of the pile ${quoted(pile.id)}; ${advice}`, at);
}

export function checkSpawn(checker: Checker, { kind: name, as }: Spawn, naming: Naming): Node {
  const known = checker.symbols.kinds.get(name.name);
  const named = as && known && naming(known);
  const kind = spawnedKind(checker, name);
  const outer = kind.parent as Kind;
  const parent = outer.parent ? enclosing(checker, outer) : constant(0, outer);
  if (!parent) {
    const advice = `put this inside one, as in with ${outer.id}[0]`;
    throw new FormulaError(`each ${kind.id} lies within a ${outer.id}; ${advice}`, name.at);
  }
  const entity: Local = { type: kind };
  checker.spend(1 + kind.cells.size);
  const formula = kind.roster?.birth as number;
  return block([
    declare(entity, make("spawn", kind, [parent])),
    declare({ type: "number" }, make("call", "number", [get(entity)], { formula, effects: ANY_EFFECTS })),
    make("announce", "void", [get(entity)]),
    named ? set(named, get(entity)) : NOTHING,
  ]);
}

export function checkRemove(checker: Checker, { entity: syntax, at }: Remove): Node {
  const removedKinds = requireWorld(checker, "remove", at);
  const isIndexed = syntax?.type === "entity";
  const named = isIndexed ? undefined : syntax ? namedToRemove(checker, syntax) : current(checker, at);
  const kind = isIndexed ? kindNamed(checker, syntax.kind) : kindOf(named as Node);
  refuseDesign(checker, kind, "to trash a card, move it to a pile of its own", syntax?.at ?? at);
  removedKinds.add(kind.id);
  if (named?.op === "self") return make("remove", "void", [named], { isAfterList: true });
  const entity: Local = { type: kind };
  const index = isIndexed ? indexIn(checker, syntax.index, kind) : (named as Node);
  return withEntity(index, entity, make("remove", "void", [get(entity)], {}));
}

function current({ entered }: Checker, at: number): Node {
  const entity = entered[entered.length - 1];
  const kind = kindOf(entity);
  if (!kind.parent)
    throw new FormulaError("this is inside no entity; say which, as in remove KIND[INDEX], or put it in an each", at);
  const canSpawn = (one: Kind): boolean => lineage(one).some(({ roster }) => roster?.birth !== undefined);
  const outer = canSpawn(kind) ? undefined : entered.map(kindOf).findLast(canSpawn);
  if (outer) throw new FormulaError(`say which: remove ${outer.id}, or remove ${kind.id}`, at);
  return entity;
}

function namedToRemove(checker: Checker, name: Name): Node {
  const named = entityNamed(checker, name);
  if (named) return named;
  const { kinds, entities } = checker.symbols;
  const refuse = (message: string): never => {
    throw new FormulaError(message, name.at);
  };
  if (kinds.has(name.name))
    refuse(`this is not inside a ${name.name}; write remove ${name.name}[INDEX], or put it in each ${name.name}`);
  if (entities.has(name.name)) refuse(`write remove entities.${name.name}`);
  if (name.name.startsWith("entities.") && name.name.split(".").length === 2)
    refuse(unknown("entity", name.name.slice("entities.".length), entities.keys()));
  const kind = listOf(readName(checker, name))?.kind?.id ?? "KIND";
  return refuse(`${quoted(name.name)} is a number, not an entity; write remove ${kind}[${name.name}]`);
}
