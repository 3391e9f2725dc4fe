// A specialised build shares its scenario's layout and streams. What it needs besides lies beyond those.

import { onceForEachPair } from "../../common/collections.ts";
import type { Streams, Target } from "../../compiler/emit/function.ts";
import { Region } from "../../compiler/ir/image.ts";
import type { IrFunction } from "../../compiler/ir/nodes.ts";
import type { Compilation } from "../compilation.ts";
import type { Placement } from "../memory.ts";

const keyOf = (labels: readonly string[]): string => `${labels[0]} ${labels.length}`;

export class SpecialisedTarget implements Target {
  readonly traced = false;
  readonly isSolvable = false;
  readonly searches: boolean;
  readonly memory: Target["memory"];
  readonly manifest: Target["manifest"];
  readonly sites = [];
  readonly functionAt: (formula: number) => IrFunction;
  readonly shared = onceForEachPair();

  constructor(compilation: Compilation) {
    const { memory } = compilation;
    const byLabel = new Map<string, Streams>();
    for (const streams of memory.opened)
      byLabel.set(keyOf(memory.labels.slice(streams.firstLabel, streams.firstLabel + streams.count)), streams);
    this.searches = compilation.searches;
    this.manifest = compilation.manifest;
    this.functionAt = (formula) => compilation.functionAt(formula);
    this.memory = {
      tables: new Region(),
      scratch: new Region(),
      cache: new Region(),
      run: (field) => memory.run(field),
      programField: (field) => memory.programField(field),
      hasRoomForStreams: () => true,
      streams: (labels) => byLabel.get(keyOf(labels)) as Streams,
    };
  }

  report(): never {
    throw new Error("the general build has found every mistake already");
  }

  /** Places its regions from this address on. */
  place(from: number): Pick<Placement, "segments" | "end"> {
    const { tables, scratch, cache } = this.memory;
    let end = from;
    for (const region of [tables, scratch, cache]) end = region.placeAfter(end);
    return { segments: [{ address: tables.base, bytes: tables.bytes() }], end };
  }
}
