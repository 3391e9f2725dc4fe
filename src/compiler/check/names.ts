// Resolves names and paths.

import { quoted } from "../../scenario/problem.ts";
import { nearest, unknown } from "../../scenario/suggest.ts";
import { constant, get, kindOf, read } from "../ir/build.ts";
import { type Local, make, type Node } from "../ir/nodes.ts";
import { declaredEntity, declaredOrNone } from "../ir/rosters.ts";
import {
  ancestorsOf,
  type CardSymbol,
  type Cell,
  entityPath,
  type IncidentSymbol,
  type Kind,
  type KindFormula,
  lineage,
  ownerOf,
  Stage,
  type Symbols,
} from "../ir/symbols.ts";
import type { Expression, Name } from "../syntax/expression.ts";
import { FormulaError } from "../syntax/lexer.ts";

/** What a name can mean at one point of a formula. */
export interface Scope {
  symbols: Symbols;
  stage: Stage;
  /** The entities that this point is inside: first `self`, then one for each block or loop around it. */
  entered: readonly Node[];
  lets: ReadonlyMap<string, Local>;
  special?: { names: Iterable<string> };
  /** Present in a formula of a finished run. */
  watch?: unknown;
}

/** One entity's value of a cell. */
export interface Reference {
  cell: Cell;
  entity: Node;
}

const CONSTANTS = new Map(Object.entries({ pi: Math.PI, none: -1, true: 1, false: 0 }));

export function symbolNamed<T>(symbols: ReadonlyMap<string, T>, noun: string, node: Expression): T {
  if (node.type !== "name")
    throw new FormulaError(`expected the id of ${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`, node.at);
  const symbol = symbols.get(node.name);
  if (symbol === undefined) throw new FormulaError(unknown(noun, node.name, symbols.keys()), node.at);
  return symbol;
}

export function kindNamed({ symbols }: Scope, node: Expression): Kind {
  if (node.type !== "name") throw new FormulaError("expected the name of a kind", node.at);
  const pile = symbols.piles.find(({ id }) => id === node.name);
  if (pile) {
    const advice = `name a design, as in ${pile.kind.id}[pick(${pile.id}, 1)], or take a card with move 1 … as NAME`;
    throw new FormulaError(`${quoted(pile.id)} is a pile, which has no order; ${advice}`, node.at);
  }
  const link = symbols.links.get(node.name);
  if (link) {
    const advice = `name a neighbour through its kind, as in ${link.kind.id}[pick(${link.id}, 1)]`;
    throw new FormulaError(`${quoted(link.id)} is a link; ${advice}`, node.at);
  }
  if (!symbols.kinds.has(node.name)) refuseTable(symbols, node);
  return symbolNamed(symbols.kinds, "kind", node);
}

/** For `levels[2].xp` and `levels.xp[2]`. */
export function refuseTable({ tables }: Symbols, { name, at }: Name): void {
  const [id, column = "COLUMN"] = name.split(".");
  if (tables.has(id))
    throw new FormulaError(`${quoted(id)} is a table; read it by a key, as in lookup(${id}.${column}, KEY)`, at);
}

/** What `times` counts. */
export function countedNamed({ incidents, cards }: Symbols, node: Expression): IncidentSymbol | CardSymbol | null {
  const name = node.type === "name" ? node.name : "";
  if (incidents.get(name) && cards.get(name))
    throw new FormulaError(`"${name}" is both an incident and a card; rename one`, node.at);
  const counted = incidents.has(name) ? incidents.get(name) : cards.get(name);
  if (counted !== undefined) return counted;
  // It is neither, so this explains why.
  return symbolNamed(
    new Map<string, IncidentSymbol | CardSymbol | null>([...cards, ...incidents]),
    "incident or card",
    node,
  );
}

/** `outer` is the entity's kind or one that it lies within. */
export function ancestor(entity: Node, outer: Kind): Node {
  if (entity.type === outer) return entity;
  if (!outer.parent) return constant(0, outer);
  if (entity.op === "const") return constant(ancestorsOf(kindOf(entity), outer)[entity.value], outer);
  return make("ancestor", outer, [entity]);
}

/** The entity of this kind that the current point is inside, if there is one. */
export function enclosing({ entered }: Scope, kind: Kind): Node | undefined {
  const entity = entered.findLast((candidate) => lineage(kindOf(candidate)).includes(kind));
  return entity && ancestor(entity, kind);
}

