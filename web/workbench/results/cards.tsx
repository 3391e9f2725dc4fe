// The cards that need no more than a switch or two.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Subject } from "../../../src/report/charts/chart.ts";
import { endingsChart } from "../../../src/report/charts/endings.ts";
import { frequenciesChart } from "../../../src/report/charts/frequencies.ts";
import { gatesChart } from "../../../src/report/charts/gates.ts";
import { lengthsChart } from "../../../src/report/charts/lengths.ts";
import { ChartCard } from "./chart-card.tsx";

export interface CardProps {
  subject: Subject;
}

const FIRST_LENGTHS = 8;
const FIRST_ROWS = 12;

export function EndingsCard({ subject }: CardProps): JSX.Element {
  const [most, showAll] = useShowAll(FIRST_ROWS);
  const chart = useMemo(() => endingsChart(subject, most), [subject, most]);
  return (
    <ChartCard chart={chart} survey={subject.survey}>
      {showAll(chart.count)}
    </ChartCard>
  );
}

export function GatesCard({ subject }: CardProps): JSX.Element | null {
  const chart = useMemo(() => gatesChart(subject), [subject]);
  return chart ? <ChartCard chart={chart} survey={subject.survey} /> : null;
}

/** How many rows to draw, and the button that changes it for a chart with this many. */
function useShowAll(first: number): [number, (count: number) => JSX.Element | false] {
  const [isAll, setAll] = useState(false);
  const button = (count: number): JSX.Element | false =>
    count > first && (
      <button type="button" class="button results-more" onClick={() => setAll(!isAll)}>
        {isAll ? `Show the commonest ${first}` : `Show all ${count}`}
      </button>
    );
  return [isAll ? Infinity : first, button];
}

export function LengthsCard({ subject }: CardProps): JSX.Element {
  const [most, showAll] = useShowAll(FIRST_LENGTHS);
  const chart = useMemo(() => lengthsChart(subject, most), [subject, most]);
  return (
    <ChartCard chart={chart} survey={subject.survey}>
      {showAll(chart.count)}
    </ChartCard>
  );
}

function FrequenciesCard({ subject, type }: CardProps & { type: "incident" | "card" }): JSX.Element | null {
  const [most, showAll] = useShowAll(FIRST_ROWS);
  const [withAnswers, setWithAnswers] = useState(false);
  const chart = useMemo(() => frequenciesChart(subject, type, { most, withAnswers }), [subject, most, withAnswers]);
  if (!chart) return null;

  const hasAnswers = type === "card" && subject.survey.loaded.compiled.tallied.some((entry) => entry.type === "option");
  const answers = hasAnswers && (
    <label class="results-switch">
      <input type="checkbox" checked={withAnswers} onChange={() => setWithAnswers(!withAnswers)} /> Answers
    </label>
  );
  return (
    <ChartCard chart={chart} survey={subject.survey} controls={answers}>
      {showAll(chart.count)}
    </ChartCard>
  );
}

export const IncidentsCard = ({ subject }: CardProps): JSX.Element => (
  <FrequenciesCard subject={subject} type="incident" />
);
export const CardsCard = ({ subject }: CardProps): JSX.Element => <FrequenciesCard subject={subject} type="card" />;
