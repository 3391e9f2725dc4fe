import type { Kind } from "../../compiler/ir/symbols.ts";
import type { Compilation } from "../../rules/compilation.ts";
import type { Population } from "../../rules/vars.ts";
import { sortedEntries } from "../../scenario/data.ts";
import type { DisplayText } from "../../scenario/fields.ts";
import { grouped, LIMITS } from "../../scenario/limits.ts";
import { quoted } from "../../scenario/problem.ts";
import { unknown } from "../../scenario/suggest.ts";
import type { Entity, World } from "./schema.ts";

/** The entities that one `[entities.ID]` makes. */
export interface Group extends Population {
  kind: Kind;
  /** True if they are numbered, so that none is called by the id alone. */
  copies: boolean;
}

/** Fills each kind with its entities, in running order. */
export function declareEntities(compilation: Compilation<World>): Map<string, Group> {
  const { document, symbols } = compilation;
  const declared = sortedEntries(document.entities).sort(([, a], [, b]) => (a.order ?? 0) - (b.order ?? 0));
  for (const [id, { kind }] of declared.filter(([, entity]) => !symbols.kinds.has(entity.kind))) {
    compilation.report({ path: ["entities", id, "kind"], message: unknown("kind", kind, symbols.kinds.keys()) });
  }

  const groups = new Map<string, Group>();
  for (const kind of symbols.kinds.values()) {
    for (const [id, entity] of declared.filter(([, candidate]) => candidate.kind === kind.id)) {
      groups.set(id, populate(compilation, id, entity, kind, holdersOf(compilation, id, entity, kind, groups)));
    }
  }
  return groups;
}

type Holders = Pick<Group, "first" | "count" | "copies">;
const THE_FIRST: Holders = { first: 0, count: 1, copies: false };

/** The entities of the parent kind that `within` names: one, or all the copies of one. */
function holdersOf(
  compilation: Compilation<World>,
  id: string,
  { within }: Entity,
  kind: Kind,
  groups: ReadonlyMap<string, Group>,
): Holders {
  const parent = kind.parent as Kind;
  const refuse = (message: string): Holders => {
    compilation.report({ path: ["entities", id, "within"], message });
    return THE_FIRST;
  };
  if (!parent.parent) {
    return within === undefined || within === "world"
      ? THE_FIRST
      : refuse(`the kind ${kind.id} lies within no other kind`);
  }
  if (within === undefined) return refuse(`is missing; each ${kind.id} lies within a ${parent.id}`);

  const group = groups.get(within);
  if (group?.kind === parent) return group;
  const copy = compilation.symbols.entities.get(within);
  if (copy?.kind === parent) return { ...THE_FIRST, first: copy.index };
  if (Object.hasOwn(compilation.document.entities, within)) return refuse(`${quoted(within)} is not a ${parent.id}`);
  return refuse(
    unknown(
      parent.id,
      within,
      [...groups].filter(([, other]) => other.kind === parent).map(([name]) => name),
    ),
  );
}

/** A copy is told from the others by the number in its id. */
function numbered(name: DisplayText, copy: number): DisplayText {
  if (typeof name !== "object") return `${name} ${copy}`;
  return Object.fromEntries(Object.entries(name).map(([language, text]) => [language, `${text} ${copy}`]));
}

function populate(compilation: Compilation<World>, id: string, entity: Entity, kind: Kind, holders: Holders): Group {
  const { document, symbols } = compilation;
  const path = ["entities", id];
  const each = entity.count ?? 1;
  const copies = entity.count !== undefined || holders.copies;
  const group = {
    path,
    kind,
    copies,
    first: kind.entities.length,
    count: each * holders.count,
    vars: entity.vars,
    params: entity.params,
    formulas: entity.formulas,
  };
  if (symbols.entities.size + group.count > LIMITS.entities) {
    compilation.report({
      path,
      atKey: true,
      message: `with this the world passes its limit of ${grouped(LIMITS.entities)} entities`,
    });
    return { ...group, count: 0 };
  }

  for (let copy = 0; copy < group.count; copy++) {
    const name = copies ? `${id}_${copy}` : id;
    if (copies && Object.hasOwn(document.entities, name)) {
      compilation.report({ path: ["entities", name], atKey: true, message: `a copy of ${quoted(id)} has this id too` });
    }
    symbols.entities.set(name, { kind, index: kind.entities.push(name) - 1 });
    if (entity.name !== undefined) {
      kind.names ??= [];
      kind.names[group.first + copy] = group.count > 1 ? numbered(entity.name, copy) : entity.name;
    }
    kind.parents.push(holders.first + Math.floor(copy / each));
  }
  return group;
}
