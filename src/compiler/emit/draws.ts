// Each draw has its own stream for each entity, read at an address that the tick fixes.
import {
  EXPECTATION_BYTES,
  Forced,
  OUTCOMES_PER_WORD,
  QUAD_BYTES,
  Stream,
  WINDOW_WORDS,
  WORD_SCALE,
} from "../../generated/layout.ts";
import { grouped, LIMITS } from "../../scenario/limits.ts";
import { get, kindOf } from "../ir/build.ts";
import type { Address } from "../ir/image.ts";
import { type IrFunction, type NodeOf, skipsAhead } from "../ir/nodes.ts";
import { isPile } from "../ir/piles.ts";
import { type Pile, strideOf } from "../ir/symbols.ts";
import { coverage } from "./coverage.ts";
import { forEach } from "./each.ts";
import { type Emitters, type FunctionEmitter, type Streams, valueType } from "./function.ts";
import { takesPairs, weighInPairs } from "./pairs.ts";
import { FEW_WEIGHTS, pickAmongFew } from "./picking.ts";
import { designAt, forCards, rowOf } from "./piles.ts";
import { FORCED_DRAWS, forced, forcedOr, held, isSolvable, refuseContinuous, repeatsDraws } from "./solving.ts";
import { occurrenceField } from "./state.ts";
import {
  both,
  type Code,
  choose,
  clearMemory,
  F64,
  f64,
  I32,
  I64,
  i32,
  i64,
  rarely,
  times,
  type ValueType,
  when,
  ZERO,
} from "./wasm/code.ts";
import { callCore } from "./wasm/module.ts";

type DrawNode = NodeOf<"draw" | "pickEntity" | "roll" | "drawOffer">;

/** A uniform is (word + 0.5) / 2³², or an odd number of these. Integers add the half more quickly. */
const HALF_STEP = WORD_SCALE / 2;
/** More than the entities of any kind, and than the draws of any list. */
const [ENTITY_STEP, DRAW_STEP] = [2 ** 18, 2 ** 16];
/** A prime that leaves a place exact. */
const PASS_MODULUS = 2 ** 17 - 1;
const MAX_INLINE_DICE = 6;
const IN_TRIALS = {
  dice: "trialDice",
  keptDice: "trialKeptDice",
  explodingDice: "trialExplodingDice",
  poisson: "trialPoisson",
  binomial: "trialBinomial",
} as const;

/** The entities that a draw at this point has streams for, if not all of their kind. */
const rangeOf = ({ context, source }: FunctionEmitter): IrFunction["only"] =>
  context.holder.op === "self" ? source.only : undefined;

const looksAhead = (out: FunctionEmitter, node: DrawNode): boolean => skipsAhead(node) && !isSolvable(out);

function openStreams(out: FunctionEmitter, node: DrawNode): Streams {
  const { label, at } = node;
  const { target, context, source, streams } = out;
  const { id: kind, parent, entities: all } = kindOf(context.holder);
  const range = rangeOf(out);
  const entities = range ? all.slice(range.first, range.first + range.count) : all;
  const key = `${label} ${kind} ${entities.length}`;
  const refuse = (message: string): Streams => {
    target.report({ path: (context.site ?? source).path, offset: at, message });
    return target.memory.streams([]);
  };
  if (context.stride > LIMITS.drawsPerTick)
    return refuse(`a draw may repeat at most ${grouped(LIMITS.drawsPerTick)} times in a tick`);
  const known = streams.get(key);
  if (known) return known;
  if (!target.memory.hasRoomForStreams(entities.length))
    return refuse(`with this draw the scenario passes its limit of ${grouped(LIMITS.memoryBytes)} bytes`);
  const labels = parent ? entities.map((id) => `${label}@${id}`) : [label];
  // Looking ahead reads a whole window at once, and a seldom draw reads one block, whatever its neighbours do.
  const opened = target.memory.streams(labels, source, !looksAhead(out, node) && !source.isSeldom);
  streams.set(key, opened);
  return opened;
}

/** The offset of the holder's item among those of a draw's streams. */
function streamOffset(out: FunctionEmitter, itemBytes: number = Stream.size): Code {
  const [offset, first] = [out.offsetOf(out.context.holder, itemBytes), rangeOf(out)?.first];
  return first ? i32.add(offset, i32.const(-first * itemBytes)) : offset;
}

const streamPointer = (out: FunctionEmitter, { first }: Streams): Code => i32.add(i32.const(first), streamOffset(out));

