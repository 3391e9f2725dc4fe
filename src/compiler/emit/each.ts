// Running something inside each entity that a loop covers.

import { Fault, Turn } from "../../generated/layout.ts";
import { LIMITS } from "../../scenario/limits.ts";
import { get, kindOf } from "../ir/build.ts";
import type { Address } from "../ir/image.ts";
import { isSame, type Loop, type Node, type NodeOf } from "../ir/nodes.ts";
import { isPile } from "../ir/piles.ts";
import { type Coverage, coverage, ONE } from "./coverage.ts";
import type { FunctionEmitter } from "./function.ts";
import { exists } from "./rosters.ts";
import { reportValues } from "./solving.ts";
import { countTo } from "./unrolling.ts";
import { type Code, f64, I32, i32, loopWhile, times, when, ZERO } from "./wasm/code.ts";
import { callCore } from "./wasm/module.ts";

/**
 * Runs `body` inside each covered entity in turn, and gives it their count so far. A kind's entities draw from their
 * own streams. A card or a neighbour is only a pass, since one design or entity may come many times in a tick.
 */
export function forEach(
  out: FunctionEmitter,
  loop: Loop & Pick<Node, "args">,
  body: (ordinal: Code) => Code,
  covered = coverage(out, loop),
): Code {
  const [holder, ...inner] = loop.args;
  const [position, end, entity] = [out.temporary(I32), out.temporary(I32), out.variable(loop.entity)];
  const ordinal = i32.sub(position.get, covered.from);
  const outer = out.context.holder;
  const counted = (): Code => out.counting([position.get, end.get], () => body(ordinal));
  const asItself = (): Code => out.within({ holder: get(loop.entity) }, counted);
  const asPass = (): Code => {
    const effects = inner.reduce((all, node) => all | node.effects, 0);
    return out.inOpenPass(ordinal, effects, (begin) => [begin, counted()]);
  };
  const step = out.within({ loopState: [out.context.loopState ?? [], covered.state ?? []], isCertain: false }, () => {
    if (loop.over) return asPass();
    // An entity may be reached from several outer ones, unless it lies within just this one.
    const isOwn = loop.isOwn ?? isSame(holder, outer);
    return isOwn ? asItself() : out.inPass(kindOf(outer).entities.length, out.emit(outer), asItself);
  });
  const turn = covered.includes ? when(covered.includes(entity.get), step) : step;
  if (covered.count !== undefined)
    return countTo(out, covered.count, position, [entity.set(position.get), end.set(covered.to), turn]);
  const pass = [entity.set(covered.entityAt(position.get)), turn, position.set(i32.add(position.get, ONE))];
  return [
    covered.setup,
    position.set(covered.from),
    end.set(covered.to),
    loopWhile(i32.lt(position.get, end.get), pass),
  ];
}

/** Lists a turn for each covered entity, sorts them, and then covers the list. */
export function forEachInOrder(out: FunctionEmitter, node: NodeOf<"each">): Code {
  const [, body, order] = node.args;
  const { roster } = node.kind;
  const room = isPile(node.over) ? LIMITS.sortedCards : node.kind.entities.length;
  const turns = out.target.memory.scratch.allocate(Turn.size * room);
  const field = (name: keyof typeof Turn.fields): Address => turns.plus(Turn.fields[name].offset);
  const count = out.temporary(I32);
  const offset = times(count.get, Turn.size);
  const addTurn = (position: Code): Code => [
    isPile(node.over) ? out.failIf(i32.eq(count.get, i32.const(room)), Fault.TooManyCards) : [],
    f64.store(field("key"), out.number(order), offset),
    i32.store(field("position"), position, offset),
    i32.store(field("entity"), out.variable(node.entity).get, offset),
    count.set(i32.add(count.get, ONE)),
  ];
  const state = reportValues(out, i32.const(field("key")), times(count.get, 2), i32.const(8));
  const sorted: Coverage = {
    setup: callCore("sortTurns", i32.const(turns), count.get),
    from: ZERO,
    to: count.get,
    entityAt: (turn) => i32.load(field("entity"), times(turn, Turn.size)),
    includes: roster && ((entity) => exists(roster, entity)),
    state,
  };
  const unsorted = coverage(out, node);
  return [
    count.set(ZERO),
    forEach(out, node, addTurn, { ...unsorted, state: [unsorted.state ?? [], state] }),
    forEach(out, node, () => out.emit(body), sorted),
  ];
}
