// The deck report as text, which leads with what a designer should look at, and as CSV, which has everything.

import { tableCsv } from "../../report/csv.ts";
import { figure, percent } from "../../report/digits.ts";
import { alerts } from "../../report/errors.ts";
import { andMore, counted, headedTable, type Paint, sections, signed, span, wrapped } from "../../report/layout.ts";
import type { Output } from "../../report/output.ts";
import type { Outcome } from "../../request/command.ts";
import { grouped } from "../../scenario/limits.ts";
import { printable } from "../../scenario/problem.ts";
import { exponentOf } from "../../stats/histogram.ts";
import type { CardReport, DeckReport } from "./deck.ts";
import { FEWEST_TRIALS } from "./effects.ts";

type Card = CardReport & { id: string };
type Option = CardReport["options"][string] & { id: string; card: Card };

/** A deck of up to this many cards is listed whole. */
const SMALL_DECK = 40;
const MAX_ROWS = 20;
const MAX_NAMES = 40;
const EXTREMES = 8;

const optionsOf = (card: Card): Option[] =>
  Object.entries(card.options).map(([id, option]) => ({ id, card, ...option }));
/** By the sign test, so many wins in a row would be a 1 in 20 chance among all the cards tried. */
const alwaysWins = ({ losses, wins }: Option, cards: number): boolean => losses === 0 && 2 ** wins >= 40 * cards;
const isTried = (card: Card): boolean => optionsOf(card).some(({ trials }) => trials > 0);
const isIdle = (card: Card): boolean =>
  optionsOf(card).some(({ trials }) => trials >= FEWEST_TRIALS) && optionsOf(card).every(({ losses }) => losses === 0);
/** The effect, in widths of its interval. */
const strength = ({ effect, low, high, trials }: Option): number =>
  trials < FEWEST_TRIALS || low === high || low === null || high === null ? 0 : (effect as number) / (high - low);

export function deckReport(report: DeckReport, paint: Paint): string {
  const { scenario, runs, seed, forks } = report;
  const metric = printable(report.metric);
  const cards = Object.entries(report.cards).map(([id, card]): Card => ({ id, ...card }));
  const drawn = cards.filter(({ count }) => count > 0).sort((a, b) => b.runs - a.runs || b.count - a.count);
  const tried = drawn.filter(isTried);
  const leaders = tried
    .map((card) => optionsOf(card).reduce((a, b) => ((b.effect ?? -Infinity) > (a.effect ?? -Infinity) ? b : a)))
    .sort((a, b) => (b.effect as number) - (a.effect as number));
  const always = leaders.filter((option) => alwaysWins(option, tried.length));
  const others = leaders.filter((option) => !alwaysWins(option, tried.length));
  const neverOpen = tried.flatMap(optionsOf).filter(({ trials, chosen }) => trials === 0 && chosen === 0);

  const names = (heading: string, items: string[]): string | false =>
    items.length > 0 &&
    `${paint.bold(`${heading} (${grouped(items.length)})`)}\n${wrapped(items.slice(0, MAX_NAMES))}${andMore(items.length - MAX_NAMES)}`;
  const effects = (heading: string, options: Option[], most = MAX_ROWS): string | false =>
    options.length > 0 &&
    `${paint.bold(heading)}\n${effectsTable(options.slice(0, most), paint)}${andMore(options.length - most)}`;
  const usually = others.filter(({ withinNoise }) => !withinNoise);
  const open = others.filter(({ withinNoise }) => withinNoise);
  const winners = open
    .flatMap(({ card }) => optionsOf(card).filter(({ usuallyWins }) => usuallyWins))
    .sort((a, b) => a.losses / a.trials - b.losses / b.trials);
  const unclear = open
    .filter(({ card }) => !isIdle(card) && !winners.some((winner) => winner.card === card))
    .sort((a, b) => strength(b) - strength(a));
  const isSmall = cards.length <= SMALL_DECK;

  return sections(
    [
      `${paint.bold(printable(scenario.name))}: ${counted(cards.length, "card")}, ${counted(runs, "run")}, seed ${printable(seed)}`,
      `${grouped(drawn.length)} drawn (${percent(drawn.length / cards.length)}).` +
        (tried.length > 0
          ? ` The answers of ${grouped(tried.length)} were tried, in up to about ${counted(forks, "draw")} each.`
          : ""),
    ].join("\n"),
    drawn.length > 0 && drawsTable(drawn, isSmall, paint),
    names(
      "Never drawn",
      cards.filter(({ count }) => count === 0).map(({ id }) => id),
    ),
    names(
      "Answers that were never open",
      neverOpen.map(({ card, id }) => `${card.id}.${id}`),
    ),
    effects(`Answers that no other ever beat on ${metric} (${grouped(always.length)})`, always),
    effects(`Answers that raise ${metric} on average (${grouped(usually.length)})`, usually),
    effects(`Answers that win more often than not, by an unsettled average (${grouped(winners.length)})`, winners),
    isSmall
      ? effects(`Within noise on ${metric}`, unclear, Infinity)
      : effects(`Within noise on ${metric} (${grouped(unclear.length)}), likeliest first`, unclear, EXTREMES),
    names(
      `Cards whose answer never changed ${metric}`,
      tried.filter(isIdle).map(({ id }) => id),
    ),
    tried.length > 0 &&
      paint.dim(
        "An effect is the metric after that answer less its mean after the card's others, on the same luck." +
          (unclear.length > 0
            ? "\nAmong many cards some intervals miss 0 by chance, so it takes more than that to stand out from noise." +
              "\nTo settle a card, give it more draws: --card ID --forks N, with enough --runs."
            : ""),
      ),
    alerts(report, paint),
  );
}

