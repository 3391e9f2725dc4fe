import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Panel } from "../parts/panel.tsx";
import { Tracks } from "../parts/tracks.tsx";
import { ValueTrack } from "../parts/value-track.tsx";
import type { Moment } from "../view.ts";
import { labelled, SHOWN } from "./term.ts";

const CHARTS = {
  Indicators: SHOWN,
  "Economy, %": ["growth", "unemployment", "inflation", "interest_rate"],
  "Treasury, % of GDP": ["revenue", "spending"],
};

export function Trends(moment: Moment): JSX.Element {
  const { recording, tick } = moment;
  const charts = useMemo(
    () => Object.entries(CHARTS).map(([label, names]) => ({ label, series: labelled(recording, names) })),
    [recording],
  );
  return (
    <Panel title="Indicators and economy" class="nation-trends">
      <Tracks {...moment}>
        {charts.map((chart) => (
          <ValueTrack key={chart.label} {...chart} tick={tick} lastTick={recording.lastTick} />
        ))}
      </Tracks>
    </Panel>
  );
}
