// A linked kind as a map, coloured by whichever value the reader chooses.
import type { JSX } from "preact";
import { useId, useMemo } from "preact/hooks";
import { type MapValues, mapValues, pieceCounts, shareOf } from "../../../../src/analysis/replay/page.ts";
import { figure } from "../../../../src/page/helpers.ts";
import type { EntitySymbol, LinkMap } from "../../../../src/page/replay.ts";
import { grouped, valueAt } from "../../../../src/page/scenario.ts";
import { useChoice } from "../choices.ts";
import { type Recording, tickLabel } from "../data/recording.ts";
import { titleOf } from "../data/values.ts";
import { along, distance, pathOf } from "../geometry/plane.ts";
import { Panel } from "../parts/panel.tsx";
import { Unhurried } from "../parts/unhurried.tsx";
import type { Moment } from "../view.ts";
import { layOutMap, type MapLayout, STEP } from "./map-layout.ts";
import "./map.css";

const MAX_DRAWN = 10_000;
/** Past this many entities, their text would be too small to read. */
const MAX_LABELLED = 150;
const RADIUS = 0.24 * STEP;
/** Each kind of piece has a corner of its own, and a colour that stands out from the map's blue. */
const CORNERS = [
  [-1, -1],
  [1, -1],
  [1, 1],
  [-1, 1],
];
const PIECE_COLOURS = [2, 3, 4, 8];
const MAX_PIECE_KINDS = CORNERS.length;

const toneOf = (nth: number): Record<string, string> => ({ "--tone": `var(--series-${PIECE_COLOURS[nth]})` });

export function Maps(moment: Moment): JSX.Element {
  return (
    <>
      {moment.recording.trace.links
        ?.filter(({ entities }) => entities.length > 0)
        .map((map) =>
          map.entities.length > MAX_LABELLED ? (
            <Unhurried key={map.id} {...moment}>
              {(shown) => <MapPanel {...shown} map={map} />}
            </Unhurried>
          ) : (
            <MapPanel key={map.id} {...moment} map={map} />
          ),
        )}
    </>
  );
}

/** First a recorded value that changes, then any that changes, then one that tells the entities apart. */
function leadingValue({ changesByName, loaded }: Recording, { entities, start, of }: LinkMap): string | undefined {
  const unrecorded = (name: string): boolean =>
    valueAt(loaded.document, ["kinds", of, "vars", name, "record"]) === false;
  const interest = (name: string): number =>
    (entities.some((id) => changesByName.has(`entities.${id}.${name}`)) ? (unrecorded(name) ? 2 : 4) : 0) +
    Number(start[name].some((value) => value !== start[name][0]));
  return Object.keys(start).sort((a, b) => interest(b) - interest(a))[0];
}

function MapPanel({ recording, tick, map }: Moment & { map: LinkMap }): JSX.Element {
  const [choice, setChoice] = useChoice("map");
  const leading = useMemo(() => leadingValue(recording, map), [recording, map]);
  const name = choice !== undefined && Object.hasOwn(map.start, choice) ? choice : leading;
  const values = useMemo(() => mapValues(map, name, recording.trace.events), [recording, map, name]);
  const layout = useMemo(() => (map.entities.length <= MAX_DRAWN ? layOutMap(map) : undefined), [map]);

  const pieces = useMemo(
    () => map.pieces.slice(0, MAX_PIECE_KINDS).map((one) => pieceCounts(map, one, recording.trace.events)),
    [recording, map],
  );

  const tools = name !== undefined && (
    <>
      <small class="replay-map-key">
        {figure(values.low)} <span /> {figure(values.high)}
      </small>
      <select aria-label="Colour by" value={name} onChange={(event) => setChoice(event.currentTarget.value)}>
        {Object.keys(map.start).map((option) => (
          <option key={option}>{option}</option>
        ))}
      </select>
    </>
  );
  return (
    <Panel title={`Map of ${map.id}`} tools={layout && tools}>
      {layout ? (
        <Picture
          recording={recording}
          tick={tick}
          map={map}
          name={name}
          values={values}
          pieces={pieces}
          layout={layout}
        />
      ) : (
        <p class="replay-empty">A map shows at most {grouped(MAX_DRAWN)} entities.</p>
      )}
      {layout && pieces.length > 0 && (
        <small class="replay-map-pieces">
          {pieces.map((_, nth) => (
            <span key={nth} style={toneOf(nth)}>
              {map.pieces[nth].kind}
            </span>
          ))}
        </small>
      )}
      {tick > recording.auditedUntil && (
        <small>
          This run has more changes than a replay holds, so the map stops at{" "}
          {tickLabel(recording, recording.auditedUntil).toLowerCase()}.
        </small>
      )}
    </Panel>
  );
}

