// Each draw in a formula has its own stream for each entity, read at an address that the tick fixes.
import { Stream, WINDOW_BITS, WINDOW_WORDS, WORD_SCALE } from "../generated/layout.ts";
import { grouped, LIMITS } from "../scenario/limits.ts";
import { FormulaError } from "./lexer.ts";
import { STREAM_BUFFER, type StreamSet } from "./memory.ts";
import { offsetOf, type Routine } from "./routine.ts";
import { Stage } from "./symbols.ts";
import { type Code, f64, I32, I64, i32, i64, type Local, rarely } from "./wasm/code.ts";
import { callCore } from "./wasm/module.ts";

function openStreams(routine: Routine, at: number): StreamSet {
  const { memory } = routine.unit;
  const { holder, stride } = routine.luck;
  if (routine.options.noDraws) throw new FormulaError(routine.options.noDraws, at);
  if (stride > LIMITS.drawsPerTick) {
    throw new FormulaError(`a draw may repeat at most ${grouped(LIMITS.drawsPerTick)} times in a tick`, at);
  }
  if (memory.bytesUsed + holder.kind.entities.length * STREAM_BUFFER.bytes > LIMITS.memoryBytes) {
    throw new FormulaError(`with this draw the scenario passes its limit of ${grouped(LIMITS.memoryBytes)} bytes`, at);
  }
  const label = routine.nextLabel();
  return memory.streams(holder.kind.parent ? holder.kind.entities.map((id) => `${label}@${id}`) : [label]);
}

function address(routine: Routine): Code {
  const { slot, stride } = routine.luck;
  // A metric's draw must not depend on when its run happened to end.
  const moment =
    routine.stage === Stage.Playing ? i64.fromU32(i32.load(routine.unit.memory.run("moment"))) : i64.const(0);
  return stride === 1 ? moment : i64.add(i64.mul(moment, i64.const(stride)), i64.fromU32(slot));
}

function streamPointer(routine: Routine, streams: StreamSet): Code {
  return i32.add(i32.const(streams.first), offsetOf(routine.luck.holder.index, Stream.size));
}

/** The two arguments of a core function that reads its own words. */
export function streamAndAddress(routine: Routine, at: number): Code {
  return [streamPointer(routine, openStreams(routine, at)), address(routine)];
}

function isStale(routine: Routine, streams: StreamSet, window: Code): Code {
  const field = streams.first.plus(Stream.fields.window.offset);
  return i64.ne(window, i64.load(field, offsetOf(routine.luck.holder.index, Stream.size)));
}

function wordOffset(routine: Routine, position: Code): Code {
  const place = i32.and(i32.fromI64(position), i32.const(WINDOW_WORDS - 1));
  return i32.add(offsetOf(routine.luck.holder.index, STREAM_BUFFER.bytes), offsetOf(place, 4));
}

function windowOf(position: Code): Code {
  return i64.shiftRight(position, i64.const(WINDOW_BITS));
}

/** The draws that a routine makes exactly once whenever it runs. Their streams move in step, so one check serves all. */
export interface SteadyDraws {
  streams: StreamSet[];
  offset: Local;
}

function steadyDraws(routine: Routine): SteadyDraws | undefined {
  if (!routine.isCertain || routine.luck.holder !== routine.self || routine.luck.stride !== 1) return undefined;
  routine.steady ??= { streams: [], offset: routine.local(I32) };
  return routine.steady;
}

/** A fresh word. The buffer is read inline, because a call would cost more than the draw. */
export function word(routine: Routine, at: number): Code {
  const streams = openStreams(routine, at);
  const steady = steadyDraws(routine);
  if (steady) {
    steady.streams.push(streams);
    return i32.load(streams.words, steady.offset.get);
  }
  const position = routine.local(I64);
  const refill = callCore("refill", streamPointer(routine, streams), windowOf(position.get));
  return [
    rarely(isStale(routine, streams, windowOf(position.tee(address(routine)))), refill),
    i32.load(streams.words, wordOffset(routine, position.get)),
  ];
}

/** A uniform is (word + 0.5) / 2³², or an odd number of these. Integers add the half more quickly. */
export const HALF_STEP = WORD_SCALE / 2;

export function halfSteps(routine: Routine, at: number): Code {
  return f64.fromI64(i64.add(i64.mul(i64.fromU32(word(routine, at)), i64.const(2)), i64.const(1)));
}

/** A uniform strictly between 0 and 1. */
export function uniform(routine: Routine, at: number): Code {
  if (routine.options.trial) return callCore("trialUniform", routine.options.trial.place(routine));
  return f64.mul(halfSteps(routine, at), f64.const(HALF_STEP));
}

/**
 * A roll for each tick against a chance that seldom changes. Unless `mayHit` holds, the roll is known to fail;
 * `uniform` is the same number that a plain draw would give.
 */
export function sparseRoll(routine: Routine, chance: Code): { mayHit: Code; uniform: Code; quietUntil: Code } {
  const streams = openStreams(routine, 0);
  const offset = offsetOf(routine.luck.holder.index, Stream.size);
  const moment = i32.load(routine.unit.memory.run("moment"));
  const quietUntil = i32.load(streams.first.plus(Stream.fields.quietUntil.offset), offset);
  const quietChance = f64.load(streams.first.plus(Stream.fields.quietChance.offset), offset);
  return {
    quietUntil,
    mayHit: i32.or(i32.ge(moment, quietUntil), f64.gt(chance, quietChance)),
    uniform: callCore("rollAndLookAhead", streamPointer(routine, streams), moment, chance),
  };
}

/** What a finished routine must do first, for its steady draws. */
export function prepareSteadyDraws(routine: Routine): Code {
  if (!routine.steady) return [];
  const { streams, offset } = routine.steady;
  const position = routine.local(I64);
  const refills = streams.map((set) => callCore("refill", streamPointer(routine, set), windowOf(position.get)));
  return [
    rarely(isStale(routine, streams[0], windowOf(position.tee(address(routine)))), refills),
    offset.set(wordOffset(routine, position.get)),
  ];
}
