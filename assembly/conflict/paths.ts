// Shortest paths from many starts at once, so that a tick's cost grows with the map and not with its square.
// Whether a path improves on another is as good as random, so the queue is kept without a branch on that.
import { lesser } from "../maths";
import { following } from "../run/list";
import { BORDER_BLOCK, Region } from "./map";

/** The queue starts after this. */
const head = changetype<Region>(memory.data(offsetof<Region>(), 8));
let last = head;

/** Every region must be opened before `findPaths`. Infinity is no start, or a step that lets nothing through. */
export function openRegion(region: Region, start: f64, step: f64): void {
  region.distance = start;
  region.step = step;
  region.mayQueue = i32(step < Infinity);
  last = enqueueIf(start < Infinity, region, last);
}

/** Lowers each `distance` to a neighbour's plus that neighbour's `step` (Bellman-Ford-Moore). No order shows. */
export function findPaths(): void {
  let tail = last;
  last = head;
  for (let region = head; region !== tail; ) {
    region = region.nextQueued;
    region.mayQueue = 1;
    const through = region.distance + region.step;
    const end = changetype<usize>(region.borders.end);
    let index = 0;
    let border = region.borders.start;
    do {
      tail = relax(border.to, through, tail);
      tail = relax(following(border).to, through, tail);
      tail = relax(following(following(border)).to, through, tail);
      tail = relax(following(following(following(border))).to, through, tail);
      index += BORDER_BLOCK;
      border = region.borders.from(index);
    } while (changetype<usize>(border) < end);
  }
}

function relax(region: Region, distance: f64, tail: Region): Region {
  const before = region.distance;
  region.distance = lesser(distance, before);
  return enqueueIf(distance < before, region, tail);
}

/** For a region that `mayQueue`. Returns the queue's new tail. Nothing reads the link from a tail. */
export function enqueueIf(isDue: bool, region: Region, tail: Region): Region {
  const mayQueue = region.mayQueue;
  const joins = i32(isDue) & mayQueue;
  region.mayQueue = mayQueue ^ joins;
  tail.nextQueued = region;
  return select<Region>(region, tail, joins);
}
