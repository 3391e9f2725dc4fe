// Resolves what stands where a kind does: a kind, a pile, or an entity's neighbours.
import { sumOf } from "../../common/numbers.ts";
import { quoted } from "../../scenario/problem.ts";
import { unknown } from "../../scenario/suggest.ts";
import { constant, get, kindOf } from "../ir/build.ts";
import { make, type Node } from "../ir/nodes.ts";
import { isPile } from "../ir/piles.ts";
import { type Kind, type Link, lineage, type Pile, type Symbols } from "../ir/symbols.ts";
import type { Expression, Member } from "../syntax/expression.ts";
import { FormulaError } from "../syntax/lexer.ts";
import type { Checker } from "./checker.ts";
import { indexIn } from "./lists.ts";
import { ancestor, holderOf, kindNamed, type Scope, split } from "./names.ts";

export interface Collection {
  kind: Kind;
  /** The entity whose members, pile or neighbours these are. */
  holder: Node;
  over?: Pile | Link;
}

export function entitiesOf(scope: Scope, kind: Kind): Collection {
  return { kind, holder: holderOf(scope, kind) };
}

/** About how many it covers. */
export function breadthOf({ kind, holder, over }: Collection): number {
  if (isPile(over)) return Math.max(kind.entities.length, over.mostCards);
  const members = over
    ? sumOf(over.neighbours, ({ length }) => length)
    : (kind.roster?.capacity ?? kind.entities.length);
  return members / Math.max(1, kindOf(holder).entities.length);
}

function ownedBy({ piles, links }: Symbols, kind: Kind, id: string): Pile | Link | undefined {
  const link = links.get(id);
  return link?.kind === kind ? link : piles.find((pile) => pile.id === id && pile.owner === kind);
}

/** A pile or link of these entities, innermost first, or else a pile of the world. */
function find(scope: Scope, entered: readonly Node[], id: string): Collection | undefined {
  const { symbols } = scope;
  for (const entity of entered.toReversed()) {
    for (const kind of lineage(kindOf(entity)).slice(0, -1)) {
      const over = ownedBy(symbols, kind, id);
      if (over) return { kind: over.kind, holder: ancestor(entity, kind), over };
    }
  }
  const over = entered === scope.entered ? ownedBy(symbols, symbols.world, id.replace(/^piles\./, "")) : undefined;
  return over && { kind: over.kind, holder: constant(0, symbols.world), over };
}

const idsOf = ({ piles, links }: Symbols): string[] => [...piles.map(({ id }) => id), ...links.keys()];

/** False for a name that is a number here, though some pile or link elsewhere has it too. */
function isPileOrLink(scope: Scope, node: Expression): boolean {
  if (node.type === "member") {
    const kind = scope.symbols.kinds.get(node.kind.name);
    return (
      kind !== undefined && lineage(kind).some((one) => one.parent && ownedBy(scope.symbols, one, node.field.name))
    );
  }
  if (node.type !== "name") return false;
  const local = scope.lets.get(node.name);
  if (local) return local.over !== undefined;
  if (!idsOf(scope.symbols).includes(node.name.slice(node.name.lastIndexOf(".") + 1))) return false;
  const { entered, field } = split(scope, node);
  return find(scope, entered, field.name) !== undefined;
}

/** True if a function that also takes numbers should read this argument as a collection. */
export function isCollection(scope: Scope, node: Expression): boolean {
  return (node.type === "name" && scope.symbols.kinds.has(node.name)) || isPileOrLink(scope, node);
}

export function pileOrLinkNamed(checker: Checker, node: Expression): Collection | undefined {
  return isPileOrLink(checker, node) ? collectionNamed(checker, node) : undefined;
}

/** `owner` stands in for the entity that a `KIND[INDEX].` names. */
export function collectionNamed(checker: Checker, node: Expression, owner?: Node, noun?: string): Collection {
  const { symbols } = checker;
  if (node.type !== "name" && node.type !== "member")
    throw new FormulaError(`expected the name of a ${noun ?? nounFor(symbols)}`, node.at);
  const local = node.type === "name" ? checker.lets.get(node.name) : undefined;
  if (local?.over) return { kind: local.over.kind, holder: get(local), over: local.over };
  const kind = node.type === "name" && symbols.kinds.get(node.name);
  if (kind) return entitiesOf(checker, kind);
  const { entered, field } =
    node.type === "name" ? split(checker, node) : { entered: [owner ?? indexed(checker, node)], field: node.field };
  const found = find(checker, entered, field.name);
  if (!found) throw new FormulaError(explainUnknown(checker, entered, field.name, noun), field.at);
  return found;
}

function indexed(checker: Checker, { kind, index }: Member): Node {
  const owner = kindNamed(checker, kind);
  return make("entityAt", owner, [indexIn(checker, index, owner)]);
}

function nounFor({ piles, links }: Symbols): string {
  return ["kind", ...(piles.length > 0 ? ["pile"] : []), ...(links.size > 0 ? ["link"] : [])].join(" or ");
}

function explainUnknown(scope: Scope, entered: readonly Node[], name: string, noun?: string): string {
  const { symbols } = scope;
  const [pile, link] = [symbols.piles.find(({ id }) => id === name), symbols.links.get(name)];
  if (pile && !pile.owner.parent) return `${quoted(name)} is the world's pile; write just ${name}`;
  if (entered !== scope.entered && (pile || link)) return `a ${kindOf(entered[0]).id} has no ${quoted(name)}`;
  if (pile) return `each ${pile.owner.id} has its own ${quoted(name)}; say whose, as in ${pile.owner.id}[0].${name}`;
  if (link) {
    const { id } = link.kind;
    return `${quoted(name)} covers the neighbours of a ${id}, and this is not inside one; say which, as in ${id}[0].${name}`;
  }
  const ids = noun ? symbols.piles.map(({ id }) => id) : [...symbols.kinds.keys(), ...idsOf(symbols)];
  return unknown(noun ?? nounFor(symbols), name, ids);
}

export function linkNamed({ symbols: { links }, lets }: Scope, node: Expression): Link {
  const link = node.type === "name" ? (lets.get(node.name)?.over ?? links.get(node.name)) : undefined;
  if (link && !isPile(link)) return link;
  if (links.size === 0) throw new FormulaError("distance needs a link; declare one under [links]", node.at);
  if (node.type === "name" && node.name !== "index")
    throw new FormulaError(unknown("link", node.name, links.keys()), node.at);
  throw new FormulaError(`the link comes first: distance(${[...links.keys()][0]}, i, j)`, node.at);
}
