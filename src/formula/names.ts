// Resolves names and paths to places in memory.
import { quoted } from "../scenario/problem.ts";
import { nearest, unknown } from "../scenario/suggest.ts";
import { ancestorIndex, enclosing } from "./entities.ts";
import type { Name } from "./expression.ts";
import { FormulaError } from "./lexer.ts";
import { type Frame, indexCode, offsetIn, type Place, type Routine } from "./routine.ts";
import { entityPath, lineage, ownerOf, Stage } from "./symbols.ts";
import { type Code, f64, i32, oneIf } from "./wasm/code.ts";

const CONSTANTS = new Map(Object.entries({ pi: Math.PI, none: -1, true: 1, false: 0 }));

export function readPlace({ cell, index }: Place): Code {
  if (cell.role.type === "flag") return oneIf(i32.eq(i32.load(cell.address), i32.const(cell.role.equals)));
  return f64.load(cell.address, offsetIn({ cell, index }));
}

export function readName(routine: Routine, node: Name): Code {
  const local = routine.lets.get(node.name);
  if (local) {
    routine.options.trial?.reads.push(local);
    return local.get;
  }
  const special = routine.options.special?.compile(node, routine);
  if (special) return special;

  const { frames, field } = split(routine, node);
  if (field.name === "index" && frames[frames.length - 1].kind.parent) {
    return f64.fromI32(indexCode(frames[frames.length - 1].index));
  }
  const constant = CONSTANTS.get(node.name);
  if (constant !== undefined && !find(routine, frames, field.name)) return f64.const(constant);
  return readIn(routine, frames, field);
}

export function readIn(routine: Routine, frames: readonly Frame[], node: Name): Code {
  const place = resolveIn(routine, frames, node);
  routine.options.trial?.reads.push(place.cell);
  const { firstReads } = routine.unit.symbols;
  if (!firstReads.has(place.cell)) firstReads.set(place.cell, routine.path);
  return readPlace(place);
}

export function resolvePlace(routine: Routine, node: Name): Place {
  const { frames, field } = split(routine, node);
  return resolveIn(routine, frames, field);
}

/** Takes off a prefix that names an entity: `self.`, `entities.ID.`, the path of its table, or the kind of an enclosing one. */
function split(routine: Routine, node: Name): { frames: readonly Frame[]; field: Name } {
  const { entities, kinds, paths } = routine.unit.symbols;
  if (!node.name.includes(".") || (entities.size === 0 && paths.has(node.name)))
    return { frames: routine.frames, field: node };
  const [head, ...rest] = node.name.split(".");
  const within = (frame: Frame, parts: string[]): { frames: Frame[]; field: Name } => {
    const name = parts.join(".").replace(/^(vars|params)\./, "");
    return { frames: [frame], field: { type: "name", name, at: node.at + node.name.length - name.length } };
  };
  // Once the run has started, an entity's path means its live state.
  const owned = ownerOf(routine.unit.symbols, node.name);
  if (owned) {
    const live = within(owned.owner, owned.rest);
    const isLive = routine.stage !== Stage.Drawing && owned.owner.kind.cells.has(live.field.name);
    if (isLive || !paths.has(node.name)) return live;
  }
  const isSlot = paths.has(node.name) && (head !== "entities" || routine.stage === Stage.Drawing);
  if (isSlot) return { frames: routine.frames, field: node };
  if (head === "self" && routine.self.kind.parent) return within(routine.self, rest);

  if (head === "entities" && rest.length > 1) {
    const entity = entities.get(rest[0]);
    if (entity) return within(entity, rest.slice(1));
    const copies = entities.has(`${rest[0]}_0`)
      ? `${quoted(rest[0])} has copies; name one, such as ${rest[0]}_0`
      : undefined;
    throw new FormulaError(copies ?? unknown("entity", rest[0], entities.keys()), node.at + "entities.".length);
  }

  const kind = kinds.get(head);
  if (!kind) return { frames: routine.frames, field: node };
  const index = enclosing(routine, kind);
  if (index !== undefined) return within({ kind, index }, rest);
  throw new FormulaError(`this is not inside a ${head}; say which, as in ${head}[0].${rest.join(".")}`, node.at);
}

