// Seats each policy in each player's place, and then takes each option away from the strongest. All on the same luck.
import { differenceOf } from "../../batch/changes.ts";
import { provenance } from "../../batch/result.ts";
import type { Plan } from "../../batch/run.ts";
import { groupBy } from "../../common/collections.ts";
import { sumOf } from "../../common/numbers.ts";
import type { Host } from "../../engine/batch.ts";
import type { Loaded } from "../../engine/load.ts";
import { Usage } from "../../generated/layout.ts";
import type { BatchRequest } from "../../request/command.ts";
import { grouped, LIMITS } from "../../scenario/limits.ts";
import { originOf } from "../../scenario/locate.ts";
import { InputError } from "../../scenario/problem.ts";
import { findingsOf } from "./findings.ts";
import type { Ladder, LadderRequest, OptionResult, PlayerResult, PolicyResult, Rung } from "./result.ts";
import { type Played, type Seating, Seatings } from "./seatings.ts";
import { isUnder, optionsOf, type Seat, type SeatOption, seatsOf } from "./seats.ts";
import { gainOf, isClear, levelOf, optionVerdict, skillVerdict } from "./verdicts.ts";
import { Workload } from "./workload.ts";

/** A searched run costs as much as thousands of others, so a file's `run.runs` counts only if it is less. */
const DEFAULT_RUNS = 300;
/** Each takes a batch. Unless options are named, only those taken most often get one. */
const MOST_OPTIONS = 30;
const NO_LOSS = { value: 0, low: 0, high: 0, judged: { low: 0, high: 0 } };

type Play = (seating: Seating) => Promise<Played>;

function runsOf({ layers }: Loaded, plan: Plan, { runs }: BatchRequest): number {
  const origin = originOf(["run", "runs"], layers);
  const isAsked = runs !== undefined || (origin && origin.layer.text === undefined);
  if (isAsked && plan.runs > LIMITS.ladderRuns)
    throw new InputError({ field: "runs", message: `a ladder's limit is ${grouped(LIMITS.ladderRuns)} runs` });
  return isAsked ? plan.runs : Math.min(plan.runs, DEFAULT_RUNS);
}

const isWanted = ({ id }: SeatOption, { options }: LadderRequest): boolean =>
  options?.some((name) => isUnder(id, name)) ?? true;

const mostMeasured = ({ options }: LadderRequest): number => (options ? Infinity : MOST_OPTIONS);

export async function climbLadder(
  host: Host,
  loaded: Loaded,
  given: Plan,
  request: LadderRequest & BatchRequest,
): Promise<Ladder> {
  const plan = { ...given, runs: runsOf(loaded, given, request) };
  const { seats, warnings } = seatsOf(loaded, request);
  const seatings = new Seatings(host, loaded, plan, seats);
  const workload = new Workload(loaded.compiled, plan, seats, (seat) =>
    [...groupBy(optionsOf(loaded, loaded.compiled, seat), ({ asked }) => asked).values()]
      .flatMap((together) => together.map((option) => ({ ...option, rivals: together.length - 1 })))
      .filter((option) => isWanted(option, request))
      .slice(0, mostMeasured(request)),
  );
  await workload.announce(seatings);

  const found: Pick<Ladder, "policies" | "players" | "options"> = { policies: [], players: [], options: [] };
  for (const seat of seats) {
    const play: Play = (seating) => seatings.play(seating, workload.next(seat));
    const { policies, player, strongest } = await climb(seat, play);
    found.policies.push(...policies);
    found.players.push(player);
    for (const option of await weighOptions(seat, player.strongest, strongest, request, play))
      found.options.push(option);
    workload.finish(seat);
  }

  const unmeasured = found.options.filter(({ verdict }) => verdict === "unmeasured").length;
  if (unmeasured > 0 && !request.options && seatings.errors.length === 0)
    warnings.push(
      `only a player's ${MOST_OPTIONS} commonest options are measured unless they are named, which left out ${grouped(unmeasured)}`,
    );
  return {
    ...provenance(loaded, plan.seed),
    runs: plan.runs,
    ...found,
    findings: findingsOf(found),
    errors: seatings.errors,
    warnings: [...warnings, ...seatings.warnings],
  };
}

async function climb(
  seat: Seat,
  play: Play,
): Promise<{ policies: PolicyResult[]; player: PlayerResult; strongest: Played }> {
  const { id: player, rungs } = seat;
  const played: Played[] = [];
  // From the top, so that a game that cannot be solved is refused at once.
  for (const rung of rungs.toReversed()) played.unshift(await play({ seat, rung }));
  const [random, script] = played;
  // A search's rollouts may draw in a game that has no luck, so the script's build says whether it has any.
  const levels = played.map((one) => (one === random ? one : { ...one, isRandom: script.isRandom }));

  let top = rungs.length - 1;
  // Only noise could put another above perfect play.
  for (let lower = top - 1; lower > 0 && rungs[top].policy !== "perfect"; lower--)
    if (isClear(gainOf(levels[top], levels[lower]))) top = lower;
  const [overRandom, overScript] = [random, script].map((from) => gainOf(from, levels[top]));

  const policies = rungs.map((rung, place): PolicyResult => {
    const { difference: goal, ...bounds } = differenceOf(levelOf(levels[place]));
    const gain = differenceOf(place > 0 ? gainOf(levels[place - 1], levels[place]) : undefined);
    return { player, ...rung, goal, ...bounds, gain };
  });
  return {
    policies,
    strongest: levels[top],
    player: {
      player,
      strongest: rungs[top],
      overRandom: differenceOf(overRandom),
      overScript: differenceOf(overScript),
      skill: skillVerdict(overRandom),
    },
  };
}

async function weighOptions(
  seat: Seat,
  rung: Rung,
  strongest: Played,
  request: LadderRequest,
  play: Play,
): Promise<OptionResult[]> {
  const { options, usageOf, isRandom } = strongest;
  const chosenOf = (option: SeatOption): number => usageOf(option, Usage.Chosen);
  const takenOf = (option: SeatOption): number => chosenOf(option) + usageOf(option, Usage.Forced);
  const together = groupBy(options, ({ asked }) => asked);
  const wanted = options.filter((option) => isWanted(option, request));
  const measured = new Set(wanted.toSorted((a, b) => chosenOf(b) - chosenOf(a)).slice(0, mostMeasured(request)));

  const results: OptionResult[] = [];
  for (const option of wanted) {
    // Several entities of one option may be on offer at once, which is still one contest.
    const contests = option.tallies.map((tally) => usageOf({ ...option, tallies: [tally] }, Usage.Contested));
    const chosen = chosenOf(option);
    const counts = { contested: contests.reduce((most, count) => Math.max(most, count), chosen), chosen };
    const { id } = option;
    // Where it was never chosen, the runs just played are already runs without it.
    const without = counts.chosen > 0 && measured.has(option) ? await play({ seat, rung, without: id }) : undefined;
    const loss = counts.chosen === 0 ? NO_LOSS : without && gainOf({ ...without, isRandom }, strongest);
    const { difference, ...bounds } = differenceOf(loss);
    const share = takenOf(option) / sumOf(together.get(option.asked) ?? [], takenOf) || 0;
    results.push({
      player: seat.id,
      id,
      share,
      ...counts,
      loss: difference,
      ...bounds,
      verdict: optionVerdict(counts, loss, rung, isRandom),
    });
  }
  return results;
}
