// Where a game is heading: a fork played for a while on the silent tick.

import { hasEnded, isWaiting, liveBlock, loadBlock } from "../engine/block.ts";
import { FIRST_LOOKAHEAD_BRANCH } from "../generated/layout.ts";
import { Game } from "./game.ts";
import { type Answer, encodeAnswer } from "./waiting.ts";

export interface ProjectionOptions {
  /**
   * For what waits. Without one, a decision's numbers stay as they are and a card gets the strategy's answer. With
   * null, a card passes unanswered.
   */
  answer?: Answer | null;
  /** Parameters to set first, by path. At a choice, they are set once its tick is complete. */
  set?: Readonly<Record<string, number>>;
  /** How far to go, and how often to read, counted from the end of the tick that waits. */
  ticks: number;
  every?: number;
  read: readonly string[];
}

export interface Projection {
  /** The ticks completed at each reading. The first is taken once the answer is in, and the last at the end. */
  ticks: number[];
  /** For each name, its readings. */
  values: Record<string, number[]>;
  /** Null unless the run ended on the way. */
  ending: string | null;
}

/** Later decisions are left untouched. Every projection has the same random draws, and never the game's own. */
export function project(
  game: Game,
  { answer, set = {}, ticks, every = ticks || 1, read }: ProjectionOptions,
): Projection {
  const { session, instance } = Game.internals(game);
  const { silent, values, loaded } = session;
  const readers = read.map((name) => values.reader(name));
  const times: number[] = [];
  const series = read.map((): number[] => []);
  const takeReading = (): void => {
    times.push(silent.runField("clock"));
    for (const [index, reader] of readers.entries()) series[index].push(reader(silent.view));
  };

  // The answer is checked with the game's own draws, which decide what is open.
  loadBlock(silent, liveBlock(instance));
  const passesCard = answer === null && silent.runField("waiting") !== 0;
  if (passesCard) silent.setRunField("waiting", 0);
  const given = answer ?? (silent.runField("nextDecision") ? {} : undefined);
  const encoded = given !== undefined || isWaiting(silent) ? encodeAnswer(silent, loaded, given) : undefined;
  silent.core.takeBranch(FIRST_LOOKAHEAD_BRANCH);
  silent.setRunField("played", false);
  silent.setRunField("skipsDecisions", true);

  const play = (): void => {
    // An answer to a choice plays its tick again from the start, which would undo them.
    if (silent.runField("asking")) silent.core.answerTraced(encoded as number);
    for (const path in set) values.setParameter(silent, path, set[path]);
    if (isWaiting(silent) && encoded !== undefined) silent.core.answerTraced(encoded);
    if (passesCard) silent.core.resumeTraced(silent.runField("nextDeck"), 0);
    takeReading();
    const last = silent.runField("clock") + ticks;
    while (!hasEnded(silent) && silent.runField("clock") < last) {
      silent.core.playSilently(Math.min(silent.runField("clock") + every, last));
      takeReading();
    }
  };
  try {
    silent.attempt(play);
  } finally {
    if (Object.keys(set).length > 0) silent.resetConstants();
  }
  return {
    ticks: times,
    values: Object.fromEntries(read.map((name, index) => [name, series[index]])),
    ending: loaded.compiled.endings[silent.runField("ending")] ?? null,
  };
}
