// Where the counters stand, in pixels. Where a region is too small for all of them, each faction's are stacked.
import { groupBy } from "../../../../src/page/helpers.ts";
import { type Point, scaled } from "../geometry/plane.ts";
import type { Board } from "./board.ts";
import type { Piece } from "./situation.ts";

/** What a counter has room to say. */
export type Detail = "names" | "numbers" | "emblems";

/** A board at the size that it is drawn. */
export interface Sheet {
  board: Board;
  /** Pixels for each unit of the board. */
  scale: number;
  counter: { width: number; height: number };
  detail: Detail;
}

export interface Stack {
  /** The strongest first. */
  pieces: Piece[];
  at: Point;
}

/** All the counters of a region. */
export interface Camp {
  stacks: Stack[];
  width: number;
  height: number;
}

const GAP = 3;

export function sheetOf(board: Board, scale: number): Sheet {
  const width = Math.round(Math.min(0.4 * scale, Math.max(32, 0.37 * scale), 72));
  return { board, scale, counter: { width, height: Math.round(0.84 * width) }, detail: detailOf(width) };
}

function detailOf(width: number): Detail {
  if (width >= 36) return "names";
  return width >= 21 ? "numbers" : "emblems";
}

/** The middle of a region's counters, which is a little low to leave room for its name. */
export function anchorOf({ board, scale }: Sheet, region: number): Point {
  const [x, y] = scaled(board.cells[region].centre, scale);
  return [x, y + Math.min(8, 0.1 * scale)];
}

/** By the region's index. */
export function campsOf(sheet: Sheet, pieces: readonly Piece[]): Map<number, Camp> {
  const byRegion = groupBy(pieces, ({ region }) => region.index);
  return new Map([...byRegion].map(([region, own]) => [region, campOf(sheet, region, own)]));
}

/** In an order that does not depend on where they stand, so that a counter stays the same element as it moves. */
export function stacksOf(camps: Map<number, Camp>): Stack[] {
  const idOf = ({ pieces }: Stack): string => pieces[0].force.id;
  return [...camps.values()].flatMap(({ stacks }) => stacks).sort((a, b) => (idOf(a) < idOf(b) ? -1 : 1));
}

function campOf(sheet: Sheet, region: number, pieces: Piece[]): Camp {
  const { counter } = sheet;
  const room = sheet.board.cells[region].room * sheet.scale;
  const mostColumns = Math.max(2, Math.floor((1.1 * room) / (counter.width + GAP)));
  const mostRows = Math.max(1, Math.floor((0.7 * room) / (counter.height + GAP)));
  // An old sighting is never added to a fresh one.
  const groups =
    pieces.length <= mostColumns * mostRows
      ? pieces.map((piece) => [piece])
      : [...groupBy(pieces, ({ force, age }) => `${force.faction.id} ${age > 0}`).values()];

  const rows = Math.ceil(groups.length / Math.max(mostColumns, Math.ceil(Math.sqrt(groups.length))));
  const columns = Math.ceil(groups.length / rows);
  const [across, down] = [counter.width + GAP, counter.height + GAP];
  const [x, y] = anchorOf(sheet, region);
  const stacks = groups.map((group, turn): Stack => {
    const row = Math.floor(turn / columns);
    const inRow = Math.min(columns, groups.length - row * columns);
    return {
      pieces: group.toSorted((a, b) => b.strength - a.strength),
      at: [x + across * ((turn % columns) - (inRow - 1) / 2), y + down * (row - (rows - 1) / 2)],
    };
  });
  return { stacks, width: columns * across - GAP, height: rows * down - GAP };
}
