// The trail from the side: the road, its landmarks, and the party on it.
import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { figure } from "../../../../src/page/helpers.ts";
import { useWidth } from "../../hooks.ts";
import { frameAt } from "../data/recording.ts";
import { roundSteps } from "../data/time.ts";
import { thinned } from "../marks.ts";
import type { Moment } from "../view.ts";
import { Backdrop, Weather } from "./backdrop.tsx";
import { Badge, Fortress, Party, Signpost } from "./figures.tsx";
import { along, beneath, HEIGHT, placeOf, road } from "./land.ts";
import { skyOf } from "./skies.ts";
import { ifPast, journeyOf, markOf, mileAt, type Trail } from "./trail.ts";
import "./scene.css";

const MILESTONE_SPACING = 70;
const STOP_SPACING = 12;
/** A generous width for one letter of a sign. */
const LETTER_PIXELS = 7;

type Props = Moment & { trail: Trail };

export function Scene(props: Props): JSX.Element {
  const { recording, tick, trail } = props;
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  const id = frameAt(recording, tick).weather as string;
  const sky = skyOf(id, journeyOf(recording).weather[id]);
  const backdrop = useMemo(() => <Backdrop width={width} />, [width]);
  const weather = useMemo(() => <Weather sky={sky} width={width} />, [sky, width]);
  const label = `The trail, with the party at mile ${figure(Math.round(mileAt(recording, tick)))} of ${figure(trail.miles)}`;
  return (
    <div ref={frame} class="scene" data-sky={sky}>
      <svg width={width} height={HEIGHT} role="img" aria-label={label}>
        {backdrop}
        {weather}
        {width > 0 && <Route {...props} width={width} />}
      </svg>
    </div>
  );
}

function Route({ recording, tick, trail, width }: Props & { width: number }): JSX.Element {
  const { miles, endgameMile, crossings } = trail;
  const x = (mile: number): number => placeOf(mile, miles, width);
  const here = x(mileAt(recording, tick));
  const boss = ifPast(trail.boss, tick);
  const stops = useMemo(
    () => thinned(trail.stops, ({ mile }) => placeOf(mile, trail.miles, width) / STOP_SPACING),
    [trail, width],
  );
  const places = crossings.map(({ mile }) => x(mile));

  return (
    <>
      {endgameMile !== undefined && endgameMile < miles && (
        <path class="scene-endgame" d={beneath(road, x(endgameMile), width)}>
          <title>The last stretch</title>
        </path>
      )}
      {crossings.map(({ id, name, met }, index) => {
        const outcome = ifPast(met, tick);
        const hasRoom = name.length * LETTER_PIXELS < roomAt(places, index, width);
        return (
          <Signpost
            key={id}
            x={places[index]}
            number={index + 1}
            name={hasRoom ? name : ""}
            mark={outcome && markOf(outcome)}
          />
        );
      })}
      <path class="scene-road" d={along(road, 0, width)} />
      <path class="scene-road-ahead" d={along(road, x(0), x(miles))} />
      <path class="scene-road-behind" d={along(road, x(0), here)} />
      {roundSteps(Math.floor(miles), width / MILESTONE_SPACING).map((mile) => (
        <text key={mile} class="scene-milestone" x={x(mile)} y={HEIGHT - 8}>
          {mile === 0 ? "mile 0" : figure(mile)}
        </text>
      ))}
      {stops.map(
        ({ tick: own, mile, mark, event }) =>
          own <= tick && <Badge key={own} x={x(mile)} y={road(x(mile)) + 15} mark={mark} title={event.text} />,
      )}
      <Fortress x={x(miles)} mark={boss && markOf(boss)} />
      <Party x={here} tags={String(frameAt(recording, tick).tags).split(" ")} />
    </>
  );
}

/** The widest that a name centred on this place can be. Neighbours share the gap between them; an edge does not. */
function roomAt(places: readonly number[], index: number, width: number): number {
  const x = places[index];
  const left = index === 0 ? 2 * x : x - places[index - 1];
  const right = index === places.length - 1 ? 2 * (width - x) : places[index + 1] - x;
  return Math.min(left, right);
}
