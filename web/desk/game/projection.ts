// Projections of the game, with its random events switched off.
import { type Answer, type Game, type Projection, project } from "../../../src/index.ts";
import { ACCOUNTS, keysOf, MEASURES, type Measure } from "../text/names.ts";
import { WEEK, YEAR } from "./calendar.ts";
import type { CardChoice } from "./journal.ts";

const NO_CHANCE = {
  "term.noise": 0,
  "world.shocks": 0,
  "decks.weekly.chance": 0,
  "decks.crises.chance": 0,
  "dangers.revolution.chance": 0,
  "dangers.coup.chance": 0,
};

/** Without an answer, a card that waits has no effect: the player has yet to choose. */
export function lookAhead(
  game: Game,
  answer: Answer | undefined,
  read: string[],
  ticks: number,
  every = ticks,
): Projection {
  return project(game, { answer: answer ?? null, set: NO_CHANCE, read, ticks, every });
}

export type Outlook = { kind: "falls" | "critical" | "ends" | "plain" } | { kind: "passes"; weeks: number };

const CRITICAL = 2;

/** For a projection that has read `hold` every week. */
export function outlookOf({ values: { hold }, ending }: Projection): Outlook {
  const weeks = hold.filter((level) => level === CRITICAL).length;
  if (ending !== null && ending !== "term_complete") return { kind: "falls" };
  if (hold.at(-1) === CRITICAL) return { kind: "critical" };
  if (weeks > 0) return { kind: "passes", weeks };
  return { kind: ending === null ? "plain" : "ends" };
}

/** Weights that make measures comparable. The deficit has none, because the debt already counts it. */
const POINTS: Partial<Record<Measure, number>> = { growth: 5, unemployment: 5, inflation: 5, deficit: 0 };
export const pointsOf = (measure: Measure): number => POINTS[measure] ?? 1;

export const decimalsOf = (measure: Measure): number => (measure in ACCOUNTS ? 1 : 0);

/** Plays a year under each of two answers. The weight is the mean gap between the two years, over all measures. */
export function measureImpact(game: Game, chosen: string, other: string): Pick<CardChoice, "weight" | "effects"> {
  const measures = keysOf(MEASURES);
  const [withChosen, withOther] = [chosen, other].map((answer) => lookAhead(game, answer, measures, YEAR, WEEK).values);
  const gaps = measures.map((measure) => {
    const weekly = withChosen[measure]
      .slice(0, withOther[measure].length)
      .map((value, week) => value - withOther[measure][week]);
    const widest = weekly.reduce((a, b) => (Math.abs(b) > Math.abs(a) ? b : a));
    const total = weekly.reduce((sum, gap) => sum + Math.abs(gap), 0);
    return { measure, change: +widest.toFixed(1), weight: (pointsOf(measure) * total) / (YEAR / WEEK + 1) };
  });
  return {
    weight: +gaps.reduce((sum, { weight }) => sum + weight, 0).toFixed(3),
    effects: gaps
      .filter(({ change, weight }) => change !== 0 && weight > 0)
      .sort((a, b) => Math.abs(b.change) * pointsOf(b.measure) - Math.abs(a.change) * pointsOf(a.measure))
      .slice(0, 3)
      .map(({ measure, change }) => ({ measure, change })),
  };
}
