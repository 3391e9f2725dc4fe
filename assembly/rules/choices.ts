// Settles a choice among the options on offer, by the player's policy or by a reply.
import { windowsGenerated } from "../random/stream";
import { Reply, SCRIPTED } from "../run/checkpoint";
import { Fault, fail } from "../run/fault";
import { consult, stop } from "../run/host";
import { run } from "../run/state";
import { takeBranch } from "./branches";
import { dealHiddenPiles } from "./hidden";
import { Effort, Player, Policy } from "./players";
import { program } from "./program";

export const NO_OPTION: i32 = -1;

/** Play waits at a card in its own way, and a deck's script may be to answer at random. */
export enum Asked {
  ByChoice,
  ByCard,
  ByRandomCard,
}

/**
 * The tally of the option to take, of the first `count` offers. For a random choice it is `NO_OPTION` less the number
 * of offers, and the caller draws.
 */
export function choose(player: Player, count: i32, asked: Asked): i32 {
  if (count === 0) return NO_OPTION;
  const choosing = program.choosing;
  if (player.without) count = dropForbidden(player, count);
  if (choosing.isImagined) return byScript(choosing.searcher!.playout, count, asked);

  choosing.offerCount = count;
  choosing.wasSearched = false;
  const advised = player.isWeighed && count > 1 ? advise(player, count, asked) : NO_OPTION;
  choosing.wasSolved = advised !== NO_OPTION;
  if (advised !== NO_OPTION && program.isSolving) return advised;
  const reply = nextReply();
  if (reply) {
    follow(reply, player);
    if (reply.option !== SCRIPTED) return reply.option;
  }
  const waits = player.isHuman && asked === Asked.ByChoice && !reply;
  if (waits || (player.policy === Policy.Search && count > 1)) {
    run.asking = changetype<usize>(player);
    run.asksPerson = waits;
    stop();
  }
  if (player.policy !== Policy.Perfect || count === 1) return byScript(player.policy, count, asked);
  if (advised === NO_OPTION) fail(Fault.Unsolved);
  return advised;
}

/** A replay shows a search's own estimates, so a strategy says nothing of its choices. */
function advise(player: Player, count: i32, asked: Asked): i32 {
  if (!program.isSolving && player.policy === Policy.Search) return NO_OPTION;
  return consult(changetype<usize>(player), count, byScript(player.policy, count, asked));
}

/** Of equal scores the lower tally wins, which has the lower id and index. */
function byScript(policy: Policy, count: i32, asked: Asked): i32 {
  if (policy === Policy.Random || asked === Asked.ByRandomCard) return NO_OPTION - count;
  const offers = program.choosing.offers;
  let best = offers.at(0);
  for (let i = 1; i < count; i++) {
    const offer = offers.at(i);
    if (offer.score > best.score || (offer.score === best.score && offer.option < best.option)) best = offer;
  }
  return best.option;
}

function dropForbidden(player: Player, count: i32): i32 {
  const offers = program.choosing.offers;
  let kept = 0;
  for (let i = 0; i < count; i++) {
    const offer = offers.at(i);
    if (isForbidden(player, offer.option)) continue;
    offers.at(kept).score = offer.score;
    offers.at(kept++).option = offer.option;
  }
  return kept > 0 ? kept : count;
}

function isForbidden(player: Player, option: i32): bool {
  const without = player.without!;
  for (let i = 0; i < without.length; i++) {
    if (option >= without.at(i).first && option < without.at(i).end) return true;
  }
  return false;
}

function nextReply(): Reply | null {
  const checkpoint = program.checkpoint;
  checkpoint.asks++;
  if (checkpoint.replied === checkpoint.replyCount) return null;
  const reply = checkpoint.reply(checkpoint.replied);
  if (reply.ask !== checkpoint.asks) return null;
  checkpoint.replied++;
  return reply;
}

function follow(reply: Reply, player: Player): void {
  const checkpoint = program.checkpoint;
  const choosing = program.choosing;
  if (reply.branch !== run.branch) takeBranch(reply.branch);
  run.played = reply.played;
  run.skipsDecisions = reply.skipsDecisions;
  if (reply.rollouts > 0) countEffort(player, reply);
  if (checkpoint.replied < checkpoint.replyCount) return;

  if (choosing.searcher) {
    choosing.isImagined = true;
    choosing.windows = windowsGenerated();
    dealHiddenPiles(choosing.searcher!);
  } else {
    choosing.wasSearched = reply.rollouts > 0;
    checkpoint.isMuted = false;
  }
}

function countEffort(player: Player, reply: Reply): void {
  program.tallies.increment(player.tally + Effort.Searches);
  program.tallies.add(player.tally + Effort.Rollouts, reply.rollouts);
  program.tallies.add(player.tally + Effort.Failures, reply.failures);
}