/** Innermost scope first, and the world last. */
function find(routine: Routine, frames: readonly Frame[], name: string): Place | undefined {
  const { world, paths } = routine.unit.symbols;
  for (const frame of frames.toReversed()) {
    for (const kind of lineage(frame.kind).slice(0, -1)) {
      const cell = kind.cells.get(name);
      if (cell) return { cell, index: ancestorIndex(routine.unit, frame, kind) };
    }
  }
  // A prefix names an entity, so the rest must be that entity's.
  const cell = frames === routine.frames ? (world.cells.get(name) ?? paths.get(name)) : undefined;
  return cell && { cell, index: 0 };
}

export function resolveIn(routine: Routine, frames: readonly Frame[], node: Name): Place {
  const place = find(routine, frames, node.name);
  if (!place) throw new FormulaError(explainUnknown(routine, frames, node.name), node.at);
  if (place.cell.from > routine.stage) {
    const known = place.cell.from === Stage.Ended ? "only once the run has ended" : "only once the run has started";
    throw new FormulaError(`${quoted(node.name)} has a value ${known}`, node.at);
  }
  routine.reads.push(place);
  return place;
}

function explainUnknown(routine: Routine, frames: readonly Frame[], name: string): string {
  const { world, paths, kinds, tables, incidents, endings, entities } = routine.unit.symbols;
  const scoped = frames.flatMap((frame) => lineage(frame.kind).slice(0, -1)).flatMap((kind) => [...kind.cells.keys()]);
  if (frames !== routine.frames)
    return unknown(`var or parameter of ${frames[0].kind.id}`, name, [
      ...scoped,
      ...pathsWithin(routine, frames[0], name),
    ]);

  const owner = [...kinds.values()].find((kind) => kind.cells.has(name));
  if (owner)
    return `each ${owner.id} has its own ${quoted(name)}; write total(${owner.id}, ${name}) or ${owner.id}[0].${name}`;
  if (name === "index" || name === "self") return `"${name}" means something only inside an entity`;
  if (routine.unit.symbols.metrics.has(name))
    return `only a gate can read a metric such as ${quoted(name)}; make it a var`;
  const missing = routine.unit.symbols.withheld.get(name);
  if (missing) return `${quoted(name)} needs ${missing}`;
  if (tables.has(name)) return `${quoted(name)} is a table; read it with lookup or interpolate`;
  if (incidents.has(name)) return `${quoted(name)} is an incident; write active(${name}) or times(${name})`;
  if (endings.has(name)) return `${quoted(name)} is an ending; in a metric or a gate, write ended(${name})`;
  const [head, ...rest] = name.split(".");
  const entity = entities.get(head);
  if (entity)
    return `unknown name ${quoted(name)}; did you mean "${[entityPath(entity.kind, entity.index), ...rest].join(".")}"?`;
  const siblings = [...routine.unit.symbols.tablesOfEntities.keys()].filter((path) => path.startsWith(`${head}.`));
  if (siblings.length > 0 && rest.length > 0) return explainUnknownOwner(name, siblings);
  const choice = [...paths.keys()].find(
    (path) => paths.get(path)?.role.type === "flag" && path.split(".").includes(name),
  );
  if (choice) return `unknown name ${quoted(name)}; test for one choice by its path, such as ${choice}`;

  const visible = [...routine.lets.keys(), ...(routine.options.special?.names ?? []), ...scoped, ...world.cells.keys()];
  const near = nearest(name, [...visible, ...paths.keys()]);
  return near ? unknown("name", name, [near]) : `unknown name ${quoted(name)}`;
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
function pathsWithin(routine: Routine, { kind, index }: Frame, name: string): string[] {
  if (!kind.paths || typeof index !== "number" || !name.includes(".")) return [];
  const prefix = `${kind.paths[index]}.`;
  const inside = [...routine.unit.symbols.paths.keys()].filter((path) => path.startsWith(prefix));
  return inside.map((path) => path.slice(prefix.length));
}