/** Inside an entity, a kind nested in it covers only what that entity holds. Any other kind covers all the world's. */
export function holderOf({ entered, symbols }: Scope, kind: Kind): Node {
  const outerKinds = lineage(kind).slice(1, -1);
  return entered.findLast((entity) => outerKinds.includes(kindOf(entity))) ?? constant(0, symbols.world);
}

export function readName(scope: Scope, node: Name): Node {
  const local = scope.lets.get(node.name);
  if (local?.over)
    throw new FormulaError(`${quoted(node.name)} is not a number here; read it with count or total`, node.at);
  if (local) return get(local);
  const { entered, field } = split(scope, node);
  const innermost = entered[entered.length - 1];
  if (field.name === "index" && kindOf(innermost).parent)
    return { ...(innermost.op === "entityAt" ? innermost.args[0] : innermost) };
  const value = CONSTANTS.get(node.name);
  if (value !== undefined && !find(scope, entered, field.name)) return constant(value);
  const { cell, entity } = resolveIn(scope, entered, field);
  return read(cell, entity);
}

export function resolve(scope: Scope, node: Name): Reference {
  const { entered, field } = split(scope, node);
  return resolveIn(scope, entered, field);
}

/** The entity that `as` gave the first part of a dotted name. */
export function prefixEntity({ lets }: Scope, { name }: Name): Local | undefined {
  const local = lets.size > 0 && name.includes(".") ? lets.get(name.slice(0, name.indexOf("."))) : undefined;
  return typeof local?.type === "object" && !local.over ? local : undefined;
}

/** The entity that a name stands for by itself: one that `as` gave, `self`, an enclosing one's kind, or its path. */
export function entityNamed(scope: Scope, { name }: Name): Node | undefined {
  const { entities, kinds, tablesOfEntities } = scope.symbols;
  const local = scope.lets.get(name);
  if (local) return typeof local.type === "object" && !local.over ? get(local) : undefined;
  if (name === "self") return kindOf(scope.entered[0]).parent && scope.entered[0];
  const kind = kinds.get(name);
  if (kind)
    return find(scope, scope.entered, name) || formulaIn(scope.entered, name) ? undefined : enclosing(scope, kind);
  const entity = name.startsWith("entities.")
    ? entities.get(name.slice("entities.".length))
    : tablesOfEntities.get(name);
  return entity && declaredOrNone(entity.kind, entity.index);
}

/** Takes off a prefix that names an entity: a name from `as`, `self.`, `entities.ID.`, the path of its table, or the kind of an enclosing one. */
export function split(scope: Scope, node: Name): { entered: readonly Node[]; field: Name } {
  const { entities, kinds, paths } = scope.symbols;
  const whole = { entered: scope.entered, field: node };
  const named = prefixEntity(scope, node);
  if (!node.name.includes(".") || (!named && entities.size === 0 && paths.has(node.name))) return whole;
  const [head, ...rest] = node.name.split(".");
  const within = (entity: Node, parts: string[]): typeof whole => {
    const name = parts.join(".").replace(/^(vars|params)\./, "");
    return { entered: [entity], field: { type: "name", name, at: node.at + node.name.length - name.length } };
  };
  if (named) return within(named.mayBeNone ? make("entityAt", named.type, [get(named)]) : get(named), rest);
  // Once the run has started, an entity's path means its live state.
  const owned = ownerOf(scope.symbols, node.name);
  if (owned) {
    const live = within(constant(owned.owner.index, owned.owner.kind), owned.rest);
    const isLive = scope.stage !== Stage.Drawing && owned.owner.kind.cells.has(live.field.name);
    if (isLive || !paths.has(node.name)) return live;
  }
  const isSlot = paths.has(node.name) && (head !== "entities" || scope.stage === Stage.Drawing);
  if (isSlot) return whole;
  if (head === "self" && kindOf(scope.entered[0]).parent) return within(scope.entered[0], rest);

  if (head === "entities" && rest.length > 1) {
    const entity = entities.get(rest[0]);
    if (entity) return within(declaredEntity(entity.kind, entity.index), rest.slice(1));
    const copies = entities.has(`${rest[0]}_0`)
      ? `${quoted(rest[0])} has copies; name one, such as ${rest[0]}_0`
      : undefined;
    throw new FormulaError(copies ?? unknown("entity", rest[0], entities.keys()), node.at + "entities.".length);
  }

  const kind = kinds.get(head);
  if (!kind) return whole;
  const entity = enclosing(scope, kind);
  if (entity) return within(entity, rest);
  throw new FormulaError(`this is not inside a ${head}; say which, as in ${head}[0].${rest.join(".")}`, node.at);
}