/** Refills these streams' buffers if the current address lies outside them, and gives its offset there. */
function seek(out: FunctionEmitter, streams: readonly Streams[]): Code {
  const [{ first, step, stride }] = streams;
  const position = out.target.shared(out, "position", () => out.temporary(I64));
  const field = (name: "first" | "held"): [Address, Code] => [
    first.plus(Stream.fields[name].offset),
    streamOffset(out),
  ];
  const isStale = i64.atLeast(
    i64.sub(position.get, i64.load(...field("first"))),
    i64.fromU32(i32.load(...field("held"))),
  );
  const bits = (mask: number): Code => i32.and(i32.fromI64(position.get), i32.const(mask));
  const place =
    stride === QUAD_BYTES
      ? times(bits(WINDOW_WORDS - 1), 4)
      : i32.add(times(bits(WINDOW_WORDS - 4), stride / 4), times(bits(3), 4));
  return [
    position.set(out.drawAddress()),
    rarely(
      isStale,
      streams.map((one) =>
        callCore(out.source.isSeldom ? "refillBlock" : "refill", streamPointer(out, one), position.get),
      ),
    ),
    i32.add(streamOffset(out, step), place),
  ];
}

/** What a finished function must do first. */
export function seekSteadyDraws(out: FunctionEmitter): Code {
  return out.steady ? out.steady.offset.set(seek(out, out.steady.streams)) : [];
}

/** A fresh word, as an i64. The buffer is read inline, because a call would cost more than the draw. */
export function word(out: FunctionEmitter, node: DrawNode): Code {
  const streams = openStreams(out, node);
  const direct = out.directWord(streams, (itemBytes) => streamOffset(out, itemBytes));
  if (direct) return direct;
  const { isCertain, holder, stride } = out.context;
  const isSteady = isCertain && !out.target.searches && !out.mayHaveBranched && holder === out.source.self;
  // Steady draws share one offset, so their words must lie alike.
  if (!isSteady || stride !== 1 || streams.stride !== (out.steady?.streams[0] ?? streams).stride)
    return i64.fromU32(i32.load(streams.words, seek(out, [streams])));
  out.steady ??= { streams: [], offset: out.temporary(I32) };
  out.steady.streams.push(streams);
  return i64.fromU32(i32.load(streams.words, out.steady.offset.get));
}

/** A whole number from 0, below the node's one argument. */
export function placeAmong(out: FunctionEmitter, node: DrawNode): Code {
  const count = out.number(node.args[0]);
  return forcedOr(
    out,
    I32,
    () => i32.sub(force(out, node, I32, Forced.Dice, [f64.const(1), count]), i32.const(1)),
    () => i32.fromI64(i64.shiftRight(i64.mul(word(out, node), i64.fromU32(i32.fromF64(count))), i64.const(32))),
  );
}

/** The outcome that the exact solver gives this draw. */
function force(out: FunctionEmitter, node: DrawNode, type: ValueType, kind: number, args: Code[]): Code {
  if (!repeatsDraws(out)) return [out.setCause(), forced(type, kind, args)];
  const address = f64.fromI64(i64.remainder(out.drawAddress(), i64.const(PASS_MODULUS)));
  const stream = f64.fromU32(streamPointer(out, openStreams(out, node)));
  return [out.setCause(), forced(type, kind, args, f64.add(f64.mul(stream, f64.const(PASS_MODULUS)), address))];
}

/** A uniform strictly between 0 and `range`. */
export function uniform(out: FunctionEmitter, node: DrawNode, range = 1): Code {
  if (node.live) return f64.mul(callCore("trialUniform", forcedPlace(out, node)), f64.const(range));
  const halfSteps = f64.fromI64(i64.add(i64.mul(word(out, node), i64.const(2)), i64.const(1)));
  return f64.mul(halfSteps, f64.const(range * HALF_STEP));
}

/** Reports the state at a forced draw, and gives the number that tells this draw from every other. */
function forcedPlace(out: FunctionEmitter, { live = [] }: DrawNode): Code {
  const state = live.map((value) => {
    if ("bytes" in value) return callCore("trialValues", [value.address, value.bytes / 8, 8].map(i32.const));
    if ("address" in value)
      return callCore("trialValues", [value.address, value.kind.entities.length, strideOf(value)].map(i32.const));
    return callCore("trialValue", out.number(get(value)));
  });
  const { slot, holder, pass, loopState = [] } = out.context;
  // An address that a hash chose is too long for a place, so the rest of it goes with the state.
  const rest = pass ? callCore("trialValue", f64.fromI64(out.drawAddress())) : [];
  const which = pass ? f64.fromI64(i64.remainder(out.drawAddress(), i64.const(PASS_MODULUS))) : f64.fromU32(slot);
  const visit = f64.add(f64.mul(which, f64.const(ENTITY_STEP)), out.number(holder));
  return [state, loopState, rest, f64.add(f64.mul(visit, f64.const(DRAW_STEP)), f64.const(++out.forcedDraws))];
}