function drawsTable(drawn: readonly Card[], isWhole: boolean, paint: Paint): string {
  const rowOf = ({ id, deck, rate, low, high, count, runs }: Card): string[] => [
    id,
    deck,
    percent(rate),
    span(low, high, percent),
    (count / runs).toFixed(1),
  ];
  const rows =
    isWhole || drawn.length <= 2 * EXTREMES
      ? drawn.map(rowOf)
      : [...drawn.slice(0, EXTREMES).map(rowOf), ["..."], ...drawn.slice(-EXTREMES).map(rowOf)];
  return headedTable([["Card", "Deck", "Runs", "95% interval", "Draws in such a run"], ...rows], "llrrr", paint);
}

function effectsTable(options: readonly Option[], paint: Paint): string {
  // One number of decimals for the column: three digits of its largest figure.
  const largest = Math.max(
    ...options.flatMap(({ effect, low, high }) => [effect, low, high].map((one) => Math.abs(one ?? 0))),
  );
  const decimals = largest > 0 ? Math.max(0, 2 - exponentOf(largest)) : 0;
  const move = (value: number): string =>
    signed(value, (size) => (decimals > 0 && decimals < 9 && size < Infinity ? size.toFixed(decimals) : figure(size)));
  const rows = options.map(({ card, id, effect, low, high, wins, losses, trials }) => [
    card.id,
    id,
    move(effect as number),
    trials < 2 ? "" : span(low ?? -Infinity, high ?? Infinity, move),
    ...[wins, losses, trials].map(grouped),
  ]);
  return headedTable(
    [["Card", "Answer", "Effect", "95% interval", "Won", "Lost", "Trials"], ...rows],
    "llrrrrr",
    paint,
  );
}

/** A card with no answers has one row. */
export function deckCsv({ cards }: DeckReport): string {
  const drawFields = ["deck", "title", "count", "runs", "rate", "low", "high"] as const;
  const answerFields = ["chosen", "trials", "mean", "effect", "low", "high", "wins", "losses"] as const;
  const rows = Object.entries(cards).flatMap(([id, card]) => {
    const drawn = [id, ...drawFields.map((field) => card[field])];
    const answers = Object.entries(card.options).map(([name, option]) => [
      name,
      ...answerFields.map((field) => option[field]),
      Number(option.withinNoise),
      Number(option.usuallyWins),
    ]);
    return (answers.length > 0 ? answers : [Array(answerFields.length + 3).fill(null)]).map((answer) => [
      ...drawn,
      ...answer,
    ]);
  });
  const answerHeadings = [...answerFields, "withinNoise", "usuallyWins"].map((field) => `option.${field}`);
  return tableCsv([["card", ...drawFields, "option", ...answerHeadings], ...rows]);
}

export const output: Output<unknown, Outcome<DeckReport>> = {
  text: ({ result }, _request, { paint }) => deckReport(result, paint),
  csv: ({ result }) => deckCsv(result),
  errors: ({ result }) => result.errors,
};
