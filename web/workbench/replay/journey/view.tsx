import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { capitalised, figure } from "../../../../src/page/helpers.ts";
import { inLanguage } from "../../../../src/page/scenario.ts";
import { frameAt, type Recording } from "../data/recording.ts";
import { parameterAt } from "../data/values.ts";
import { Causes } from "../parts/causes.tsx";
import { type Gauge, Gauges } from "../parts/gauges.tsx";
import { Panel } from "../parts/panel.tsx";
import { Timeline } from "../parts/timeline.tsx";
import { Values } from "../parts/values.tsx";
import type { Moment, View } from "../view.ts";
import { DayTracks } from "./days.tsx";
import { Landmarks, StopCounts } from "./landmarks.tsx";
import { Scene } from "./scene.tsx";
import { journeyOf, markOf, mileAt, trailOf } from "./trail.ts";
import "./view.css";

const POOLS = ["health", "sanity", "supplies"];
const AMOUNTS = ["cash", "wear", "spares", "permits"];

function Journey(moment: Moment): JSX.Element {
  const { recording, tick } = moment;
  const trail = useMemo(() => trailOf(recording), [recording]);
  const miles = mileAt(recording, tick);
  return (
    <>
      <Panel title="Trail" tools={<StopCounts {...moment} trail={trail} />}>
        <div class="journey-caption">
          <p>
            <data value={miles}>{figure(Math.floor(miles))}</data> of {figure(trail.miles)} miles
          </p>
          <p>{conditionsAt(recording, tick).join(" · ")}</p>
        </div>
        <Scene {...moment} trail={trail} />
        <div class="journey-gauges">
          <Gauges gauges={gaugesAt(recording, tick, POOLS)} />
          <Gauges gauges={gaugesAt(recording, tick, AMOUNTS)} />
        </div>
        <Landmarks {...moment} trail={trail} />
      </Panel>
      <Timeline {...moment}>
        <DayTracks {...moment} />
      </Timeline>
      <Values {...moment} initial={POOLS} />
      <Causes {...moment} initial="health" />
    </>
  );
}

function conditionsAt(recording: Recording, tick: number): string[] {
  const { weather, pace, diet, endgame } = frameAt(recording, tick);
  const name = inLanguage(journeyOf(recording).weather[weather]?.name, recording.loaded.language);
  const conditions = [
    name ?? `${weather}`.replaceAll("_", " "),
    `${pace} pace`,
    `${diet} diet`,
    endgame ? "last stretch" : "",
  ];
  return conditions.filter(Boolean).map(capitalised);
}

function gaugesAt(recording: Recording, tick: number, names: readonly string[]): Gauge[] {
  const frame = frameAt(recording, tick);
  return names.map((name) => ({
    label: capitalised(name),
    value: frame[name] as number,
    max: POOLS.includes(name) ? parameterAt(recording, `party.max_${name}`, tick) : undefined,
  }));
}

export const view: View = { Picture: Journey, markOf };
