// Reads a draw's words from a tape, where it can have one. `assembly/random/tapes.ts` describes the two kinds.
import { BLOCK_WORDS, CrowdTape, LANES, LINE_BYTES, ROW_BYTES, RunTape, Stream } from "../../../generated/layout.ts";
import type { Address } from "../../ir/image.ts";
import type { FunctionEmitter, Streams } from "../function.ts";
import { type Code, choose, I32, I64, i32, i64, rarely, times, type Variable } from "../wasm/code.ts";
import { callCore } from "../wasm/module.ts";

/** Of all of a scenario's run tapes, which then take 16 MB if its runs reach every block. */
const MAX_ENTRIES = 32_768;
/** From this many streams to a draw, the lanes go to entities rather than to runs. */
const CROWD = 32;

type StreamOffset = (itemBytes: number) => Code;

interface Tape {
  record: Address;
  tags: Address;
  words: Address;
}

/** An odd number of lines or of blocks keeps neighbours from colliding in the processor's cache. */
const odd = (count: number): number => Math.ceil(count) | 1;

export class Tapes {
  /** The function must run this first. */
  readonly setup: Code;
  readonly #out: FunctionEmitter;
  readonly #maxTicks: number;
  readonly #nextRun: Variable;
  readonly #laneOffset: Variable;
  readonly #runBits: Variable;
  readonly #place: Variable;
  readonly #tag: Variable;
  #entries = 0;

  constructor(out: FunctionEmitter, maxTicks: number) {
    this.#out = out;
    this.#maxTicks = maxTicks;
    [this.#nextRun, this.#laneOffset, this.#place] = [0, 1, 2].map(() => out.temporary(I32));
    [this.#runBits, this.#tag] = [0, 1].map(() => out.temporary(I64));
    const run = i32.load(out.target.memory.run("index"));
    this.setup = [
      this.#nextRun.set(i32.add(run, i32.const(1))),
      this.#laneOffset.set(times(i32.and(run, i32.const(LANES - 1)), 4)),
      this.#runBits.set(i64.or(i64.shiftLeft(i64.fromU32(run), i64.const(32)), i64.const(BLOCK_WORDS - 1))),
    ];
  }

  word(streams: Streams, streamOffset: StreamOffset): Code | undefined {
    const { pass, stride } = this.#out.context;
    const spread = (pass?.spread ?? 1) * stride;
    if (spread === 1 && streams.count >= CROWD) return i64.fromU32(this.#fromCrowdTape(streams, streamOffset));
    const blocksEach = odd(((this.#maxTicks + 1) * spread) / BLOCK_WORDS);
    const tape = this.#runTape(streams, blocksEach);
    if (!tape) return undefined;
    const [address, wordsEach] = [this.#out.drawAddress(), blocksEach * BLOCK_WORDS];
    const taped = this.#fromRunTape(tape, i32.add(streamOffset(wordsEach), i32.fromI64(address)));
    if (!pass) return i64.fromU32(taped);
    // A late pass of a loop reads far beyond the tape.
    const far = callCore("readWord", i32.add(i32.const(streams.first), streamOffset(Stream.size)), address);
    return i64.fromU32(choose(I32, i64.above(i64.const(wordsEach), address), taped, far));
  }

  #runTape(streams: Streams, blocksEach: number): Tape | undefined {
    const { target } = this.#out;
    return target.shared(streams, blocksEach, () => {
      const entries = streams.count * blocksEach;
      if (this.#entries + entries > MAX_ENTRIES) return undefined;
      this.#entries += entries;
      const [tags, words] = [4 * entries, entries * BLOCK_WORDS * ROW_BYTES].map((bytes) => this.#lines(bytes));
      return {
        tags,
        words,
        record: target.memory.tables.record(RunTape, { keys: streams.keys, blocksEach, tags, words }),
      };
    });
  }

  #fromRunTape({ record, tags, words }: Tape, place: Code): Code {
    const entry = i32.divide(this.#place.get, i32.const(BLOCK_WORDS));
    const isServed = i32.below(i32.sub(i32.load(tags, times(entry, 4)), this.#nextRun.get), i32.const(LANES));
    return [
      this.#place.set(place),
      rarely(i32.eqz(isServed), callCore("fillRunTape", i32.const(record), entry)),
      i32.load(words, i32.add(times(this.#place.get, ROW_BYTES), this.#laneOffset.get)),
    ];
  }

  #fromCrowdTape(streams: Streams, streamOffset: StreamOffset): Code {
    const { target } = this.#out;
    const entries = Math.ceil(streams.count / LANES);
    const rowBytes = LINE_BYTES * odd((entries * ROW_BYTES) / LINE_BYTES);
    const { record, tags, words } = target.shared(streams, "crowd", (): Tape => {
      const [tags, words] = [8 * entries, BLOCK_WORDS * rowBytes].map((bytes) => this.#lines(bytes));
      return {
        tags,
        words,
        record: target.memory.tables.record(CrowdTape, { keys: streams.keys, rowBytes, tags, words }),
      };
    });
    const [address, entry] = [this.#out.drawAddress(), i32.divide(streamOffset(1), i32.const(LANES))];
    const isStale = i64.ne(i64.load(tags, times(entry, 8)), this.#tag.tee(i64.or(this.#runBits.get, address)));
    const row = i32.and(i32.fromI64(address), i32.const(BLOCK_WORDS - 1));
    return [
      rarely(isStale, callCore("fillCrowdTape", i32.const(record), entry, this.#tag.get)),
      i32.load(words, i32.add(times(row, rowBytes), streamOffset(4))),
    ];
  }

  #lines(bytes: number): Address {
    const { cache } = this.#out.target.memory;
    cache.allocate(-cache.size & (LINE_BYTES - 1));
    return cache.allocate(bytes);
  }
}
