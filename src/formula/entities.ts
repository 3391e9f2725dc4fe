// Finding entities from inside a formula: the enclosing one, one by index, and loops over a kind.
import { Fault } from "../generated/layout.ts";
import { unknown } from "../scenario/suggest.ts";
import type { Expression } from "./expression.ts";
import { FormulaError } from "./lexer.ts";
import { type Frame, type Index, indexCode, offsetOf, type Routine } from "./routine.ts";
import { type Kind, lineage } from "./symbols.ts";
import type { Unit } from "./unit.ts";
import { type Code, F64, f64, I32, i32, loopWhile, when } from "./wasm/code.ts";
import type { Address } from "./wasm/image.ts";

export function kindNamed(routine: Routine, node: Expression): Kind {
  const { kinds } = routine.unit.symbols;
  if (node.type !== "name") throw new FormulaError("expected the name of a kind", node.at);
  const kind = kinds.get(node.name);
  if (!kind) throw new FormulaError(unknown("kind", node.name, kinds.keys()), node.at);
  return kind;
}

/** For each entity of `kind`, the index of the entity of `outer` that holds it. */
function ancestorsOf(kind: Kind, outer: Kind): number[] {
  if (!kind.parent || kind.parent === outer) return kind.parents;
  const above = ancestorsOf(kind.parent, outer);
  return kind.parents.map((parent) => above[parent]);
}

/** `outer` is the frame's kind or one that it lies within. */
export function ancestorIndex(unit: Unit, { kind, index }: Frame, outer: Kind): Index {
  if (kind === outer) return index;
  if (!outer.parent) return 0;
  if (typeof index === "number") return ancestorsOf(kind, outer)[index];
  const table = unit.shared(kind, outer, () => unit.memory.tables.integers(ancestorsOf(kind, outer)));
  return i32.load(table, offsetOf(index, 4));
}

/** The entity of this kind that the current point is inside, if there is one. */
export function enclosing(routine: Routine, kind: Kind): Index | undefined {
  const frame = routine.frames.findLast((candidate) => lineage(candidate.kind).includes(kind));
  return frame && ancestorIndex(routine.unit, frame, kind);
}

/** Runs `body` on the entity at a computed index, failing if there is none. */
export function atIndex(routine: Routine, kind: Kind, index: Code, body: (frame: Frame) => Code): Code {
  const [value, entity] = [routine.local(F64), routine.local(I32)];
  const isFraction = f64.ne(value.tee(index), f64.fromI32(entity.tee(i32.fromF64(value.get))));
  const isOutside = i32.or(i32.lt(entity.get, i32.const(0)), i32.ge(entity.get, i32.const(kind.entities.length)));
  return [routine.failIf(i32.or(isFraction, isOutside), Fault.BadIndex), body({ kind, index: entity.get })];
}

/** As `atIndex`, but index -1 does nothing. */
export function unlessNone(routine: Routine, kind: Kind, index: Code, body: (frame: Frame) => Code): Code {
  const value = routine.local(F64);
  return when(f64.ne(value.tee(index), f64.const(-1)), atIndex(routine, kind, value.get, body));
}

interface Members {
  /** Entity i of the outer kind holds `members[starts[i]]` up to `members[starts[i + 1]]`. */
  starts: Address;
  members: Address;
}

function membersOf(unit: Unit, outer: Kind, kind: Kind): Members {
  return unit.shared(outer, kind, () => {
    const groups: number[][] = outer.entities.map(() => []);
    for (const [index, holder] of ancestorsOf(kind, outer).entries()) groups[holder].push(index);
    const starts = [0];
    for (const group of groups) starts.push(starts[starts.length - 1] + group.length);
    return { starts: unit.memory.tables.integers(starts), members: unit.memory.tables.integers(groups.flat()) };
  });
}

/** The entities that a function over a kind covers from the current point. */
export interface Coverage {
  kind: Kind;
  holder?: Frame;
  from: Code;
  to: Code;
  entityAt(position: Code): Code;
}

/** Inside an entity, a kind nested in it means only what is within it. Any other kind means all. */
export function coverage(routine: Routine, kind: Kind): Coverage {
  const outerKinds = lineage(kind).slice(1, -1);
  const holder = routine.frames.findLast((frame) => outerKinds.includes(frame.kind));
  if (!holder)
    return { kind, from: i32.const(0), to: i32.const(kind.entities.length), entityAt: (position) => position };

  const { starts, members } = membersOf(routine.unit, holder.kind, kind);
  return {
    kind,
    holder,
    from: i32.load(starts, offsetOf(holder.index, 4)),
    to: i32.load(starts.plus(4), offsetOf(holder.index, 4)),
    entityAt: (position) => i32.load(members, offsetOf(position, 4)),
  };
}

/** Runs `body` inside each covered entity in turn. Draws there come from that entity's own streams. */
export function forEach(routine: Routine, covered: Coverage, body: (entity: Code, position: Code) => Code): Code {
  return routine.scoped(() => {
    const [position, end, entity] = [routine.local(I32), routine.local(I32), routine.local(I32)];
    const frame: Frame = { kind: covered.kind, index: entity.get };
    const outer = routine.luck.holder;
    // An entity may be reached from several outer ones, unless it lies within just this one.
    if (covered.holder !== outer) routine.multiply(outer.kind.entities.length, indexCode(outer.index));
    routine.luck = { ...routine.luck, holder: frame };
    routine.frames = [...routine.frames, frame];
    routine.repeats *= covered.kind.entities.length / Math.max(1, covered.holder?.kind.entities.length ?? 1);
    routine.spend();

    const step = [entity.set(covered.entityAt(position.get)), body(entity.get, position.get)];
    const advance = position.set(i32.add(position.get, i32.const(1)));
    return [position.set(covered.from), end.set(covered.to), loopWhile(i32.lt(position.get, end.get), [step, advance])];
  });
}

/** Runs `body` for the enclosing entity of this kind or, from outside one, for each that is covered. */
export function inScopeOf(routine: Routine, kind: Kind, body: (entity: Index) => Code): Code {
  const index = enclosing(routine, kind);
  return index === undefined ? forEach(routine, coverage(routine, kind), body) : body(index);
}
