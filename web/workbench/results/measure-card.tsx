import type { JSX } from "preact";
import { useMemo, useRef, useState } from "preact/hooks";
import type { Measure } from "../../../src/page/batch.ts";
import { byInterest, MEASURE_GROUPS, measureChart, measuresOf } from "../../../src/page/charts.ts";
import { AtLeast } from "./at-least.tsx";
import type { CardProps } from "./cards.tsx";
import { ChartCard } from "./chart-card.tsx";

const BAR_HEIGHT = 170;

const keyOf = ({ group, name }: Measure): string => `${group}.${name}`;

/** The chosen metric or uncertain input. The first choice is kept, so that an edit does not change the subject. */
export function MeasureCard({ subject }: CardProps): JSX.Element {
  const [wanted, setWanted] = useState<string>();
  const first = useRef<string | undefined>(undefined);
  const measures = useMemo(() => measuresOf(subject), [subject]);
  const named = (key?: string): Measure | undefined => measures.find((one) => keyOf(one) === key);
  const measure = named(wanted) ?? named(first.current) ?? byInterest(subject, measures)[0];
  first.current = keyOf(measure);
  const chart = useMemo(() => measureChart(subject, measure, BAR_HEIGHT), [subject, measure]);

  const picker = (
    <select aria-label="Metric" value={keyOf(measure)} onChange={(event) => setWanted(event.currentTarget.value)}>
      {Object.entries(MEASURE_GROUPS).map(([group, label]) => {
        const options = measures.filter((one) => one.group === group);
        return (
          options.length > 0 && (
            <optgroup key={group} label={label}>
              {options.map((one) => (
                <option key={one.name} value={keyOf(one)}>
                  {one.name}
                </option>
              ))}
            </optgroup>
          )
        );
      })}
    </select>
  );
  return (
    <ChartCard chart={chart} survey={subject.survey} heading="Distribution" controls={picker}>
      <AtLeast subject={subject} measure={measure} />
    </ChartCard>
  );
}
