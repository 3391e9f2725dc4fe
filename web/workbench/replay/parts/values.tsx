// Charts of whichever values the reader chooses.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import { grouped } from "../../../../src/page/scenario.ts";
import { useChoice } from "../choices.ts";
import { tickLabel } from "../data/recording.ts";
import { leadingMeasures, type Measure, measuresOf, shortName, titledSeries } from "../data/values.ts";
import type { Moment } from "../view.ts";
import { Panel } from "./panel.tsx";
import { Tracks } from "./tracks.tsx";
import { useSearch } from "./use-search.tsx";
import { ValueTrack } from "./value-track.tsx";

const SHOWN_AT_FIRST = 5;
const MAX_CHOICES = 40;

const labelOf = ({ label }: Measure): string => label;

interface ValuesProps extends Moment {
  /** The labels to show until the reader chooses; without it, the values that seem to matter most. */
  initial?: readonly string[];
  /** Matches the names of values that are not offered. */
  omitted?: RegExp;
  /** The `--series` colour of an entity, by its path. It must keep its identity. */
  colours?: ReadonlyMap<string, number>;
}

export function Values({ initial, omitted, colours, ...moment }: ValuesProps): JSX.Element {
  const { recording, tick } = moment;
  const measures = useMemo(() => measuresOf(recording).filter(({ names }) => !omitted?.test(names[0])), [recording]);
  const leading = useMemo(() => leadingMeasures(recording, measures, SHOWN_AT_FIRST), [recording, measures]);
  const [written, setChoice] = useChoice("values");
  const choice = written?.split(",").filter(Boolean);
  const [isChoosing, setChoosing] = useState(false);
  const known = useMemo(() => new Map(measures.map((measure) => [measure.label, measure])), [measures]);
  // A choice that was made for another scenario gives way.
  const applies = choice && (choice.length === 0 || choice.some((label) => known.has(label)));
  const labels = applies ? choice : (initial ?? leading.map(labelOf));
  const shown = labels.flatMap((label) => known.get(label) ?? []);
  const toggle = (label: string): void =>
    setChoice((labels.includes(label) ? labels.filter((other) => other !== label) : [...labels, label]).join(","));

  const tools = measures.length > 1 && (
    <button type="button" class="button quiet" aria-expanded={isChoosing} onClick={() => setChoosing(!isChoosing)}>
      Choose values ({shown.length} of {grouped(measures.length)})
    </button>
  );
  return (
    <Panel title="Values" tools={tools}>
      {isChoosing && <Choices measures={measures} chosen={labels} onToggle={toggle} />}
      {shown.length === 0 ? (
        <p class="replay-empty">
          {measures.length === 0 ? "This run has no values to follow." : "No value is chosen."}
        </p>
      ) : (
        <Tracks {...moment}>
          {shown.map((measure) => (
            <MeasureTrack key={measure.label} measure={measure} recording={recording} tick={tick} colours={colours} />
          ))}
        </Tracks>
      )}
      {recording.auditedUntil < recording.lastTick && (
        <small>
          This run has more changes than a replay holds, so values that it does not record stop at{" "}
          {tickLabel(recording, recording.auditedUntil).toLowerCase()}.
        </small>
      )}
    </Panel>
  );
}

type TrackProps = Pick<ValuesProps, "recording" | "tick" | "colours"> & { measure: Measure };

function MeasureTrack({ measure, recording, tick, colours }: TrackProps): JSX.Element {
  const { label, names } = measure;
  const series = useMemo(
    () => names.map((name) => titledSeries(recording, name, colours)),
    [recording, names, colours],
  );
  const title = names.length === 1 ? shortName(names[0]) : label;
  return <ValueTrack label={title} series={series} tick={tick} lastTick={recording.lastTick} />;
}

interface ChoicesProps {
  measures: readonly Measure[];
  chosen: readonly string[];
  onToggle(label: string): void;
}

function Choices({ measures, chosen, onToggle }: ChoicesProps): JSX.Element {
  const { shown, field } = useSearch(measures, labelOf, MAX_CHOICES, "Find a value to chart");
  return (
    <fieldset class="replay-choices" aria-label="Values to chart">
      {field}
      {shown.map(({ label, names }) => (
        <label key={label}>
          <input type="checkbox" checked={chosen.includes(label)} onChange={() => onToggle(label)} />
          {label}
          {names.length > 1 && <small>×{grouped(names.length)}</small>}
        </label>
      ))}
    </fieldset>
  );
}
