import type { Streams } from "../compiler/emit/function.ts";
import { type Address, Region, type Shape } from "../compiler/ir/image.ts";
import * as core from "../generated/layout.ts";
import { LIMITS } from "../scenario/limits.ts";

const WINDOW_BYTES = 4 * core.WINDOW_WORDS;
/** With this many streams to a draw, their words are interleaved, so that a tick reads consecutive memory. */
const MANY_STREAMS = 64;
/** Each stream gets this many shared blocks, up to a total. Past the last number of streams, too few would survive a run. */
const SHARING = { blocksEach: 256, blocks: 4096, streams: 512 };

/** Where everything lies, and the bytes to load. All else starts as zero. */
export interface Placement {
  /** The first is the template of the state, and the second the constants. */
  segments: { address: number; bytes: Uint8Array }[];
  streams: number;
  keys: number;
  end: number;
}

/** The regions of a compiled scenario's memory. */
export class Memory {
  readonly #header = new Region(core.PROGRAM_ADDRESS);
  /** Copied from its template at the start of each run. */
  readonly state = new Region(core.STATE_ADDRESS);
  /** The core's records, and scratch space. */
  readonly tables = new Region();
  /** Scratch space that nothing points into, so a traced build may have more of it. */
  readonly scratch = new Region();
  /** Numbers of the scenario that no run changes. A sweep may. */
  readonly constants = Object.assign(new Region(), { isConstant: true });
  /** Each with its place, once that is known. */
  readonly #unsettled = new Map<Region, Address | undefined>();
  /** Large caches, which start as zero and so need no bytes in the image. */
  readonly cache = new Region();
  readonly #effects = new Region();
  readonly #template = new Region();
  readonly #streams = new Region();
  readonly #keys = new Region();
  readonly #buffers = new Region();
  readonly #sharedBlocks = new Region();
  /** The most options that a choice can offer, or 0 without one. */
  #maxOffers = 0;

  readonly program = this.#header.allocate(core.Program.size);
  readonly #run = this.state.allocate(core.MODEL_ADDRESS - core.STATE_ADDRESS);
  /** One for each stream, in order. A stream's key derives from the seed and this label. */
  readonly labels: string[] = [];
  /** The streams that each function draws from. */
  readonly streamsOf = new Map<object | undefined, Streams[]>();
  /** In the order of their labels. */
  readonly opened: Streams[] = [];

  run(field: keyof typeof core.Run.fields): Address {
    return this.#run.plus(core.Run.fields[field].offset);
  }

  programField(field: keyof typeof core.Program.fields): Address {
    return this.program.plus(core.Program.fields[field].offset);
  }

  /** The model's root record, which the core expects at a fixed address. */
  modelRoot(shape: Shape): Address {
    const root = this.state.allocate(shape.size);
    if (core.STATE_ADDRESS + root.offset !== core.MODEL_ADDRESS)
      throw new Error("the model's root must be allocated first");
    return root;
  }

  /** For numbers that belong in the state only if some formula turns out to change them. */
  unsettled(): Region {
    const region = new Region();
    this.#unsettled.set(region, undefined);
    return region;
  }

  /** False for one that the core has a pointer into, since it may write through that. */
  mayBeConstant(region: Region): boolean {
    return this.#unsettled.has(region) && !region.isPointedTo;
  }

  /** Nothing may be written to those regions afterwards. */
  settle(changing: ReadonlySet<Region>): void {
    for (const region of this.#unsettled.keys()) {
      region.isConstant = this.mayBeConstant(region) && !changing.has(region);
      this.#unsettled.set(region, (region.isConstant ? this.constants : this.state).absorb(region));
    }
  }

