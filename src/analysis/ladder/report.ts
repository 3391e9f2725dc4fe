import type { Difference } from "../../batch/changes.ts";
import { tableCsv } from "../../report/csv.ts";
import { OPEN, OPEN_NOTE, percent } from "../../report/digits.ts";
import { alerts } from "../../report/errors.ts";
import { andMore, filled, headedTable, type Paint, sections, signed, span } from "../../report/layout.ts";
import type { Output } from "../../report/output.ts";
import type { Outcome } from "../../request/command.ts";
import { printable } from "../../scenario/problem.ts";
import { type Bounds, intervalOf } from "../../stats/intervals.ts";
import { rough, rungName, VERDICTS } from "./findings.ts";
import type { Ladder, LadderRequest, PlayerResult } from "./result.ts";
import { ladderSize, rankedOptions, whereOf } from "./summary.ts";

const MAX_PLAYERS = 12;
const MAX_OPTIONS = 40;

function cells(value: number | null, bounds: Bounds, format: (value: number) => string = rough): string[] {
  if (value === null) return ["", ""];
  const { low, high } = intervalOf(bounds);
  return [format(value), low === high ? "" : span(low, high, format)];
}

const gainCells = (gain: Difference): string[] => cells(gain.difference, gain, (value) => signed(value, rough));

function playerTables(result: Ladder, { player, strongest }: PlayerResult, paint: Paint): string {
  const policies = result.policies
    .filter((rung) => rung.player === player)
    .map((rung) => [rungName(rung), ...cells(rung.goal, rung), ...gainCells(rung.gain)]);
  const ranked = rankedOptions(result, player);
  const options = ranked
    .slice(0, MAX_OPTIONS)
    .map((one) => [one.id, percent(one.share), ...cells(one.loss, one), VERDICTS[one.verdict]]);
  const headings = [`Options of ${rungName(strongest)}`, "Share", "Loss without", "95% interval", ""];
  return sections(
    headedTable(
      [[`Policy of ${player}`, "Goal", "95% interval", "Step up", "95% interval"], ...policies],
      "lrrrr",
      paint,
    ),
    options.length > 0 && headedTable([headings, ...options], "lrrrl", paint) + andMore(ranked.length - options.length),
  );
}

function ladderReport(result: Ladder, paint: Paint): string {
  const { scenario, seed, players, findings } = result;
  const tables = sections(...players.slice(0, MAX_PLAYERS).map((player) => playerTables(result, player, paint)));
  return sections(
    `${paint.bold(printable(scenario.name))}: ${ladderSize(result)}, seed ${printable(seed)}`,
    tables + andMore(players.length - MAX_PLAYERS, " players"),
    tables.includes(OPEN) && paint.dim(OPEN_NOTE),
    findings.flatMap((finding) => filled(finding.split(" "), " ", 0)).join("\n"),
    alerts(result, paint, whereOf),
  );
}

export function ladderCsv({ policies, options }: Ladder): string {
  const none = (count: number): null[] => Array(count).fill(null);
  return tableCsv([
    [
      "player",
      "kind",
      "id",
      "rollouts",
      "goal",
      "share",
      "loss",
      "low",
      "high",
      "gain",
      "gain_low",
      "gain_high",
      "verdict",
    ],
    ...policies.map(({ player, policy, rollouts, goal, low, high, gain }) => [
      ...[player, "policy", policy, rollouts, goal, ...none(2), low, high],
      ...[gain.difference, gain.low, gain.high, null],
    ]),
    ...options.map(({ player, id, share, loss, low, high, verdict }) => [
      ...[player, "option", id, ...none(2), share, loss, low, high],
      ...[...none(3), verdict],
    ]),
  ]);
}

export const output: Output<LadderRequest, Outcome<Ladder>> = {
  text: ({ result }, _, { paint }) => ladderReport(result, paint),
  csv: ({ result }) => ladderCsv(result),
  errors: ({ result }) => result.errors,
};
