import { listed } from "../../report/charts/text.ts";
import { changesBetween } from "../../report/differences.ts";
import type { StudyPage } from "../../report/html/study.ts";
import { printable } from "../../scenario/problem.ts";
import { endingChangesChart, flipsChart, metricChangesChart } from "./charts.ts";
import type { Compared } from "./command.ts";
import { comparisonNotices, comparisonSize, SAME_SCENARIO } from "./summary.ts";

const MAX_ROWS = 60;

export function page({ result, sides: [a, b] }: Compared): StudyPage {
  const sources = a.source === b.source ? [] : [`A is ${printable(a.source)}, and B is ${printable(b.source)}.`];
  const changes = `From A to B: ${listed(changesBetween(a.document, b.document))}.`;
  return {
    engine: result.engine,
    scenario: result.a,
    caption: `What a change does · ${comparisonSize(result)} · seed ${printable(result.seed)}`,
    findings: [...sources, a.hash === b.hash ? SAME_SCENARIO : changes],
    notices: comparisonNotices(result),
    charts: [endingChangesChart, flipsChart, metricChangesChart].map((chart) => chart(result, MAX_ROWS)),
  };
}
