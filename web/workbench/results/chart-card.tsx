import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Survey } from "../../../src/page/batch.ts";
import type { Chart, Target } from "../../../src/page/charts.ts";
import { type Origin, originOf, saveSvg } from "./exports.ts";
import { Plot } from "./plot.tsx";
import { ResultButton } from "./result-button.tsx";
import { SelectedRuns } from "./run-list.tsx";

interface FigureProps {
  chart: Chart;
  origin: Origin;
  /** It replaces the chart's title where a control says the rest. */
  heading?: string;
  controls?: ComponentChildren;
  /** It stands above the chart. */
  lead?: ComponentChildren;
  /** Instead of `detail`, what choosing a part does. */
  onChoose?(target: Target): void;
  /** What opens under the chart when a part of it is chosen. */
  detail?(chosen: Target, close: () => void): ComponentChildren;
  children?: ComponentChildren;
}

/** A chart with its note and its export. */
export function Figure({
  chart,
  origin,
  heading,
  controls,
  lead,
  detail,
  onChoose,
  children,
}: FigureProps): JSX.Element {
  const root = useRef<HTMLElement>(null);
  const [chosen, setChosen] = useState<Target>();
  const close = (): void => {
    root.current?.querySelector<SVGElement>('svg [tabindex="0"]')?.focus();
    setChosen(undefined);
  };
  const save = (): void => saveSvg(root.current?.querySelector("svg.plot") as SVGSVGElement, chart, origin);

  return (
    <section class="card results-card" ref={root} aria-label={heading ?? chart.title}>
      <div class="results-heading">
        <h3 class="card-title">{heading ?? chart.title}</h3>
        <div class="toolbar">{controls}</div>
        {chart.draw && (
          <ResultButton
            label="SVG"
            class="button quiet"
            aria-label={`Save as SVG: ${chart.title}`}
            needsDrawing
            onReady={save}
          />
        )}
      </div>
      {lead}
      <Plot
        chart={chart}
        opensDetail={!onChoose}
        chosen={chosen}
        onChoose={onChoose ?? ((target) => setChosen(target.name === chosen?.name ? undefined : target))}
      />
      {chosen && detail?.(chosen, close)}
      <p class="results-note">{chart.note}</p>
      {children}
    </section>
  );
}

/** A chart of a batch, with the runs of the bar that was chosen. */
export function ChartCard({
  survey,
  ...figure
}: Omit<FigureProps, "origin" | "detail"> & { survey: Survey }): JSX.Element {
  const runsOf = ({ name, selection }: Target, close: () => void): ComponentChildren =>
    selection && <SelectedRuns key={name} survey={survey} name={name} selection={selection} onClose={close} />;
  return <Figure {...figure} origin={originOf(survey)} detail={runsOf} />;
}