interface PictureProps extends Omit<Moment, "onSeek"> {
  map: LinkMap;
  name: string | undefined;
  values: MapValues;
  pieces: readonly MapValues[];
  layout: MapLayout;
}

function Picture({
  recording,
  tick,
  map,
  name,
  values,
  pieces,
  layout: { points, lines, box },
}: PictureProps): JSX.Element {
  const arrow = useId();
  const now = values.at(tick);
  const exists = (place: number): boolean => !Number.isNaN(now[place]);
  const titles = useMemo(() => {
    const { entities } = recording.loaded.compiled.symbols;
    return map.entities.map((id) => titleOf(recording, entities.get(id) as EntitySymbol));
  }, [recording, map]);
  const isLabelled = points.length <= MAX_LABELLED;

  return (
    <svg
      class="replay-map"
      role="img"
      aria-label={`Each ${map.of}${name === undefined ? "" : `, coloured by ${name}`}`}
      viewBox={`${box.left} ${box.top} ${box.width} ${box.height}`}
      style={{ maxWidth: `${box.width}px` }}
    >
      <marker id={arrow} viewBox="0 0 8 8" refX="8" refY="4" markerWidth="5" markerHeight="5" orient="auto">
        <path d="M0 0L8 4L0 8z" />
      </marker>
      {lines.map(([from, to]) => {
        const [a, b] = [points[from], points[to]];
        const path = pathOf([a, along(a, b, 1 - RADIUS / distance(a, b))]);
        const end = map.directed ? `url(#${arrow})` : undefined;
        return exists(from) && exists(to) && <path key={`${from} ${to}`} class="link" d={path} marker-end={end} />;
      })}
      {points.map(([x, y], place) => {
        if (!exists(place)) return null;
        const [share, value] = [shareOf(values, now[place]), name === undefined ? "" : figure(now[place])];
        return (
          <g
            key={place}
            transform={`translate(${x} ${y})`}
            style={{ "--share": `${100 * share}%` }}
            data-strong={share > 0.55}
          >
            <title>{`${titles[place]} ${value}`}</title>
            {map.grid ? <rect x={-STEP / 2} y={-STEP / 2} width={STEP} height={STEP} /> : <circle r={RADIUS} />}
            {isLabelled && <text class={map.grid ? "value large" : "value"}>{value}</text>}
            {isLabelled && !map.grid && <text y={RADIUS + 10}>{titles[place]}</text>}
          </g>
        );
      })}
      {pieces.map((counts, nth) => {
        const [across, down] = CORNERS[nth].map((side) => side * (map.grid ? 0.28 * STEP : 0.8 * RADIUS));
        const radius = (map.grid ? 0.19 : 0.11) * STEP;
        return counts.at(tick).map(
          (count, place) =>
            count > 0 && (
              <g
                key={`${nth} ${place}`}
                class="piece"
                style={toneOf(nth)}
                transform={`translate(${points[place][0] + across} ${points[place][1] + down})`}
              >
                <title>{`${grouped(count)} ${map.pieces[nth].kind} at ${titles[place]}`}</title>
                <circle r={radius} />
                {count > 1 && <text font-size={1.3 * radius}>{count}</text>}
              </g>
            ),
        );
      })}
    </svg>
  );
}
