// A run that a person plays: its tick stops at a card, a decision or a choice, and resumes with the answer.

import { answerCard } from "../rules/answers";
import { answerWaitingCard, Card } from "../rules/cards";
import { decide } from "../rules/decisions";
import { program } from "../rules/program";
import { Task } from "../run/checkpoint";
import { NO_ENDING, run } from "../run/state";
import { Traced } from "../run/trace";
import { Hooks, hooks } from "./models";
import { answerChoice, playTask } from "./tasks";
import { finishTick } from "./tick";

/** Besides these, a card's answer may be the index of an option, and a choice's the tally of one. */
export enum Answer {
  /** Whatever the scenario would answer in a batch. */
  Scripted = -1,
  /** The numbers in the decision's settings. */
  Drafted = -2,
}

export function isWaiting(): bool {
  return run.waiting !== 0 || run.nextDecision > 0 || run.asking !== 0;
}

export function answerTraced(answer: i32): void {
  if (run.asking) answerChoice(answer);
  else playTask(Task.Answer, true, answer);
}

export function answerWaiting(answer: i32): void {
  const card = changetype<Card | null>(run.waiting);
  if (card) {
    const isScripted = answer === Answer.Scripted && card.options.length > 0;
    answerWaitingCard<Traced, Hooks>(hooks, isScripted ? answerCard(card, run.answerUniform) : answer);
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
  playTask(Task.Rest, true, firstDeck, firstDecision);
}

/** Until the run ends, something waits, or this many ticks are complete. */
export function playSilently(untilTicks: i32): void {
  while (run.ending === NO_ENDING && run.clock < untilTicks && !isWaiting()) playTask(Task.Tick, false);
}
