import { noticesOf } from "../../report/charts/summary.ts";
import type { StudyPage } from "../../report/html/study.ts";
import { printable } from "../../scenario/problem.ts";
import { describeLeftOut } from "./report.ts";
import type { SensitivityStudy } from "./sensitivity.ts";
import { caveatOf, scatterOf, sensitivitySize, sensitivityWarnings } from "./summary.ts";
import { rankingChart } from "./tornado.ts";

const [MAX_ROWS, MAX_SCATTERS] = [60, 6];

export function page(found: SensitivityStudy): StudyPage {
  const { result } = found;
  const { engine, scenario, seed, errors, varied } = result;
  const caveat = caveatOf(result);
  const hasRanking = caveat?.hasRanking ?? true;
  const drawn = hasRanking ? result.inputs.filter(({ draw }) => draw !== null) : [];
  const leftOut = varied ? describeLeftOut(varied).map(({ reason, names }) => `${reason}: ${names.join(", ")}.`) : [];
  return {
    engine,
    scenario,
    caption: `What drives ${printable(result.metric)} · ${sensitivitySize(result)} · seed ${printable(seed)}`,
    findings: [...(caveat ? [`${caveat.lead} ${caveat.text}`] : []), ...leftOut],
    notices: noticesOf({ errors, warnings: sensitivityWarnings(result, "--only") }),
    charts: hasRanking ? [rankingChart(result, MAX_ROWS)] : [],
    small: {
      title: "The strongest inputs",
      charts: drawn.slice(0, MAX_SCATTERS).map(({ path }) => scatterOf(found, path)),
      total: drawn.length,
    },
  };
}
