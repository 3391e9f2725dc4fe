// Flat Monte Carlo search: each open option is played out on the same imagined draws.
import { windowsGenerated } from "../random/stream";
import { dropBeaten, goalAddress, verdict } from "../rules/evidence";
import { fill } from "../rules/fills";
import { evaluate } from "../rules/formula";
import { Hook } from "../rules/hooks";
import { Player } from "../rules/players";
import { program } from "../rules/program";
import { Reply } from "../run/checkpoint";
import { FIRST_SEARCH_BRANCH } from "../run/forks";
import { attempt } from "../run/host";
import { NO_ENDING, run } from "../run/state";
import { Silent } from "../run/trace";
import { hooks } from "./models";
import { Attempt, performTask, rewind } from "./tasks";
import { tickUntil } from "./tick";

/** An early lead may only mean that a rare disaster has not come up yet. No lead at all is clear before nine rollouts. */
function firstLook(rollouts: i32): i32 {
  return max(9, min(rollouts / 4, i32(8 * sqrt(f64(rollouts)))));
}

let rolloutGoal: f64 = 0;

/** For the choice at which the run has stopped. It fills in `reply`, the checkpoint's last, and leaves the state changed. */
export function search(player: Player, reply: Reply): void {
  const choosing = program.choosing;
  const count = listCandidates();
  const candidates = choosing.candidates;
  const branch = run.branch;
  const played = run.played;
  const firstBranch = scramble(scramble(branch) + u32(run.clock));
  choosing.searcher = player;
  reply.played = false;

  let rounds = 0;
  let isExact = true;
  for (let left = count, look = firstLook(player.rollouts); left > 1 && rounds < player.rollouts; ) {
    reply.branch = FIRST_SEARCH_BRANCH | (firstBranch + rounds);
    for (let index = 0; index < count; index++) {
      const candidate = candidates.at(index);
      if (candidate.isBeaten) continue;
      reply.option = candidate.option;
      const succeeded = attempt(Attempt.Rollout);
      choosing.isImagined = false;
      store<f64>(goalAddress(rounds, index, count), succeeded ? rolloutGoal : NaN);
      candidate.rollouts++;
      if (succeeded) candidate.goal += rolloutGoal;
      else candidate.failures++;
      if (windowsGenerated() !== choosing.windows) isExact = false;
    }
    rounds++;
    // With nothing drawn, another round would be the same.
    if (isExact) break;
    if (rounds < look) continue;
    left = dropBeaten(count, rounds);
    look += look / 3;
  }

  choosing.searcher = null;
  reply.option = candidates.at(verdict(count, rounds, isExact)).option;
  reply.branch = branch;
  reply.played = played;
  for (let index = 0; index < count; index++) {
    const candidate = candidates.at(index);
    candidate.goal /= f64(candidate.rollouts - candidate.failures);
    reply.rollouts += candidate.rollouts;
    reply.failures += candidate.failures;
  }
}

/** Rollouts make offers of their own, so the search keeps a copy. */
function listCandidates(): i32 {
  const choosing = program.choosing;
  for (let index = 0; index < choosing.offerCount; index++) {
    const candidate = choosing.candidates.at(index);
    candidate.option = choosing.offers.at(index).option;
    candidate.score = choosing.offers.at(index).score;
    candidate.goal = 0;
    candidate.rollouts = 0;
    candidate.failures = 0;
    candidate.isBeaten = false;
  }
  return choosing.offerCount;
}

export function playRollout(): void {
  const player = program.choosing.searcher!;
  rewind();
  performTask(false);
  // The tick of the choice is the horizon's first.
  const last = run.clock + player.horizon - i32(run.clock > 0);
  if (run.ending === NO_ENDING && run.clock < last) tickUntil(last);
  hooks.call<Silent>(Hook.Finish);
  if (player.goalReadsMetrics) fill(program.metrics);
  rolloutGoal = evaluate(player.goal, player.entity);
}

/** MurmurHash3's finaliser (Appleby 2011), so that the searches of two ticks are unlikely to share branches. */
function scramble(bits: u32): u32 {
  bits = (bits ^ (bits >> 16)) * 0x85ebca6b;
  bits = (bits ^ (bits >> 13)) * 0xc2b2ae35;
  return bits ^ (bits >> 16);
}