function uniformBetween(out: FunctionEmitter, node: DrawNode): Code {
  const [low, high] = node.args;
  const range = low.op === "const" && high.op === "const" ? high.value - low.value : 0;
  // Scaling by a power of two rounds nothing, so a literal range can take it in advance, unless that underflows.
  if (range > 0 && (range * HALF_STEP) / HALF_STEP === range) {
    const above = uniform(out, node, range);
    return low.op === "const" && low.value === 0 ? above : f64.add(out.number(low), above);
  }
  const from = out.temporary(F64);
  return f64.add(from.tee(out.number(low)), f64.mul(f64.sub(out.number(high), from.get), uniform(out, node)));
}

function pick(out: FunctionEmitter, node: DrawNode, first: Address, size: Code | number): Code {
  const [weights, count] = [i32.const(first), typeof size === "number" ? i32.const(size) : size];
  if (node.live) return callCore("trialPick", weights, count, forcedPlace(out, node));
  return forcedOr(
    out,
    I32,
    () => force(out, node, I32, Forced.Pick, [f64.fromU32(weights), f64.fromU32(count)]),
    () =>
      typeof size === "number" && size <= FEW_WEIGHTS
        ? pickAmongFew(out, first, size, uniform(out, node))
        : callCore("pick", weights, count, uniform(out, node)),
  );
}

function draw(out: FunctionEmitter, node: NodeOf<"draw">): Code {
  const { name, type } = node;
  const kind = FORCED_DRAWS[name];
  if (kind === undefined && name !== "pick" && isSolvable(out)) refuseContinuous(out, node);
  if (name === "uniform") return uniformBetween(out, node);
  const args = node.args.map((arg) => out.number(arg));
  if (kind === undefined) return drawFrom(out, node, args);
  const { setup, values } = held(out, args);
  const solved = (): Code => force(out, node, valueType(type), kind, values);
  return [setup, forcedOr(out, valueType(type), solved, () => drawFrom(out, node, values))];
}

/** As the core's `dice`, but an i32, for literal ones that one word decides. */
export function fewDice(out: FunctionEmitter, node: NodeOf<"draw">): Code | undefined {
  const [count, sides] = node.args.map((arg) => (arg.op === "const" && Number.isInteger(arg.value) ? arg.value : 0));
  if (count < 1 || count > MAX_INLINE_DICE || sides < 1 || sides ** count > OUTCOMES_PER_WORD) return undefined;
  const bits = out.target.shared(out, "dice", () => out.temporary(I64));
  const face = i32.fromI64(
    i64.shiftRight(bits.tee(i64.mul(i64.fromU32(i32.fromI64(bits.get)), i64.const(sides))), i64.const(32)),
  );
  const faces = Array.from({ length: count }, () => i32.add([], face));
  return [bits.set(word(out, node)), i32.const(count), faces];
}

function drawFrom(out: FunctionEmitter, node: NodeOf<"draw">, args: Code[]): Code {
  const { name, live } = node;
  switch (name) {
    case "chance":
      return live
        ? i32.fromF64(callCore("trialChance", args, forcedPlace(out, node)))
        : f64.gt(args, uniform(out, node));
    case "pick": {
      const weights = out.target.memory.tables.allocate(8 * args.length);
      const fill = args.map((weight, index) => f64.store(weights.plus(8 * index), f64.atLeastZero(weight)));
      return [fill, pick(out, node, weights, args.length)];
    }
    case "die": {
      if (live) return i32.fromF64(callCore("trialDice", args, forcedPlace(out, node)));
      // The commonest draw of all is inline. It gives what the core's `dice` would.
      const sides = i64.const((node.args[1] as NodeOf<"const">).value);
      return i32.add(i32.fromI64(i64.shiftRight(i64.mul(word(out, node), sides), i64.const(32))), i32.const(1));
    }
    case "dice":
    case "poisson":
    case "binomial":
    case "keptDice":
    case "explodingDice": {
      const few = name === "dice" && !live && fewDice(out, node);
      if (few) return f64.fromI32(few);
      const drawn = live
        ? callCore(IN_TRIALS[name], args, forcedPlace(out, node))
        : callCore(name, args, streamPointer(out, openStreams(out, node)), out.drawAddress());
      return node.type === "integer" ? i32.fromF64(drawn) : drawn;
    }
    default:
      return callCore(name as "normal", args, uniform(out, node));
  }
}

