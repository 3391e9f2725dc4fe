// The odds under each answer to what a game is waiting for. They never use the game's own luck.
import type { Host } from "../engine/batch.ts";
import { copyBlock, liveBlock, loadBlock } from "../engine/block.ts";
import { Game } from "../play/game.ts";
import { type Answer, encodeAnswer } from "../play/waiting.ts";
import { InputError } from "../scenario/problem.ts";
import { type Bounds, boundsOf } from "../stats/intervals.ts";
import { meanInterval } from "../stats/mean.ts";
import { Moments } from "../stats/moments.ts";
import type { Chance } from "./chance.ts";
import { type ContinuationPlan, chancesOf, continueFrom } from "./continuations.ts";

export interface Advice {
  answer: Answer;
  endings: Record<string, Chance>;
  /** Null if none was asked for, or every continuation lacked it. */
  metric: (Bounds & { n: number; mean: number }) | null;
}

/** For each answer. */
const CONTINUATIONS = 200;

/** After the answer, the scenario's own strategy plays to the end. The game may go on meanwhile. */
export async function advise(
  host: Host,
  game: Game,
  options: Partial<ContinuationPlan> & { answers?: readonly Answer[] },
): Promise<Advice[]> {
  const { waiting } = game;
  if (!waiting) throw new InputError({ message: "nothing is waiting for an answer" });
  const { answers = waiting.type !== "decision" ? waiting.options.map(({ id }) => id) : [{}] } = options;
  const { session, instance } = Game.internals(game);
  const { silent, loaded } = session;
  const blocks = answers.map((answer) => {
    loadBlock(silent, liveBlock(instance));
    silent.setRunField("answer", encodeAnswer(silent, loaded, answer));
    return copyBlock(silent);
  });

  const plan = { ...options, runs: options.runs ?? CONTINUATIONS };
  const outcomes = await continueFrom(host, loaded.compiled, silent.job, blocks, plan);
  return outcomes.map((outcome, index) => {
    const moments = new Moments().addAll(outcome.values);
    return {
      answer: answers[index],
      endings: chancesOf(loaded.compiled, outcome),
      metric: moments.n === 0 ? null : { n: moments.n, mean: moments.mean, ...boundsOf(meanInterval(moments, false)) },
    };
  });
}
