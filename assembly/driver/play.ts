// A run that a person plays: its tick stops at a card or a decision, and resumes with the answer.

import { chooseOption } from "../rules/answers";
import { answerWaitingCard, Card } from "../rules/cards";
import { decide } from "../rules/decisions";
import { program } from "../rules/program";
import { NO_ENDING, run } from "../run/state";
import { Traced } from "../run/trace";
import { Hooks, hooks } from "./models";
import { finishTick, tickUntil } from "./tick";

/** Besides these, a card's answer may be the index of an option. */
export enum Answer {
  /** Whatever the scenario would answer in a batch. */
  Scripted = -1,
  /** The numbers in the decision's settings. */
  Drafted = -2,
}

export function isWaiting(): bool {
  return run.waiting !== 0 || run.nextDecision > 0;
}

export function answerTraced(answer: i32): void {
  const card = changetype<Card | null>(run.waiting);
  if (card) {
    const isScripted = answer === Answer.Scripted && card.options.length > 0;
    answerWaitingCard<Traced, Hooks>(hooks, isScripted ? chooseOption(card, run.answerUniform) : answer);
    finishTick<Traced>(run.nextDeck, 0);
  } else {
    const next = run.nextDecision;
    const decision = program.decisions.at(next - 1);
    run.nextDecision = 0;
    decide<Traced, Hooks>(hooks, next - 1, answer === Answer.Scripted ? decision.answer : decision.accept);
    finishTick<Traced>(program.decks.length, next);
  }
}

/** For a restored tick whose card or decision is no longer in the scenario. */
export function resumeTraced(firstDeck: i32, firstDecision: i32): void {
  finishTick<Traced>(firstDeck, firstDecision);
}

/** Until the run ends, something waits, or this many ticks are complete. */
export function playSilently(untilTicks: i32): void {
  while (run.ending === NO_ENDING && run.clock < untilTicks && !isWaiting()) tickUntil(run.clock + 1);
}
