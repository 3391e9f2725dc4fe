// How far supply reaches, from which regions let it through. True lines and expected ones share a cache.
import { greater } from "../maths";
import { following, List } from "../run/list";
import { checksumOf, needsFilling, seal } from "./cache";
import { either } from "./either";
import { Region } from "./map";
import { enqueueIf, findPaths, openRegion } from "./paths";
import { conflict } from "./state";

/** The bits of a region's `passage`. */
const SOURCE = 1;
const OPEN = 2;
const CONTESTED = 4;

@unmanaged
export class Line {
  /** The share of supply that survives the way to the region, and the same or 0 if supply cannot enter it. */
  reach: f64;
  reachWithin: f64;
  /** The first source of the regions that are joined to it. */
  root: Region | null;
}

/** Call this for every region. The results add up to the key for `findLines`. */
export function markPassage(region: Region, isOpen: bool, isContested: bool, isSource: bool): u64 {
  const passage = SOURCE * i32(isSource) + OPEN * i32(isOpen) + CONTESTED * i32(isOpen & isContested);
  region.passage = passage;
  return region.costHash * u64(passage);
}

/** One for each region, which holds until the next call. */
export function findLines(passages: u64): List<Line> {
  const key = conflict.linesKey + passages;
  const cache = conflict.linesCache;
  const entry = cache.entryFor(key);
  if (needsFilling(entry, key)) {
    const before = checksumOf(cache, entry);
    traceLines(entry.contents<List<Line>>());
    const isSound = seal(cache, entry, key, before);
    assert(isSound, "cached supply lines differ from fresh ones");
  }
  return entry.contents<List<Line>>();
}

function traceLines(lines: List<Line>): void {
  const regions = conflict.regions;
  lines.length = regions.length;
  for (let region = regions.start, end = regions.end; region !== end; region = following(region)) {
    const passage = region.passage;
    const step = either((passage & CONTESTED) !== 0, region.hostileCost, region.cost);
    openRegion(region, either((passage & SOURCE) !== 0, 0, Infinity), either((passage & OPEN) !== 0, step, Infinity));
  }
  findPaths();
  const falloff = conflict.supply!.falloff;
  for (let i = 0; i < regions.length; i++) {
    const region = regions.at(i);
    const line = lines.at(i);
    const reach = either(region.distance < Infinity, greater(1 - falloff * region.distance, 0), 0);
    line.reach = reach;
    line.reachWithin = reach * f64(region.step < Infinity);
    line.root = null;
  }
  for (let i = 0; i < regions.length; i++) {
    if ((regions.at(i).distance === 0) & (lines.at(i).root === null)) joinNetwork(lines, regions.at(i));
  }
}

/** Just after a search, when every region that lets supply through may be queued once more. */
function joinNetwork(lines: List<Line>, source: Region): void {
  source.mayQueue = 0;
  let tail = source;
  for (let region = source; ; region = region.nextQueued) {
    lines.at(region.index).root = source;
    for (let border = region.borders.start, end = region.borders.end; border !== end; border = following(border))
      tail = enqueueIf(true, border.to, tail);
    if (region === tail) return;
  }
}
