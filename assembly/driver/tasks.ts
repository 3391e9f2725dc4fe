// Plays a part of a run from a checkpoint, again and again, until it meets no choice that lacks a reply.
import { takeBranch } from "../rules/branches";
import { Player } from "../rules/players";
import { program } from "../rules/program";
import { STATE_ADDRESS } from "../run/addresses";
import { MAX_REPLIES, Reply, SCRIPTED, Task } from "../run/checkpoint";
import { Fault, fail } from "../run/fault";
import { attempt, stop } from "../run/host";
import { run } from "../run/state";
import { Silent, Traced } from "../run/trace";
import { beginRun } from "./lifecycle";
import { answerWaiting } from "./play";
import { playRollout, search } from "./search";
import { finishTick, tick, tickUntil } from "./tick";

/** What the host's `attempt` calls back for. */
export enum Attempt {
  Task,
  Rollout,
  /** It cannot fail, but the host may know its outcome already. */
  Search,
}

export function performAttempt(what: Attempt): void {
  if (what === Attempt.Rollout) playRollout();
  else if (what === Attempt.Search) search(changetype<Player>(run.asking), lastReply());
  else performTask(program.checkpoint.isTraced);
}

export function performTask(isTraced: bool): void {
  const checkpoint = program.checkpoint;
  perform(checkpoint.task, isTraced, checkpoint.first, checkpoint.second);
}

function perform(task: Task, isTraced: bool, first: i32, second: i32): void {
  if (task === Task.Answer) answerWaiting(first);
  else if (task === Task.Rest) finishTick<Traced>(first, second);
  else if (task === Task.Start && isTraced) beginRun<Traced>();
  else if (task === Task.Start) beginRun<Silent>();
  else if (isTraced) tick<Traced>();
  else tickUntil(run.clock + 1);
}

/** It returns early if a person must choose. */
export function playTask(task: Task, isTraced: bool, first: i32 = 0, second: i32 = 0): void {
  if (!program.stopsAtChoices) {
    perform(task, isTraced, first, second);
    return;
  }
  const checkpoint = program.checkpoint;
  checkpoint.task = task;
  checkpoint.isTraced = isTraced;
  checkpoint.first = first;
  checkpoint.second = second;
  checkpoint.blockBytes = i32(endOfBlock() - STATE_ADDRESS);
  checkpoint.replyCount = 0;
  checkpoint.replied = 0;
  checkpoint.asks = 0;
  memory.copy(checkpoint.block, STATE_ADDRESS, checkpoint.blockBytes);
  finishTask();
}

/** While a person is asked, the checkpoint follows the state block. A copy of the block can thus go on by itself. */
function attachCheckpoint(): void {
  const checkpoint = program.checkpoint;
  const offers = program.choosing.offers;
  checkpoint.offerCount = program.choosing.offerCount;
  const offerBytes = changetype<i32>(offers.from(checkpoint.offerCount)) - changetype<i32>(offers.start);
  memory.copy(endOfBlock(), changetype<usize>(checkpoint), checkpoint.bytes);
  memory.copy(endOfBlock() + checkpoint.bytes, changetype<usize>(offers.start), offerBytes);
  run.checkpointBytes = checkpoint.bytes + offerBytes;
}

export function answerChoice(option: i32): void {
  memory.copy(changetype<usize>(program.checkpoint), endOfBlock(), run.checkpointBytes);
  addReply().option = option;
  rewind();
  finishTask();
}

function finishTask(): void {
  const checkpoint = program.checkpoint;
  while (!attempt(Attempt.Task)) {
    if (!run.asking) stop();
    if (run.asksPerson) {
      attachCheckpoint();
      return;
    }
    // A person may have left this very choice to the search.
    const isLeft = checkpoint.replyCount > 0 && lastReply().ask === checkpoint.asks;
    if (isLeft) checkpoint.replyCount--;
    addReply();
    attempt(Attempt.Search);
    rewind();
  }
}

/** For the choice at which the run has stopped. */
function addReply(): Reply {
  const checkpoint = program.checkpoint;
  if (checkpoint.replyCount === MAX_REPLIES) {
    run.asking = 0;
    run.checkpointBytes = 0;
    fail(Fault.TooManyChoices);
  }
  const reply = checkpoint.reply(checkpoint.replyCount++);
  reply.ask = checkpoint.asks;
  reply.option = SCRIPTED;
  reply.branch = run.branch;
  reply.played = run.played;
  reply.skipsDecisions = run.skipsDecisions;
  reply.rollouts = 0;
  reply.failures = 0;
  return reply;
}

export function lastReply(): Reply {
  return program.checkpoint.reply(program.checkpoint.replyCount - 1);
}

export function rewind(): void {
  const checkpoint = program.checkpoint;
  memory.copy(STATE_ADDRESS, checkpoint.block, checkpoint.blockBytes);
  takeBranch(run.branch);
  checkpoint.asks = 0;
  checkpoint.replied = 0;
  checkpoint.isMuted = true;
}

function endOfBlock(): usize {
  return changetype<usize>(program.effects.from(run.usedEffects));
}