function pickEntity(out: FunctionEmitter, node: NodeOf<"pickEntity">): Code {
  if (isPile(node.over)) return pickCard(out, node, node.over);
  const covered = coverage(out, node);
  const { from, to, entityAt, includes } = covered;
  const weights = out.target.memory.tables.allocate(8 * (node.kind.entities.length + 1));
  const weigh = (ordinal: Code): Code => {
    const weight = f64.atLeastZero(out.number(node.args[1]));
    const counted = includes ? choose(F64, includes(out.variable(node.entity).get), weight, f64.const(0)) : weight;
    return f64.store(weights, counted, times(ordinal, 8));
  };
  const plain = (): Code => forEach(out, node, weigh, { ...covered, includes: undefined });
  const fill = takesPairs(out, node) ? weighInPairs(out, node, weights, plain) : plain();
  const picked = out.temporary(I32);
  const drawn = picked.tee(pick(out, node, weights, covered.count ?? i32.sub(to, from)));
  return [fill, choose(I32, i32.lt(drawn, ZERO), i32.const(-1), entityAt(i32.add(from, picked.get)))];
}

/** A design weighs what its copies do together. */
function pickCard(out: FunctionEmitter, node: NodeOf<"pickEntity">, pile: Pile): Code {
  const [owner, weight] = node.args;
  if (weight.op !== "const" || weight.value <= 0 || node.live) return pickWeighedCard(out, node, pile);
  const anyCard = (): Code => {
    const row = rowOf(out, pile, owner);
    const place = i32.fromI64(i64.shiftRight(i64.mul(word(out, node), i64.fromU32(row.size.get)), i64.const(32)));
    return [row.setup, choose(I32, row.size.get, designAt(out, pile, row, place), i32.const(-1))];
  };
  return forcedOr(out, I32, () => pickWeighedCard(out, node, pile), anyCard);
}

function pickWeighedCard(out: FunctionEmitter, node: NodeOf<"pickEntity">, pile: Pile): Code {
  const [, weight] = node.args;
  const designs = pile.kind.entities.length;
  const weights = out.target.memory.tables.allocate(8 * designs);
  const offset = out.offsetOf(get(node.entity), 8);
  const weigh = (copies: Code): Code => {
    const added = f64.mul(f64.max(out.number(weight), f64.const(0)), f64.fromI32(copies));
    return f64.store(weights, f64.add(added, f64.load(weights, offset)), offset);
  };
  const fill = [clearMemory(weights, 8 * designs), forCards(out, node, pile, weigh)];
  return [fill, pick(out, node, weights, designs)];
}

/** An incident's roll is inline, because nearly all of them fail. */
function roll(out: FunctionEmitter, node: NodeOf<"roll">): Code {
  const {
    incident,
    isOnce,
    args: [condition, chance, weight],
  } = node;
  const { holder: self } = out.context;
  const [odds, drawn] = [out.temporary(F64), out.temporary(F64)];
  const isReady = i32.ge(out.clock, i32.load(...occurrenceField(out, incident, self, "readyAt")));
  const isEligible = condition.op === "const" ? isReady : both(isReady, out.emit(condition));
  const hits = (draw: Code): Code => f64.gt(odds.tee(out.number(chance)), drawn.tee(draw));
  const placeInChance = f64.div(drawn.get, f64.min(odds.get, f64.const(1)));
  const subject = [i32.const(incident.record), out.emit(self)];
  const offer = callCore(
    "offerIncident",
    subject,
    placeInChance,
    out.sometimes(() => out.number(weight)),
  );

  if (!looksAhead(out, node)) {
    const isForced = (): Code => force(out, node, I32, Forced.Chance, [odds.get]);
    const isHit = out.within({ isCertain: condition.op === "const" && !isOnce }, () => [
      odds.set(out.number(chance)),
      forcedOr(out, I32, isForced, () => f64.gt(odds.get, drawn.tee(uniform(out, node)))),
    ]);
    // No roll is due while it cools down, nor ever again once a `once` incident has started.
    return [when(isEligible, rarely(isHit, offer)), i32.load(...occurrenceField(out, incident, self, "cooledAt"))];
  }
  const streams = openStreams(out, node);
  const quietUntil = i32.load(streams.first.plus(Stream.fields.quietUntil.offset), streamOffset(out));
  const quietChance = f64.load(streams.first.plus(Stream.fields.quietChance.offset), streamOffset(out));
  const mayHit = i32.or(i32.ge(out.clock, quietUntil), f64.gt(out.number(chance), quietChance));
  const isHit = hits(callCore("rollAndLookAhead", streamPointer(out, streams), out.clock, out.number(chance)));
  return [rarely(mayHit, when(both(isHit, isEligible), offer)), quietUntil];
}

export const DRAWS = {
  draw,
  pickEntity,
  roll,
  expectation({ target }, { formula }) {
    const { scratch } = target.memory;
    const workspace = target.shared(scratch, "expectation", () => scratch.allocate(EXPECTATION_BYTES));
    return callCore("expectedScore", i32.const(formula), i32.const(workspace));
  },
} satisfies Partial<Emitters>;