/** The kind's formula that a name means, with the entity to work it out for. */
export function formulaNamed(scope: Scope, node: Name): ReturnType<typeof formulaIn> {
  if (!scope.symbols.hasFormulas) return undefined;
  const { entered, field } = split(scope, node);
  return formulaIn(entered, field.name);
}

export function formulaIn(entered: readonly Node[], name: string): { formula: KindFormula; entity: Node } | undefined {
  for (const inner of entered.toReversed()) {
    const kind = lineage(kindOf(inner)).find(
      ({ cells, formulas, parent }) => parent && (cells.has(name) || formulas?.has(name)),
    );
    const formula = kind?.formulas?.get(name);
    if (kind) return formula && { formula, entity: ancestor(inner, kind) };
  }
  return undefined;
}

/** Innermost scope first, and the world last. */
function find(scope: Scope, entered: readonly Node[], name: string): Reference | undefined {
  const { world, paths } = scope.symbols;
  for (let depth = entered.length - 1; depth >= 0; depth--) {
    for (let kind = kindOf(entered[depth]); kind.parent; kind = kind.parent) {
      const cell = kind.cells.get(name);
      if (cell) return { cell, entity: ancestor(entered[depth], kind) };
    }
  }
  // A prefix names an entity, so the rest must be that entity's.
  const cell = entered === scope.entered ? (world.cells.get(name) ?? paths.get(name)) : undefined;
  return cell && { cell, entity: constant(0, world) };
}

export function resolveIn(scope: Scope, entered: readonly Node[], node: Name): Reference {
  if (scope.symbols.hasFormulas && formulaIn(entered, node.name))
    throw new FormulaError(
      `${quoted(node.name)} cannot be changed: it is a formula; change what it reads, or make it a var`,
      node.at,
    );
  const found = find(scope, entered, node.name);
  if (!found) throw new FormulaError(explainUnknown(scope, entered, node.name), node.at);
  if (found.cell.from > scope.stage) {
    const known = found.cell.from === Stage.Ended ? "only once the run has ended" : "only once the run has started";
    throw new FormulaError(`${quoted(node.name)} has a value ${known}`, node.at);
  }
  return found;
}

