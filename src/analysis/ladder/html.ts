import type { StudyPage } from "../../report/html/study.ts";
import type { Outcome } from "../../request/command.ts";
import { printable } from "../../scenario/problem.ts";
import { optionsChart, policiesChart } from "./charts.ts";
import type { Ladder } from "./result.ts";
import { ladderNotices, ladderSize } from "./summary.ts";

const MAX_PLAYERS = 24;
const MAX_ROWS = 60;

export function page({ result }: Outcome<Ladder>): StudyPage {
  const { engine, scenario, seed, players, findings } = result;
  return {
    engine,
    scenario,
    caption: `What skill earns · ${ladderSize(result)} · seed ${printable(seed)}`,
    findings: [...findings, ...(players.length > MAX_PLAYERS ? [`The first ${MAX_PLAYERS} players are drawn.`] : [])],
    notices: ladderNotices(result),
    charts: players
      .slice(0, MAX_PLAYERS)
      .flatMap((one) => [policiesChart(result, one), optionsChart(result, one, MAX_ROWS)]),
  };
}