  /** Consecutive streams, one for each label. */
  streams(labels: readonly string[], user?: object, mayInterleave = false): Streams {
    const own = this.streamsOf.get(user) ?? [];
    this.streamsOf.set(user, own);
    const firstLabel = this.labels.length;
    for (const label of labels) this.labels.push(label);
    const count = labels.length;
    // An odd number of cache lines between a stream's quads keeps them from colliding.
    const rowBytes = core.LINE_BYTES * (Math.ceil((count * core.QUAD_BYTES) / core.LINE_BYTES) | 1);
    const isInterleaved = mayInterleave && count >= MANY_STREAMS;
    const [step, stride] = isInterleaved ? [core.QUAD_BYTES, rowBytes] : [WINDOW_BYTES, core.QUAD_BYTES];
    const words = this.#buffers.allocate(
      isInterleaved ? (WINDOW_BYTES / step) * rowBytes : count * step + core.LINE_BYTES,
    );
    const [first, keys] = [this.#streams.allocate(0), this.#keys.allocate(0)];
    for (let index = 0; index < count; index++)
      this.#streams.record(core.Stream, {
        key: this.#keys.allocate(core.KEY_BYTES),
        words: words.plus(index * step),
        stride,
      });
    const streams = { first, count, keys, words, step, stride, firstLabel };
    own.push(streams);
    this.opened.push(streams);
    return streams;
  }

  hasRoomForStreams(count: number): boolean {
    return this.bytesUsed + count * (core.Stream.size + core.KEY_BYTES + WINDOW_BYTES) <= LIMITS.memoryBytes;
  }

  stream(label: string): Address {
    return this.streams([label]).first;
  }

  get bytesUsed(): number {
    return (
      2 * this.state.size +
      this.constants.size +
      this.tables.size +
      this.cache.size +
      this.#streams.size +
      this.#keys.size +
      this.#buffers.size
    );
  }

  /** For runs that may be short. Call it once every stream has been opened. */
  shareBlocks(): void {
    const streams = this.labels.length;
    if (streams === 0 || streams > SHARING.streams) return;
    let length = SHARING.blocksEach;
    while (length < Math.min(SHARING.blocks, SHARING.blocksEach * streams)) length *= 2;
    // An odd spacing keeps the streams' entries from colliding in the processor's cache.
    const spacing = (Math.floor(length / streams) - 1) | 1;
    const entries = this.#sharedBlocks.allocate(length * core.SHARED_ENTRY_BYTES);
    this.program.assign(core.Program, {
      sharedBlocks: this.tables.record(core.SharedBlocks, { entries, length, spacing }),
    });
  }

  needsCheckpoint(maxOffers: number): void {
    this.#maxOffers = maxOffers;
  }

  place(maxEffects: number): Placement {
    this.program.assign(core.Program, {
      template: this.#template.allocate(this.state.size),
      stateBytes: this.state.size,
      effects: this.#effects.emptyList(maxEffects, core.Effect.size),
    });

    if (this.#maxOffers > 0) {
      const lists = core.MAX_REPLIES * core.Reply.size + this.#maxOffers * core.Offer.size;
      const bytes = core.TickCheckpoint.size + this.state.size + this.#effects.size + lists;
      // A second copy follows the effects while a person chooses.
      this.#effects.allocate(bytes);
      this.program.assign(core.Program, { checkpoint: this.cache.allocate(bytes) });
    }

    this.#effects.base = this.state.base + this.state.size;
    let end = this.#effects.base + this.#effects.size;
    for (const region of [
      this.#template,
      this.constants,
      this.tables,
      this.#streams,
      this.#keys,
      this.#buffers,
      this.#sharedBlocks,
      this.cache,
      this.scratch,
    ])
      end = region.placeAfter(end);

    for (const [region, home] of this.#unsettled) region.base = (home as Address).value;

    const loaded = [this.constants, this.#header, this.#effects, this.tables, this.#streams];
    return {
      segments: [
        { address: this.#template.base, bytes: this.state.bytes() },
        ...loaded.map((region) => ({ address: region.base, bytes: region.bytes() })),
      ],
      streams: this.#streams.base,
      keys: this.#keys.base,
      end,
    };
  }
}
