import type { Streams } from "../compiler/emit/function.ts";
import { type Address, Region, type Shape } from "../compiler/ir/image.ts";
import * as core from "../generated/layout.ts";
import { LIMITS } from "../scenario/limits.ts";

/** A stream's key, then its window of words. An odd number of cache lines keeps neighbours from colliding. */
export const STREAM_BUFFER = { bytes: 320, wordsOffset: 64 } as const;

/** Where everything lies, and the bytes to load. All else starts as zero. */
export interface Placement {
  /** The first is the template of the state, and the second the constants. */
  segments: { address: number; bytes: Uint8Array }[];
  streams: number;
  streamBuffers: number;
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
  readonly #buffers = new Region();
  /** The most options that a choice can offer, or 0 without one. */
  #maxOffers = 0;

  readonly program = this.#header.allocate(core.Program.size);
  readonly #run = this.state.allocate(core.MODEL_ADDRESS - core.STATE_ADDRESS);
  readonly #streamList = this.#streams.emptyList(0);
  /** One for each stream, in order. A stream's key derives from the seed and this label. */
  readonly labels: string[] = [];
  /** The streams that each function draws from, as places among the labels. */
  readonly streamsOf = new Map<object | undefined, number[]>();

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
  streams(labels: readonly string[], user?: object): Streams {
    const own = this.streamsOf.get(user) ?? [];
    this.streamsOf.set(user, own);
    for (const label of labels) own.push(this.labels.push(label) - 1);
    return {
      first: this.#streams.allocate(labels.length * core.Stream.size),
      words: this.#buffers.allocate(labels.length * STREAM_BUFFER.bytes).plus(STREAM_BUFFER.wordsOffset),
      stride: STREAM_BUFFER.bytes,
    };
  }

  hasRoomForStreams(count: number): boolean {
    return this.bytesUsed + count * STREAM_BUFFER.bytes <= LIMITS.memoryBytes;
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
      this.#buffers.size
    );
  }

  needsCheckpoint(maxOffers: number): void {
    this.#maxOffers = maxOffers;
  }

  place(maxEffects: number): Placement {
    this.#streamList.write("i32", this.labels.length);
    this.program.assign(core.Program, {
      template: this.#template.allocate(this.state.size),
      stateBytes: this.state.size,
      effects: this.#effects.emptyList(maxEffects, core.Effect.size),
      streams: this.#streamList,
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
      this.#buffers,
      this.cache,
      this.scratch,
    ]) {
      region.base = Math.ceil(end / 64) * 64;
      end = region.base + region.size;
    }

    for (const [region, home] of this.#unsettled) region.base = (home as Address).value;

    const loaded = [this.constants, this.#header, this.#effects, this.tables, this.#streams];
    return {
      segments: [
        { address: this.#template.base, bytes: this.state.bytes() },
        ...loaded.map((region) => ({ address: region.base, bytes: region.bytes() })),
      ],
      streams: this.#streamList.item(0).value,
      streamBuffers: this.#buffers.base,
      end,
    };
  }
}
