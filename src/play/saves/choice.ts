// A game that waits at a choice is saved as it stood before, with the way from there to the choice.
import { hasEnded, loadBlock } from "../../engine/block.ts";
import type { Instance } from "../../engine/instance.ts";
import { SCRIPTED, Task } from "../../generated/layout.ts";
import { optionPath, type TalliedOption } from "../../rules/tallies.ts";
import { type Problem, problemsOf, quoted } from "../../scenario/problem.ts";
import { pendingChoice, seatHumans } from "../choice.ts";
import type { Session } from "../session.ts";
import { decodeAnswer, encodeAnswer, type WaitingChoice, waitingIn } from "../waiting.ts";
import type { SavedChoice } from "./format.ts";

/** Leaves the earlier state in the session's silent instance. */
export function saveChoice(session: Session, instance: Instance): SavedChoice {
  const { silent, loaded } = session;
  const { id, player } = waitingIn(instance, loaded) as WaitingChoice;
  const { task, args, block, ask, replies } = pendingChoice(instance);
  // Making the fresh block uses the silent instance, so it cannot wait until that is loaded.
  const { fresh } = session;
  loadBlock(silent, task === Task.Start ? fresh : block);
  const answer = task === Task.Answer ? decodeAnswer(silent, loaded, args[0]) : undefined;
  const from: SavedChoice["from"] =
    task === Task.Answer
      ? { type: "answer", ...(answer !== undefined && { answer }) }
      : task === Task.Rest
        ? { type: "rest", deck: args[0], decision: args[1] }
        : { type: task === Task.Start ? "start" : "tick" };
  return {
    id,
    player,
    ask,
    branch: instance.runField("branch"),
    from,
    replies: replies.map(({ option, ...reply }) => ({
      ...reply,
      ...(option !== SCRIPTED && { option: optionPath(loaded.compiled.tallied[option] as TalliedOption) }),
    })),
  };
}

/** Plays from the restored state to the choice. Everyone counts as a person meanwhile, so each gives its saved reply. */
export function returnToChoice(session: Session, instance: Instance, saved: SavedChoice): Problem[] {
  const { loaded, humans } = session;
  const { core } = instance;
  const replies = new Map(saved.replies.map((reply) => [reply.ask, reply]));
  let isSame = true;
  seatHumans(instance, loaded.compiled, undefined);
  try {
    isSame = begin(session, instance, saved.from);
    while (instance.runField("asking") && isSame) {
      const { ask, options } = pendingChoice(instance);
      if (ask >= saved.ask) break;
      const { option, branch = instance.runField("branch") } = replies.get(ask) ?? {};
      const given = options.find((tally) => optionPath(loaded.compiled.tallied[tally] as TalliedOption) === option);
      isSame = option === undefined || given !== undefined;
      core.takeBranch(branch);
      if (isSame) core.answerTraced(given ?? SCRIPTED);
    }
  } finally {
    seatHumans(instance, loaded.compiled, humans);
  }
  core.takeBranch(saved.branch);
  const waiting = hasEnded(instance) ? null : waitingIn(instance, loaded);
  if (isSame && waiting?.type === "choice" && waiting.id === saved.id && waiting.player === saved.player) return [];
  const message = `the rules no longer lead to the choice ${quoted(saved.id)}, so the game goes on from elsewhere in its tick`;
  return [{ key: "choice", message }];
}

/** False if the answer that began it can no longer be given. */
function begin({ loaded, runId }: Session, instance: Instance, from: SavedChoice["from"]): boolean {
  const { core } = instance;
  if (from.type === "start") {
    const played = instance.runField("played") & 1;
    core.startTraced(runId.run);
    instance.setRunField("played", played);
  } else if (from.type === "tick") core.tickTraced();
  else if (from.type === "rest") {
    const { decks, decisions } = loaded.document;
    core.resumeTraced(
      Math.min(from.deck, Object.keys(decks).length),
      Math.min(from.decision, Object.keys(decisions).length),
    );
  } else if (from.type === "answer") {
    let encoded: number;
    try {
      encoded = encodeAnswer(instance, loaded, from.answer);
    } catch (error) {
      problemsOf(error);
      return false;
    }
    core.answerTraced(encoded);
  }
  return true;
}
