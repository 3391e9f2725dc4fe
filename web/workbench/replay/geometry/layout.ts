// Where each region lies. Positions are kept; the rest follow from the borders, and always in the same way.
import { Delaunay } from "d3-delaunay";
import { forceCollide, forceLink, forceSimulation, type SimulationNodeDatum } from "d3-force";
import { boxOf, distance, type Point, scaled } from "./plane.ts";

export interface Place {
  borders: readonly number[];
  position?: Point;
  /** The side of the map that it should lie on, if nothing else decides. */
  bearing?: Point;
}

/** Each region keeps its distance from this many others across the map, which stops the map from folding. */
const LANDMARKS = 24;
const MAX_ROUNDS = 200;
/** Rounds times springs, so that a huge map gets a rougher layout and not a longer wait. */
const MAX_WORK = 3_000_000;
const ISLAND_GAP = 2.2;
const TURNS = 72;
const SHEET_ASPECT = 1.5;

/** In units of the usual distance from a region to the nearest other. */
export function layOut(given: readonly Place[]): Point[] {
  const places = withoutRepeats(given);
  const points = places.map(({ position }) => position) as Point[];
  const islands = islandsOf(places);
  const isAnchored = (island: number[]): boolean => island.some((index) => places[index].position);
  const step = stepOf(places);
  for (const island of islands) {
    if (island.every((index) => places[index].position)) continue;
    for (const [index, point] of relax(places, island, step)) points[index] = places[index].position ?? point;
  }
  const afloat = islands.filter((island) => !isAnchored(island));
  pack(points, afloat, islands.filter(isAnchored).flat(), step);
  const unit = median(gapsOf(points)) ?? 1;
  return points.map((point) => scaled(point, 1 / unit));
}

/** The distance from each point to the nearest other. */
export function gapsOf(points: Point[]): number[] {
  if (points.length < 2) return [];
  const mesh = Delaunay.from(points);
  return points.map((point, index) =>
    Math.min(...[...mesh.neighbors(index)].map((other) => (points[other] ? distance(point, points[other]) : Infinity))),
  );
}

function median(values: number[]): number | undefined {
  const usable = values.filter((value) => value > 0 && value < Infinity).sort((a, b) => a - b);
  return usable[usable.length >> 1];
}

/** Two regions cannot be drawn in one place, so the second is laid out as if it had none. */
function withoutRepeats(places: readonly Place[]): Place[] {
  const firstAt = new Map(places.map((place): [string, Place] => [`${place.position}`, place]).reverse());
  return places.map((place) =>
    firstAt.get(`${place.position}`) === place ? place : { ...place, position: undefined },
  );
}

/** Borders crossed on the way to each region that can be reached, nearest first. */
function hopsFrom(places: readonly Place[], start: number): Map<number, number> {
  const hops = new Map([[start, 0]]);
  for (const [index, count] of hops)
    for (const next of places[index].borders) if (!hops.has(next)) hops.set(next, count + 1);
  return hops;
}

function islandsOf(places: readonly Place[]): number[][] {
  const unseen = new Set(places.keys());
  const islands: number[][] = [];
  for (const start of unseen) {
    const island = [...hopsFrom(places, start).keys()];
    for (const index of island) unseen.delete(index);
    islands.push(island);
  }
  return islands;
}

/** The length of one border, in the units of the positions. */
function stepOf(places: readonly Place[]): number {
  const placed = places.flatMap(({ position }, index) => (position ? [{ position, index }] : []));
  const steps = placed.slice(0, LANDMARKS).flatMap((from) => {
    const hops = hopsFrom(places, from.index);
    return placed.map((to) => distance(from.position, to.position) / (hops.get(to.index) ?? 0));
  });
  return median(steps) ?? median(gapsOf(placed.map(({ position }) => position))) ?? 1;
}

interface Landmark {
  index: number;
  hops(to: number): number;
}

/** Each is as far as can be from those before it. */
function landmarksOf(places: readonly Place[], island: number[]): Landmark[] {
  const landmarks: Landmark[] = [];
  const clearance = new Map(island.map((index) => [index, Infinity]));
  let next = island[island.length - 1];
  while (landmarks.length < Math.min(LANDMARKS, island.length)) {
    const hops = hopsFrom(places, next);
    landmarks.push({ index: next, hops: (to) => hops.get(to) as number });
    for (const [index, count] of hops) clearance.set(index, Math.min(count, clearance.get(index) as number));
    [next] = [...clearance].reduce((best, entry) => (entry[1] > best[1] ? entry : best));
  }
  return landmarks;
}

