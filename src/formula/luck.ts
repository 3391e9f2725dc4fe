// Each draw in a formula has its own stream for each entity, read at an address that the tick fixes.
import { Stream, WINDOW_BITS, WINDOW_WORDS, WORD_SCALE } from "../generated/layout.ts";
import { grouped, LIMITS } from "../scenario/limits.ts";
import { FormulaError } from "./lexer.ts";
import { STREAM_BUFFER, type StreamSet } from "./memory.ts";
import { offsetOf, type Routine } from "./routine.ts";
import { Stage } from "./symbols.ts";
import { type Code, f64, I64, i32, i64, when } from "./wasm/code.ts";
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

/** A uniform strictly between 0 and 1. The buffer is read inline, because a call would cost more than the draw. */
export function uniform(routine: Routine, at: number): Code {
  const streams = openStreams(routine, at);
  const { index } = routine.luck.holder;
  const [position, window] = [routine.local(I64), routine.local(I64)];
  const wanted = window.tee(i64.shiftRight(position.tee(address(routine)), i64.const(WINDOW_BITS)));
  const buffered = i64.load(streams.first.plus(Stream.fields.window.offset), offsetOf(index, Stream.size));
  const place = i32.and(i32.fromI64(position.get), i32.const(WINDOW_WORDS - 1));
  const word = i32.load(streams.words, i32.add(offsetOf(index, STREAM_BUFFER.bytes), offsetOf(place, 4)));
  return [
    when(i64.ne(wanted, buffered), callCore("refill", streamPointer(routine, streams), window.get)),
    f64.mul(f64.add(f64.fromU32(word), f64.const(0.5)), f64.const(WORD_SCALE)),
  ];
}
