// Shows from sampled runs that a game has too many states, long before listing them would.
// If a sample has f1 states once and f2 twice, there are at least f1² / 2 f2 (Chao, 1984).
import { NO_ENDING, Player, Run, STATE_ADDRESS } from "../../generated/layout.ts";
import type { SolverPlan } from "../../rules/solving.ts";
import { Phase } from "./canonical.ts";
import { offersOf } from "./choice-keys.ts";
import { Keys } from "./keys.ts";
import type { Machine } from "./machine.ts";

const MAX_TICKS = 30;
/** The runs of each round, as multiples of the root of the limit on states. */
const ROUNDS = [0.25, 1, 3, 8];
/** The root of a Poisson count has an sd of a half, so this is six of them. */
const DOUBT = 3;
/** The bound rises with the sample, where a few states take most runs. */
const ROOM_TO_GROW = 10;

/** How many states came just once, and the root of how many came twice. */
function raritiesOf(hashes: readonly number[]): { once: number; root: number } {
  const sorted = Float64Array.from(hashes).sort();
  const counts = [0, 0, 0];
  for (let index = 0, times = 1; index < sorted.length; index++, times++) {
    if (sorted[index] === sorted[index + 1]) continue;
    if (times <= 2) counts[times]++;
    times = 0;
  }
  return { once: counts[1], root: Math.sqrt(counts[2]) };
}

/** Of the states that close a tick. False where it cannot tell. `machine` must be one that no solver uses. */
export async function surelyExceeds(
  machine: Machine,
  plan: SolverPlan,
  isTimed: boolean,
  maxStates: number,
  pause: () => Promise<void> | undefined,
): Promise<boolean> {
  const { view, core } = machine;
  const keys = new Keys(machine, plan, isTimed);
  let luck = 1;
  // Every option of a perfect player is listed, so here it takes any.
  machine.hooks.consult = (_player, count) => {
    luck = (luck * 48_271) % 2_147_483_647;
    return offersOf(machine, count)[luck % count];
  };
  for (const { record, policy } of plan.players)
    if (policy === "perfect") view.setUint8(record + Player.fields.isWeighed.offset, 1);

  const byTick = Array.from({ length: Math.min(plan.maxTicks, MAX_TICKS) }, (): number[] => []);
  const isPlaying = (): boolean => view.getInt32(STATE_ADDRESS + Run.fields.ending.offset, true) === NO_ENDING;
  function play(run: number): void {
    core.startTraced(run);
    for (let tick = 0; tick < byTick.length && isPlaying(); tick++) {
      core.playSilently(tick + 1);
      keys.encode(isPlaying() ? Phase.Closed : Phase.Ended);
      byTick[tick].push(keys.hash(1) * 2 ** 21 + (keys.hash(2) >>> 11));
    }
  }

  let run = 0;
  for (const size of ROUNDS) {
    for (; run < size * Math.sqrt(maxStates); run++) {
      machine.attempt(() => play(run));
      await pause();
    }
    const samples = byTick.filter(({ length }) => length > run / 4).map(raritiesOf);
    // Without the clock, two ticks may have the same states.
    const statesAt = (doubt: number): number =>
      samples
        .map(({ once, root }) => once ** 2 / (2 * Math.max(root + doubt, 0.5) ** 2))
        .reduce((all, states) => (isTimed ? all + states : Math.max(all, states)), 0);
    if (statesAt(DOUBT) > maxStates) return true;
    if (statesAt(-DOUBT) < maxStates / ROOM_TO_GROW) break;
  }
  return false;
}