function explainUnknown(scope: Scope, entered: readonly Node[], name: string): string {
  const { world, paths, kinds, tables, incidents, endings, entities } = scope.symbols;
  const scoped = entered
    .flatMap((entity) => lineage(kindOf(entity)).slice(0, -1))
    .flatMap((kind) => [...kind.cells.keys(), ...(kind.formulas?.keys() ?? [])]);
  if (scope.symbols.piles.some(({ id }) => id === name))
    return `${quoted(name)} is a pile, not a number; read it with count(${name}) or total(${name}, x), and change it with move`;
  if (scope.symbols.links.has(name))
    return `${quoted(name)} is a link, not a number; write count(${name}, condition), or each ${name}`;
  if (entered !== scope.entered)
    return unknown(`var or parameter of ${kindOf(entered[0]).id}`, name, [
      ...scoped,
      ...pathsWithin(scope, entered[0], name),
    ]);

  const owner = [...kinds.values()].find((kind) => kind.cells.has(name) || kind.formulas?.has(name));
  if (owner)
    return `each ${owner.id} has its own ${quoted(name)}; write total(${owner.id}, ${name}) or ${owner.id}[0].${name}`;
  if (scope.symbols.functions.has(name)) return `${quoted(name)} is a function; call it with brackets: ${name}(...)`;
  if (/^d\d+(k[hl]\d+)?$/.test(name)) return `unknown name ${quoted(name)}; dice always have a count, as in 1${name}`;
  const [head, ...rest] = name.split(".");
  const inner = kindOf(entered[entered.length - 1]);
  if (head === "self" && inner.parent && !kindOf(entered[0]).parent)
    return `self is the entity whose list is running, and this is the world's; name one, as in each ${inner.id} as NAME`;
  if (!scope.symbols.tablesOfEntities.has(name) && entityNamed(scope, { type: "name", name, at: 0 }))
    return `${quoted(name)} is an entity, not a number; write ${name}.index, or one of its values`;
  if (kinds.has(name))
    return `${quoted(name)} is a kind, not a number; write count(${name}), or ${name}[i] for one of them`;
  if (rest.length > 0 && scope.symbols.piles.some(({ id }) => id === head))
    return `${quoted(head)} is a pile; read it with count(${head}) or total(${head}, x)`;
  if (inner.parent && (name === "name" || name === "id"))
    return `unknown name ${quoted(name)}; to test which ${inner.id} this is, write index == 'ID'`;
  if (name === "index" || name === "self") return `"${name}" means something only inside an entity`;
  if (scope.symbols.metrics.has(name) && scope.watch && scope.stage !== Stage.Ended)
    return `${quoted(name)} is a metric, which has a value only once the run has ended; write its formula here`;
  if (scope.symbols.metrics.has(name)) return `only a gate can read a metric such as ${quoted(name)}; make it a var`;
  const missing = scope.symbols.withheld.get(name);
  if (missing) return `${quoted(name)} needs ${missing}`;
  if (tables.has(name)) return `${quoted(name)} is a table; read it with lookup or interpolate`;
  if (incidents.has(name)) return `${quoted(name)} is an incident; write active(${name}) or times(${name})`;
  if (endings.has(name)) return `${quoted(name)} is an ending; in a metric or a gate, write ended(${name})`;
  if (scope.lets.has(head) && rest.length > 0)
    return `${quoted(head)} is a number, not an entity; write KIND[${head}].${rest.join(".")}, or enter it: with KIND[${head}] as NAME`;
  const held = find(scope, entered, head)?.cell.of?.kind;
  if (held) return `${quoted(head)} holds which ${held.id} it is; write ${held.id}[${head}].${rest.join(".")}`;
  if ([...scope.symbols.lists.values()].some(({ names }) => names.includes(name)))
    return `a name from a list goes in quotes; write '${name}'`;
  if (tables.has(head)) return `${quoted(name)} is in a table; read it by a key, as in lookup(${name}, KEY)`;
  const entity = entities.get(head);
  if (entity && rest.length === 0 && entity.kind === inner && !inner.paths)
    return `unknown name ${quoted(name)}; to test which ${inner.id} this is, write index == '${name}'`;
  if (entity)
    return `unknown name ${quoted(name)}; did you mean "${[entityPath(entity.kind, entity.index), ...rest].join(".")}"?`;
  const siblings = [...scope.symbols.tablesOfEntities.keys()].filter((path) => path.startsWith(`${head}.`));
  if (siblings.length > 0 && rest.length > 0) return explainUnknownOwner(name, siblings);
  const choice = [...paths.keys()].find(
    (path) => paths.get(path)?.role.type === "flag" && path.split(".").includes(name),
  );
  if (choice) return `unknown name ${quoted(name)}; test for one choice by its path, such as ${choice}`;

  const visible = [...scope.lets.keys(), ...(scope.special?.names ?? []), ...scoped, ...world.cells.keys()];
  const near = nearest(name, [...visible, ...paths.keys()]);
  if (near) return unknown("name", name, [near]);
  const holder = rest.length === 1 && [...kinds.values()].find((kind) => kind.cells.has(rest[0]));
  const advice = holder ? `; a name lasts for the block that gives it, as in each ${holder.id} as ${head}` : "";
  return `unknown name ${quoted(name)}${advice}`;
}

/** For a path under a table of entities, such as `factions`, that is none of their values. */
function explainUnknownOwner(name: string, tables: readonly string[]): string {
  const [head, id] = name.split(".");
  if (tables.includes(name)) return `${quoted(name)} is not a number; write ${name}.index, or one of its values`;
  return unknown(
    head.replace(/s$/, ""),
    id,
    tables.map((path) => path.split(".")[1]),
  );
}

/** The deeper paths under an entity's table that end as `name` does, for a near miss such as `forces.amry.strength`. */
function pathsWithin(scope: Scope, entity: Node, name: string): string[] {
  const { paths } = kindOf(entity);
  if (!paths || entity.op !== "const" || !name.includes(".")) return [];
  const prefix = `${paths[entity.value]}.`;
  const inside = [...scope.symbols.paths.keys()].filter((path) => path.startsWith(prefix));
  return inside.map((path) => path.slice(prefix.length));
}
