// Where each entity of a linked kind is drawn.
import type { LinkMap } from "../../../../src/page/replay.ts";
import { layOut } from "../geometry/layout.ts";
import { type Box, boxOf, type Point, scaled } from "../geometry/plane.ts";

/** The usual distance between two neighbours, in the picture's units. */
export const STEP = 80;

export interface MapLayout {
  points: Point[];
  /** As places among the points. A grid draws none. */
  lines: [from: number, to: number][];
  box: Box;
}

export function layOutMap({ entities, grid, pairs = [] }: LinkMap): MapLayout {
  const places = new Map(entities.map((id, place) => [id, place]));
  const lines = pairs.map((pair) => pair.map((id) => places.get(id)) as [number, number]);
  const borders = entities.map(() => new Set<number>());
  for (const [from, to] of lines) {
    borders[from].add(to);
    borders[to].add(from);
  }
  const spots = grid
    ? entities.map((_, place): Point => [place % grid[0], Math.floor(place / grid[0])])
    : layOut(borders.map((others) => ({ borders: [...others] })));
  const points = spots.map((spot) => scaled(spot, STEP));
  const { left, top, width, height } = boxOf(points);
  const margin = grid ? STEP / 2 : 0.6 * STEP;
  return {
    points,
    lines,
    box: { left: left - margin, top: top - margin, width: width + 2 * margin, height: height + 2 * margin },
  };
}
