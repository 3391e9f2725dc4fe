// Shortest paths from many starts at once, so that a tick's cost grows with the map and not with its square.
import { following } from "../run/list";
import { Region } from "./map";

let first: Region | null = null;
let last: Region | null = null;

/** Every region must be opened before `findPaths`. Infinity is no start, or a step that lets nothing through. */
export function openRegion(region: Region, start: f64, step: f64): void {
  region.distance = start;
  region.step = step;
  if (start + step < Infinity) enqueue(region);
}

/** Lowers each `distance` to a neighbour's plus that neighbour's `step` (Bellman-Ford-Moore). No order shows. */
export function findPaths(): void {
  for (let region = dequeue(); region; region = dequeue()) {
    const through = region.distance + region.step;
    for (let border = region.borders.start, end = region.borders.end; border !== end; border = following(border)) {
      const neighbour = border.to;
      if (through >= neighbour.distance) continue;
      neighbour.distance = through;
      if (!neighbour.isQueued) enqueue(neighbour);
    }
  }
}

export function enqueue(region: Region): void {
  region.isQueued = true;
  region.nextQueued = null;
  if (first) changetype<Region>(last).nextQueued = region;
  else first = region;
  last = region;
}

export function dequeue(): Region | null {
  const region = first;
  if (!region) return null;
  first = region.nextQueued;
  region.isQueued = false;
  return region;
}
