import { naturally } from "../../common/natural-order.ts";
import type { Tallied } from "../../rules/tallies.ts";
import { inLanguage } from "../../scenario/fields.ts";
import { figure } from "../digits.ts";
import { capitalised } from "../layout.ts";
import { ACCENT, type Chart, type Subject } from "./chart.ts";
import { unpairedDifference } from "./data/difference.ts";
import { frequencyOf, tallyPath } from "./data/lookup.ts";
import type { Survey } from "./data/survey.ts";
import { commonestFirst, drawShares, occurs, type ShareRow, type Shares, shareLines, shareOf } from "./shares.ts";
import { cutNote, listed, sentences } from "./text.ts";

export interface FrequencyOptions {
  /** How many incidents or cards to draw. */
  most: number;
  /** Draws each card's answers under it. */
  withAnswers: boolean;
  /** Keeps only those whose id or title holds this text. */
  search?: string;
}

/** Undefined if neither scenario has one of this type. `count` is how many of them ever occurred. */
export function frequenciesChart(
  subject: Subject,
  type: "incident" | "card",
  { most, withAnswers, search = "" }: FrequencyOptions,
): (Chart & { count: number }) | undefined {
  const sides = [subject.pinned, subject.survey].flatMap((side) => side?.loaded.compiled.tallied ?? []);
  const tallied = [...new Map(sides.map((entry) => [tallyPath(entry), entry])).values()];
  if (!tallied.some((entry) => entry.type === type)) return undefined;
  const { document, language } = subject.survey.loaded;
  const plain = (text: string): string => text.toLowerCase().replaceAll("_", " ").trim();
  const isFound = (id: string): boolean =>
    plain(`${id} ${inLanguage(document.cards[id]?.title, language) ?? ""}`).includes(plain(search));
  const all = countedOf(
    subject,
    tallied.filter((entry) => entry.type === type && (search === "" || isFound(entry.id))),
  );

  const seen = all.filter(({ shares }) => occurs(shares));
  const never = all.filter(({ shares }) => shares.now && !occurs(shares)).map(({ name }) => name);
  const answersOf = (card: string): Counted[] =>
    countedOf(
      subject,
      tallied.filter((entry) => entry.type === "option" && entry.card === card),
    );
  const rows = seen
    .slice(0, most)
    .flatMap((one) => [one, ...(type === "card" && withAnswers ? answersOf(one.name) : [])])
    .map((one) => rowOf(subject, one));

  return {
    id: `${type}s`,
    title: `${capitalised(type)}s`,
    count: seen.length,
    note: sentences(
      rows.length > 0 && "Share of runs that saw each, with its 95% interval.",
      all.length === 0 && `No ${type} has such a name.`,
      cutNote(most, seen.length),
      never.length > 0 && `Never seen: ${listed(never)}.`,
    ),
    draw: rows.length > 0 ? (canvas) => drawShares(canvas, rows, "Per run", subject.pinned !== undefined) : undefined,
  };
}

/** Enough to sort by. Only the few that are drawn are put into words. */
interface Counted {
  name: string;
  tallied: Tallied;
  shares: Shares;
}

function countedOf({ survey, pinned }: Subject, entries: Tallied[]): Counted[] {
  const counted = entries.map((tallied) => {
    const [now, was] = [survey, pinned].map((side?: Survey) => {
      const frequency = side && frequencyOf(side.result, tallied);
      return frequency && shareOf(frequency.runs, side.result.runs);
    });
    const name = tallied.type === "option" ? `${tallied.card}, answered ${tallied.id}` : tallied.id;
    return { name, tallied, shares: { now, was } };
  });
  return counted.sort((a, b) => commonestFirst(a.shares, b.shares) || naturally(a.name, b.name));
}

function rowOf({ survey, pinned }: Subject, { name, tallied, shares: { now, was } }: Counted): ShareRow {
  const [perRun, pinnedPerRun] = [survey, pinned].map((side?: Survey) => {
    const frequency = side && frequencyOf(side.result, tallied);
    return frequency && figure(+(frequency.count / side.result.runs).toPrecision(3));
  });
  const shares = { now, was, change: now && was && unpairedDifference(now, was) };
  const times = `${perRun ?? 0} times per run${was ? `, pinned ${pinnedPerRun}` : ""}`;
  const isAnswer = tallied.type === "option";
  return {
    name,
    subLabel: isAnswer ? tallied.id : undefined,
    lines: [...shareLines(shares, pinned !== undefined), times],
    selection: tallied,
    cells: [{ text: perRun ?? "", below: pinnedPerRun }],
    shares,
    colour: isAnswer ? "var(--series-5)" : ACCENT,
  };
}
