// Continuations as an ordinary batch: its job holds the states that they start from.
import { Region } from "../compiler/ir/image.ts";
import { Origin, PROGRAM_ADDRESS, Program } from "../generated/layout.ts";
import type { Block } from "./block.ts";
import type { Job } from "./job.ts";

/** Run i of this job continues block `i % blocks.length`. Each round of the blocks shares one fresh branch. */
export function forkingJob(job: Job, blocks: readonly Block[]): Job {
  const region = new Region(Math.ceil(job.placement.end / 64) * 64);
  const origins = region.emptyList(blocks.length, Origin.size);
  const copies = blocks.map((bytes, index) => {
    const block = region.allocate(bytes.length);
    origins.item(index, Origin.size).assign(Origin, { block, bytes: bytes.length });
    return { address: block.value, bytes };
  });
  const pointer = new DataView(new ArrayBuffer(4));
  pointer.setInt32(0, origins.value, true);

  const segments = [
    ...job.placement.segments,
    { address: PROGRAM_ADDRESS + Program.fields.origins.offset, bytes: new Uint8Array(pointer.buffer) },
    { address: region.base, bytes: region.bytes() },
    ...copies,
  ];
  return { ...job, placement: { ...job.placement, segments, end: region.base + region.size } };
}
