// Gives the regions shapes, so that land meets land only where the scenario has a border.
import { Delaunay } from "d3-delaunay";
import { sumOf } from "../../../../src/page/helpers.ts";
import { gapsOf, layOut, type Place } from "../geometry/layout.ts";
import { along, boxOf, distance, type Point } from "../geometry/plane.ts";

/** One stretch of a region's outline. */
export interface Edge {
  line: Point[];
  /** A `channel` is water between two regions that lie side by side but have no border. */
  kind: "border" | "channel" | "coast";
  /** The region on its other side. */
  beyond?: number;
}

export interface Cell {
  centre: Point;
  /** The width that its counters may take. */
  room: number;
  edges: Edge[];
  /** The pieces of land that make it up. */
  rings: Point[][];
}

/** In the units of `layOut`, with the top left corner at the origin. */
export interface Board {
  width: number;
  height: number;
  cells: Cell[];
  /** The pairs that have a border, but too little outline in common to show it. */
  routes: [number, number][];
}

/** The sea is made of points too. They stand this far from land, so that the coast falls about half way. */
const OFFSHORE = 1.2;
const SEA_POINTS = 11;
const LONGEST_LAND_BORDER = 2.4;
const SHORTEST_CLEAR_EDGE = 0.14;
const ELBOW_ROOM = 0.42;
const MARGIN = 0.14;
const GRAIN = 0.045;

type Pair = [number, number];
type Outline = Pick<Cell, "edges" | "rings">;

/** A point that claims the land about it for a region. */
interface Seed {
  point: Point;
  region: number;
}

export function boardOf(places: readonly Place[]): Board {
  if (places.length === 0) return { width: 1, height: 1, cells: [], routes: [] };
  const points = layOut(places);
  const pairs = places.flatMap(({ borders }, a) => borders.filter((b) => a < b).map((b): Pair => [a, b]));
  const draft = (seeds: Seed[]): { outlines: Outline[]; routes: Pair[] } => {
    const outlines = outlinesOf(places, seeds, seaAround(points, pairs));
    const isClear = ({ line }: Edge): boolean => distance(line[0], line[line.length - 1]) >= SHORTEST_CLEAR_EDGE;
    const meet = ([a, b]: Pair): boolean => outlines[a].edges.some((edge) => edge.beyond === b && isClear(edge));
    return { outlines, routes: pairs.filter((pair) => !meet(pair)) };
  };
  const seeds = points.map((point, region) => ({ point, region }));
  const plain = draft(seeds);
  const arms = armsOf(points, plain.routes);
  const reaching = arms.length > 0 ? draft([...seeds, ...arms]) : plain;
  const { outlines, routes } = reaching.routes.length < plain.routes.length ? reaching : plain;

  const box = boxOf(outlines.flatMap(({ rings }) => rings.flat()));
  const moved = ([x, y]: Point): Point => [x - box.left + MARGIN, y - box.top + MARGIN];
  const gaps = gapsOf(points);
  const cells = outlines.map(({ edges, rings }, index) => ({
    centre: moved(along(points[index], middleOf(rings[0]) ?? points[index], 0.7)),
    room: Math.min(OFFSHORE, gaps[index] ?? OFFSHORE),
    edges: edges.map((edge) => ({ ...edge, line: edge.line.map(moved) })),
    rings: rings.map((ring) => ring.map(moved)),
  }));
  return { width: box.width + 2 * MARGIN, height: box.height + 2 * MARGIN, cells, routes };
}

/** Regions that share a border but lie apart reach out to each other, where the way is clear. */
function armsOf(points: Point[], routes: Pair[]): Seed[] {
  const taken = [...points];
  return routes.flatMap(([a, b]) => {
    if (distance(points[a], points[b]) >= LONGEST_LAND_BORDER) return [];
    const hands = [along(points[a], points[b], 0.33), along(points[b], points[a], 0.33)];
    const isInTheWay = (other: Point, index: number): boolean =>
      index !== a && index !== b && hands.some((hand) => distance(hand, other) < ELBOW_ROOM);
    if (taken.some(isInTheWay)) return [];
    taken.push(...hands);
    return [a, b].map((region, turn) => ({ point: hands[turn], region }));
  });
}