/** Springs pull distances on the sheet towards distances in borders. */
function relax(places: readonly Place[], island: number[], step: number): Map<number, Point> {
  const landmarks = landmarksOf(places, island);
  const [west, east, north = west] = landmarks;
  const south = landmarks[3] ?? east;
  const nodes = island.map((id, turn): SimulationNodeDatum & { id: number } => {
    const [fx, fy] = places[id].position ? scaled(places[id].position, 1 / step) : [];
    // A first guess from two pairs of landmarks, nudged so that no two regions start as one.
    const x = east ? (west.hops(id) - east.hops(id)) / 2 : 0;
    const y = east ? (north.hops(id) - south.hops(id)) / 2 : 0;
    return { id, fx, fy, x: x + 0.1 * Math.cos(turn), y: y + 0.1 * Math.sin(turn) };
  });
  const springs = island.flatMap((source) => {
    const { borders } = places[source];
    const spring = (target: number, hops: number) => ({
      source,
      target,
      hops,
      stiffness: 1 / (hops * Math.max(4, borders.length)),
    });
    const far = landmarks.filter(({ hops }) => hops(source) > 1);
    return [...borders.map((next) => spring(next, 1)), ...far.map(({ index, hops }) => spring(index, hops(source)))];
  });
  const rounds = Math.ceil(Math.min(MAX_ROUNDS, MAX_WORK / springs.length));
  const pull = forceLink<(typeof nodes)[0], (typeof springs)[0]>(springs)
    .id(({ id }) => id)
    .distance(({ hops }) => hops)
    .strength(({ stiffness }) => stiffness);
  forceSimulation(nodes)
    .stop()
    .alphaDecay(1 - 0.02 ** (1 / rounds))
    .force("pull", pull)
    .force("room", forceCollide(0.45))
    .tick(rounds);

  const points = nodes.map(({ x = 0, y = 0 }) => scaled([x, y], step));
  const laid = island.some((index) => places[index].position)
    ? points
    : levelled(
        points,
        island.map((index) => places[index].bearing),
      );
  return new Map(island.map((index, turn) => [index, laid[turn]]));
}

/** Turned, and mirrored if need be, to suit the bearings, and then to fit a wide screen. */
function levelled(points: Point[], bearings: (Point | undefined)[]): Point[] {
  const turns = Array.from({ length: 2 * TURNS }, (_, turn) => {
    const [cos, sin] = [Math.cos((2 * Math.PI * turn) / TURNS), Math.sin((2 * Math.PI * turn) / TURNS)];
    const mirror = turn < TURNS ? 1 : -1;
    const turned = points.map(([x, y]): Point => [x * cos - y * sin, mirror * (x * sin + y * cos)]);
    const { left, top, width, height } = boxOf(turned);
    const agreement = turned.reduce((sum, [x, y], index) => {
      const [east, south] = bearings[index] ?? [0, 0];
      return sum + east * (x - left - width / 2) + south * (y - top - height / 2);
    }, 0);
    return { turned, cost: Math.max(height, width / SHEET_ASPECT) + 0.1 * height - agreement };
  });
  return turns.reduce((best, turn) => (turn.cost < best.cost ? turn : best)).turned;
}

/** Moves the islands that have no position into rows, below the regions that are already in place. */
function pack(points: Point[], islands: number[][], settled: number[], step: number): void {
  const gap = ISLAND_GAP * step;
  const boxOfAll = (indices: number[]) => boxOf(indices.map((index) => points[index]));
  const boxed = islands.map((island) => ({ island, ...boxOfAll(island) })).sort((a, b) => b.height - a.height);
  const above = settled.length > 0 ? boxOfAll(settled) : { left: 0, top: 0, width: 0, height: 0 };
  const area = boxed.reduce((sum, { width, height }) => sum + (width + gap) * (height + gap), 0);
  const rowWidth = Math.max(above.width, Math.sqrt(area * SHEET_ASPECT));
  let [x, y, rowHeight] = [0, above.top + above.height + gap, 0];
  for (const { island, left, top, width, height } of boxed) {
    if (x > 0 && x + width > rowWidth) [x, y, rowHeight] = [0, y + rowHeight + gap, 0];
    for (const index of island) points[index] = [points[index][0] - left + above.left + x, points[index][1] - top + y];
    [x, rowHeight] = [x + width + gap, Math.max(rowHeight, height)];
  }
}
