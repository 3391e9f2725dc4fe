// The cards that need no more than a switch or two.
import type { JSX } from "preact";
import { useMemo, useState } from "preact/hooks";
import type { Subject } from "../../../src/page/charts.ts";
import { choicesChart, endingsChart, frequenciesChart, gatesChart, lengthsChart } from "../../../src/page/charts.ts";
import { ChartCard } from "./chart-card.tsx";

export interface CardProps {
  subject: Subject;
}

const FIRST_LENGTHS = 8;
const FIRST_ROWS = 12;
/** A longer chart is neither read nor drawn quickly, so the rest of a deck is reached by a search. */
const MAX_FREQUENCIES = 100;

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
export function useShowAll(
  first: number,
  most = Infinity,
  order = "commonest",
): [number, (count: number) => JSX.Element | false] {
  const [isAll, setAll] = useState(false);
  const button = (count: number): JSX.Element | false =>
    count > first && (
      <button type="button" class="button results-more" onClick={() => setAll(!isAll)}>
        {isAll || count > most ? `Show the ${order} ${isAll ? first : most}` : `Show all ${count}`}
      </button>
    );
  return [isAll ? most : first, button];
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

export function ChoicesCard({ subject }: CardProps): JSX.Element | null {
  const [most, showAll] = useShowAll(FIRST_ROWS, MAX_FREQUENCIES);
  const chart = useMemo(() => choicesChart(subject, most), [subject, most]);
  if (!chart) return null;
  return (
    <ChartCard chart={chart} survey={subject.survey}>
      {showAll(chart.count)}
    </ChartCard>
  );
}

function FrequenciesCard({ subject, type }: CardProps & { type: "incident" | "card" }): JSX.Element | null {
  const [most, showAll] = useShowAll(FIRST_ROWS, MAX_FREQUENCIES);
  const [withAnswers, setWithAnswers] = useState(false);
  const [query, setQuery] = useState("");
  const isLong = Object.keys(subject.survey.loaded.document[`${type}s`]).length > MAX_FREQUENCIES;
  const search = isLong ? query : "";
  const chart = useMemo(
    () => frequenciesChart(subject, type, { most, withAnswers, search }),
    [subject, most, withAnswers, search],
  );
  if (!chart) return null;

  const hasAnswers = type === "card" && subject.survey.loaded.compiled.tallied.some((entry) => entry.type === "option");
  const answers = hasAnswers && (
    <label class="results-switch">
      <input type="checkbox" checked={withAnswers} onChange={() => setWithAnswers(!withAnswers)} /> Answers
    </label>
  );
  const field = isLong && (
    <input
      type="search"
      size={12}
      aria-label={`Find ${type}s`}
      placeholder="Find…"
      value={query}
      onInput={({ currentTarget }) => setQuery(currentTarget.value)}
    />
  );
  return (
    <ChartCard chart={chart} survey={subject.survey} controls={[field, answers]}>
      {showAll(chart.count)}
    </ChartCard>
  );
}

export const IncidentsCard = ({ subject }: CardProps): JSX.Element => (
  <FrequenciesCard subject={subject} type="incident" />
);
export const CardsCard = ({ subject }: CardProps): JSX.Element => <FrequenciesCard subject={subject} type="card" />;
