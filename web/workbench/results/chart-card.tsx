import type { ComponentChildren, JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import type { Survey } from "../../../src/analysis/survey.ts";
import type { Chart, Target } from "../../../src/report/charts/chart.ts";
import { saveSvg } from "./exports.ts";
import { Plot } from "./plot.tsx";
import { RunList } from "./run-list.tsx";

interface ChartCardProps {
  chart: Chart;
  survey: Survey;
  /** It replaces the chart's title where a control says the rest. */
  heading?: string;
  controls?: ComponentChildren;
  children?: ComponentChildren;
}

/** A chart with its note, its export, and the runs of the bar that was chosen. */
export function ChartCard({ chart, survey, heading, controls, children }: ChartCardProps): JSX.Element {
  const root = useRef<HTMLElement>(null);
  const [chosen, setChosen] = useState<Target>();
  const close = (): void => {
    root.current?.querySelector<SVGElement>('svg [tabindex="0"]')?.focus();
    setChosen(undefined);
  };
  const save = (): void => saveSvg(root.current?.querySelector("svg.plot") as SVGSVGElement, chart, survey);

  return (
    <section class="card results-card" ref={root} aria-label={heading ?? chart.title}>
      <div class="results-heading">
        <h3 class="card-title">{heading ?? chart.title}</h3>
        <div class="toolbar">{controls}</div>
        {chart.draw && (
          <button type="button" class="button quiet" onClick={save} aria-label={`Save as SVG: ${chart.title}`}>
            SVG
          </button>
        )}
      </div>
      <Plot
        chart={chart}
        chosen={chosen}
        onChoose={(target) => setChosen(target.name === chosen?.name ? undefined : target)}
      />
      {chosen?.selection && (
        <RunList key={chosen.name} survey={survey} name={chosen.name} selection={chosen.selection} onClose={close} />
      )}
      <p class="results-note">{chart.note}</p>
      {children}
    </section>
  );
}
