import { noticesOf } from "../../report/charts/summary.ts";
import type { StudyPage } from "../../report/html/study.ts";
import { counted } from "../../report/layout.ts";
import type { Outcome } from "../../request/command.ts";
import { heatMapChart } from "./heat-map.ts";
import { lineChart } from "./line-chart.ts";
import { movers, seriesOf } from "./series.ts";
import type { Sweep } from "./sweep.ts";

export function page({ result: sweep }: Outcome<Sweep>): StudyPage {
  const subject = { sweep, own: [] };
  return {
    ...sweep,
    caption: `${counted(sweep.points.length, "point")} of ${counted(sweep.runs, "run")}`,
    notices: noticesOf(sweep),
    charts: movers(seriesOf(sweep))
      .slice(0, 12)
      .map((series) => (sweep.axes.length === 1 ? lineChart(subject, [series]) : heatMapChart(subject, series))),
  };
}
