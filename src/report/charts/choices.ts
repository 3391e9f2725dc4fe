// How each choice is answered. Nearly every run sees every option, so a bar is its share of the answers.
import { naturally } from "../../common/natural-order.ts";
import type { Tallied } from "../../rules/tallies.ts";
import { figure, percent } from "../digits.ts";
import { barMarks } from "./bars.ts";
import { ACCENT, type Chart, PINNED, type Subject } from "./chart.ts";
import { frequencyOf, tallyPath } from "./data/lookup.ts";
import type { Survey } from "./data/survey.ts";
import { drawRows, type Row } from "./rows.ts";
import { cutNote, listed, percentLabel, sentences } from "./text.ts";

type Option = Extract<Tallied, { type: "alternative" }>;

interface Taken {
  share: number;
  perRun: string;
}

interface OptionRow extends Row {
  choice: string;
  now?: Taken;
  was?: Taken;
}

function takenIn(side: Survey | undefined, option: Option): Taken | undefined {
  const frequency = side && frequencyOf(side.result, option);
  if (!frequency) return undefined;
  const { choices, runs } = side.result;
  return {
    share: frequency.count / choices[option.choice].count || 0,
    perRun: figure(+(frequency.count / runs).toPrecision(3)),
  };
}

function rowOf({ survey, pinned }: Subject, option: Option): OptionRow {
  const [now, was] = [survey, pinned].map((side) => takenIn(side, option));
  const told = (taken?: Taken): string =>
    taken ? `${percent(taken.share)} of the answers, ${taken.perRun} times per run` : "not in the scenario";
  return {
    name: `${option.choice}.${option.id}`,
    lines: [told(now), ...(pinned ? [`pinned: ${told(was)}`] : [])],
    selection: option,
    cells: [
      { text: now ? percent(now.share) : "", below: was && percent(was.share), isStrong: true },
      { text: now?.perRun ?? "", below: was?.perRun },
    ],
    choice: option.choice,
    now,
    was,
  };
}

/** Undefined if neither scenario has a choice. `count` is how many options were ever taken. */
export function choicesChart(subject: Subject, most: number): (Chart & { count: number }) | undefined {
  const tallied = [subject.pinned, subject.survey].flatMap((side) => side?.loaded.compiled.tallied ?? []);
  const options = new Map(tallied.flatMap((one) => (one.type === "alternative" ? [[tallyPath(one), one]] : [])));
  if (options.size === 0) return undefined;
  const all = [...options.values()].map((option) => rowOf(subject, option));
  const size = ({ now, was }: OptionRow): number => now?.share || was?.share || 0;
  const seen = all.filter(size).sort((a, b) => size(b) - size(a));
  const never = all.filter((row) => row.now && !size(row)).map(({ name }) => name);
  const rows = seen.slice(0, most).sort((a, b) => naturally(a.choice, b.choice));
  const bar = (taken: Taken | undefined, colour: string, y: number, reach: number): Parameters<typeof barMarks>[0] =>
    taken ? [{ value: taken.share, low: taken.share, high: taken.share, colour, y, reach }] : [];
  const chart = { id: "choices", title: "Choices", count: seen.length };
  if (rows.length === 0) return { ...chart, note: "No choice was made." };
  return {
    ...chart,
    note: sentences(
      "Each option's share of the answers to its choice, over all players.",
      cutNote(most, seen.length),
      never.length > 0 && `Never taken: ${listed(never)}.`,
    ),
    draw: (canvas) =>
      drawRows(canvas, {
        rows,
        columns: [{ heading: "Share" }, { heading: "Per run", isOptional: true }],
        isCompared: subject.pinned !== undefined,
        most: 1,
        tickFormat: percentLabel,
        marks: (placed) =>
          barMarks(
            placed.flatMap((row) => [...bar(row.now, ACCENT, row.y, 7), ...bar(row.was, PINNED, row.pinnedY - 2, 4)]),
          ),
      }),
  };
}
