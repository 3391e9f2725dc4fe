// The board itself: land and water, who holds what, and what lies under fog.
import type { JSX } from "preact";
import { useId, useMemo } from "preact/hooks";
import { clamp, groupBy } from "../../../../src/page/helpers.ts";
import { along, pathOf, scaled } from "../geometry/plane.ts";
import type { Cell, Edge } from "./board.ts";
import type { Situation, War } from "./situation.ts";
import type { Sheet } from "./stacks.ts";
import { symbolOf, TerrainPattern } from "./terrain.tsx";

export interface Layer {
  war: War;
  sheet: Sheet;
  situation: Situation;
}

export function shapeOf({ rings }: Cell, scale: number): string {
  return rings.map((ring) => (ring.length > 0 ? `${pathOf(ring, scale)}z` : "")).join("");
}

/** The paths that depend only on the sheet. */
function pathsOf({ board: { cells, routes }, scale }: Sheet) {
  const edges = cells.flatMap((cell, index) => cell.edges.filter(({ beyond = Infinity }) => index < beyond));
  const lines = (kind: Edge["kind"]): string =>
    edges.map((edge) => (edge.kind === kind ? pathOf(edge.line, scale) : "")).join("");
  const route = (ends: number[]): string => {
    const [from, to] = ends.map((index) => scaled(cells[index].centre, scale));
    return `M${from}Q${along(from, to, 0.5, 0.25 * scale)} ${to}`;
  };
  return {
    shapes: cells.map((cell) => shapeOf(cell, scale)),
    coast: lines("coast"),
    borders: lines("border"),
    channels: lines("channel"),
    routes: routes.map(route).join(""),
  };
}

/** It is drawn again only when a region changes hands or comes out of the fog. */
export function Ground({ war, sheet, situation }: Layer): JSX.Element {
  const id = useId();
  const paths = useMemo(() => pathsOf(sheet), [sheet]);
  const { holders, veiled } = situation;
  return useMemo(() => {
    const shapeOfAll = (indices: number[]): string => indices.map((index) => paths.shapes[index]).join("");
    const regions = [...war.regions.values()];
    const all = [...regions.keys()];
    const fog = shapeOfAll(all.filter((index) => veiled[index]));
    const zoom = clamp(sheet.scale / 115, 0.5, 1.2);
    return (
      <svg class="war-layer war-ground" style={{ "--line": `${zoom}px` }} aria-hidden="true">
        <path class="war-shallows" d={paths.coast} />
        <path class="war-land" d={shapeOfAll(all)} />
        <Territories id={id} sheet={sheet} holders={holders} shapeOfAll={shapeOfAll} />
        {[...groupBy(all, (index) => regions[index].terrain)].map(
          ([terrain, own]) =>
            terrain && (
              <g key={terrain}>
                <TerrainPattern id={`${id}-in-${terrain}`} symbol={symbolOf(terrain, war.terrains)} zoom={zoom} />
                <path d={shapeOfAll(own)} fill={`url(#${id}-in-${terrain})`} />
              </g>
            ),
        )}
        <pattern id={`${id}-fog`} width={5} height={5} patternUnits="userSpaceOnUse" patternTransform="rotate(45)">
          <rect class="war-fog" width={5} height={5} />
          <rect class="war-fog" width={1.5} height={5} />
        </pattern>
        <path d={fog} fill={`url(#${id}-fog)`} />
        <path class="war-borders" d={paths.borders} />
        <path class="war-banks" d={paths.channels} />
        <path class="war-coast" d={paths.coast} />
        <path class="war-channels" d={paths.channels} />
        <path class="war-routes" d={paths.routes} />
      </svg>
    );
  }, [war, paths, holders.map((holder) => holder?.id).join(), veiled.join()]);
}

interface TerritoriesProps extends Pick<Situation, "holders"> {
  id: string;
  sheet: Sheet;
  shapeOfAll(indices: number[]): string;
}

/** A wash of the holder's colour, with a ribbon inside its frontier as on a political map. */
function Territories({ id, sheet: { board, scale }, holders, shapeOfAll }: TerritoriesProps): JSX.Element {
  const territories = [...groupBy(holders.keys(), (index) => holders[index])].map(([faction, own]) => {
    if (!faction) return null;
    const shape = shapeOfAll(own);
    const frontier = own
      .flatMap((index) => board.cells[index].edges)
      .filter(({ beyond }) => beyond === undefined || holders[beyond] !== faction)
      .map(({ line }) => pathOf(line, scale))
      .join("");
    return (
      <g key={faction.id} data-hue={faction.hue}>
        <clipPath id={`${id}-of-${faction.id}`}>
          <path d={shape} />
        </clipPath>
        <path class="war-wash" d={shape} />
        <g clip-path={`url(#${id}-of-${faction.id})`}>
          <path class="war-ribbon" d={frontier} />
          <path class="war-ribbon war-hem" d={frontier} />
        </g>
      </g>
    );
  });
  return <>{territories}</>;
}