/** An outline's points are evenly spaced, so their mean is near its middle. */
function middleOf(points: Point[]): Point | undefined {
  const mean = (axis: number): number => sumOf(points, (point) => point[axis]) / points.length;
  return points.length > 0 ? [mean(0), mean(1)] : undefined;
}

function seaAround(points: Point[], pairs: [number, number][]): Point[] {
  const bridged = pairs.filter(([a, b]) => distance(points[a], points[b]) < LONGEST_LAND_BORDER);
  const land = [...points, ...bridged.map(([a, b]) => along(points[a], points[b], 0.5))];
  // Far corners keep the mesh from being a line, in which nothing could be found.
  const mesh = Delaunay.from([...land, ...cornersOf(points)]);
  let nearest = 0;
  return land.flatMap(([x, y], index) =>
    Array.from({ length: SEA_POINTS }, (_, turn): Point => {
      const angle = index + (2 * Math.PI * turn) / SEA_POINTS;
      const reach = OFFSHORE * (1.12 + 0.11 * Math.sin(5 * index + 2.3 * turn * turn));
      return [x + reach * Math.cos(angle), y + reach * Math.sin(angle)];
    }).filter((point) => {
      nearest = mesh.find(...point, nearest);
      return nearest >= land.length || distance(point, land[nearest]) >= OFFSHORE;
    }),
  );
}

function cornersOf(points: Point[]): Point[] {
  const { left, top, width, height } = boxOf(points);
  const far = 4 * OFFSHORE;
  return [left - far, left + width + far].flatMap((x) => [top - far, top + height + far].map((y): Point => [x, y]));
}

function outlinesOf(places: readonly Place[], seeds: Seed[], sea: Point[]): Outline[] {
  const land = seeds.map(({ point }) => point);
  const corners = cornersOf(land);
  const all = [...land, ...sea, ...corners];
  const mesh = Delaunay.from(all);
  const cells = mesh.voronoi([...corners[0], ...corners[3]]);
  const outlines = places.map((): Outline => ({ edges: [], rings: [] }));
  for (const [index, { region }] of seeds.entries()) {
    const polygon = (cells.cellPolygon(index) ?? []) as Point[];
    const neighbours = [...mesh.neighbors(index)];
    const edges = polygon.slice(1).map((end, turn): Edge => {
      const middle = along(polygon[turn], end, 0.5);
      const facing = neighbours.reduce((a, b) => (distance(middle, all[b]) < distance(middle, all[a]) ? b : a));
      const line = roughened(polygon[turn], end, places.length);
      if (facing >= seeds.length) return { line, kind: "coast" };
      const beyond = seeds[facing].region;
      return { line, kind: places[region].borders.includes(beyond) ? "border" : "channel", beyond };
    });
    outlines[region].rings.push(edges.flatMap(({ line }) => line.slice(1)));
    outlines[region].edges.push(...edges.filter(({ beyond }) => beyond !== region));
  }
  return outlines;
}

/** Each point moves by an amount that depends only on where it is, so two regions still agree on their edge. */
function roughened(from: Point, to: Point, regions: number): Point[] {
  const grain = GRAIN * Math.max(1, Math.sqrt(regions / 60));
  const steps = Math.min(100, Math.ceil(distance(from, to) / grain)) || 1;
  const ripple = (u: number, v: number): number =>
    0.04 * Math.sin(4.1 * u + 2.3 * v) + 0.018 * Math.sin(11.3 * u - 5.9 * v + 1) + 0.007 * Math.sin(29 * u + 17 * v);
  return Array.from({ length: steps + 1 }, (_, step) => {
    const [x, y] = along(from, to, step / steps);
    return [x + ripple(y, x), y + ripple(x + 7, y)];
  });
}
