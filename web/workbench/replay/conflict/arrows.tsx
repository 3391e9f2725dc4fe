// What is drawn over the ground at one tick: battlefields, supply lines and moves.
import type { JSX } from "preact";
import { useId } from "preact/hooks";
import { clamp, groupBy } from "../../../../src/page/helpers.ts";
import { along, distance, type Point, pathOf } from "../geometry/plane.ts";
import { type Layer, shapeOf } from "./ground.tsx";
import type { Battle, Move } from "./situation.ts";
import { anchorOf, type Camp, type Sheet } from "./stacks.ts";
import type { SupplyLine } from "./supply.ts";

type ArrowsProps = Layer & { camps: Map<number, Camp>; supply: SupplyLine[] };

export function Arrows({ sheet, situation, camps, supply }: ArrowsProps): JSX.Element {
  const width = Math.max(2.5, 0.17 * sheet.counter.width);
  /** Where the line from one region to another comes out from under the first one's counters. */
  const exitOf = (region: number, towards: number): Point => {
    const [here, there] = [anchorOf(sheet, region), anchorOf(sheet, towards)];
    const camp = camps.get(region);
    const clear = (size: number, axis: number): number => (size / 2 + 2) / Math.abs(there[axis] - here[axis]);
    const share = camp ? Math.min(clear(camp.width, 0), clear(camp.height, 1)) : 0;
    return along(here, there, clamp(share, 0.22, 0.36));
  };
  const ways = [...groupBy(situation.moves, wayOf).values()].map(([move]) => move);
  return (
    <svg class="war-layer" aria-hidden="true">
      <Battlefields sheet={sheet} battles={situation.battles} />
      {supply.map(({ faction, legs }) => (
        <path
          key={faction.id}
          class="war-supply"
          data-hue={faction.hue}
          d={legs.map((leg) => pathOf(leg.map(({ index }) => anchorOf(sheet, index)))).join("")}
        />
      ))}
      {ways.map((way) => {
        const { force, from, to, kind } = way;
        const [tail, tip] = [exitOf(from.index, to.index), exitOf(to.index, from.index)];
        const aside = -width * laneOf(way, ways);
        return (
          <g key={wayOf(way)} data-hue={force.faction.hue}>
            <Arrow kind={kind} from={along(tail, tip, 0, aside)} to={along(tail, tip, 1, aside)} width={width} />
          </g>
        );
      })}
    </svg>
  );
}

/** Forces that go the same way in the same manner share an arrow. */
function wayOf({ force, from, to, kind }: Move): string {
  return `${force.faction.id} ${from.id} ${to.id} ${kind}`;
}

/** Arrows that cross one border keep to the left, side by side. In widths of an arrow. */
function laneOf(way: Move, ways: readonly Move[]): number {
  const alongside = ways.filter(({ from, to }) => from === way.from && to === way.to);
  const isOpposed = ways.some(({ from, to }) => from === way.to && to === way.from);
  return 2.2 * alongside.indexOf(way) + (isOpposed ? 1.1 : 0);
}

function Battlefields({ sheet: { board, scale }, battles }: { sheet: Sheet; battles: Battle[] }): JSX.Element {
  const id = useId();
  const cells = battles.map(({ region }) => board.cells[region.index]);
  // An edge between two battles is drawn once, or its dashes would run together.
  const fought = new Set(battles.map(({ region }) => region.index));
  const edges = [...fought].flatMap((index) =>
    board.cells[index].edges.filter(({ beyond = -1 }) => !fought.has(beyond) || index < beyond),
  );
  return (
    <>
      <pattern id={id} width={7} height={7} patternUnits="userSpaceOnUse" patternTransform="rotate(-45)">
        <rect class="war-battlefield" width={2} height={7} />
      </pattern>
      <path d={cells.map((cell) => shapeOf(cell, scale)).join("")} fill={`url(#${id})`} />
      <path class="war-battle-line" d={edges.map(({ line }) => pathOf(line, scale)).join("")} />
    </>
  );
}

interface ArrowProps {
  kind: Move["kind"];
  from: Point;
  to: Point;
  width: number;
}

const BENDS = 8;

export function Arrow({ kind, from, to, width }: ArrowProps): JSX.Element {
  const length = distance(from, to);
  const at = (share: number, aside: number): Point =>
    along(from, to, share, aside - 0.4 * length * share * (1 - share));
  const neck = kind === "intercepted" ? 0.7 : Math.max(0.35, 1 - (2 * width) / length);
  const shaft = (aside: (share: number, bend: number) => number): Point[] =>
    Array.from({ length: BENDS + 1 }, (_, bend) => at((neck * bend) / BENDS, aside(bend / BENDS, bend)));
  const side = (sign: number): Point[] => shaft((share) => sign * width * (0.75 - 0.3 * share));
  const head = [at(neck, -1.25 * width), to, at(neck, 1.25 * width)];

  if (kind === "withdrawing" || kind === "routed") {
    const zigzag = (_: number, bend: number): number => [0, 0.7, 0, -0.7][bend % 4] * width;
    return (
      <g class="war-arrow" data-kind={kind}>
        <path class="war-trail" d={pathOf(shaft(kind === "routed" ? zigzag : () => 0))} stroke-width={0.5 * width} />
        <path d={`${pathOf(head)}z`} />
      </g>
    );
  }
  const end = neck + (0.7 * width) / length;
  const bar = [at(neck, -1.5 * width), at(end, -1.5 * width), at(end, 1.5 * width), at(neck, 1.5 * width)];
  return (
    <g class="war-arrow" data-kind={kind}>
      <path d={`${pathOf([...side(-1), ...(kind === "intercepted" ? bar : head), ...side(1).reverse()])}z`} />
    </g>
  );
}
