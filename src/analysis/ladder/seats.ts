// Whom a ladder seats, with what rungs, and the options that each of them has.
import { groupBy } from "../../common/collections.ts";
import type { Loaded } from "../../engine/load.ts";
import type { Compiled } from "../../rules/compile.ts";
import type { PlayerInfo } from "../../rules/players.ts";
import { optionPath, type TalliedOption } from "../../rules/tallies.ts";
import { InputError, quoted } from "../../scenario/problem.ts";
import { unknown } from "../../scenario/suggest.ts";
import type { LadderRequest, Rung } from "./result.ts";

export interface Seat {
  /** As `[players]` names it. */
  id: string;
  own: PlayerInfo;
  /** From the weakest up. */
  rungs: Rung[];
}

export interface SeatOption {
  /** As `without` names it. */
  id: string;
  /** Its choice or card. */
  asked: string;
  /** Several, where it is offered for each entity of a kind that spawns: those have no lasting names. */
  tallies: number[];
}

const DEFAULT_ROLLOUTS = [20, 200];

export const isUnder = (id: string, name: string): boolean => id === name || id.startsWith(`${name}.`);

function rungsOf({ policy }: PlayerInfo, { rollouts = DEFAULT_ROLLOUTS, perfect }: LadderRequest): Rung[] {
  const sizes = [...new Set(rollouts)].sort((a, b) => a - b);
  const plain = (own: Rung["policy"]): Rung => ({ policy: own, rollouts: null });
  return [
    plain("random"),
    plain("best"),
    ...sizes.map((size): Rung => ({ policy: "search", rollouts: size })),
    ...(perfect || policy === "perfect" ? [plain("perfect")] : []),
  ];
}

export function seatsOf(loaded: Loaded, request: LadderRequest): { seats: Seat[]; warnings: string[] } {
  const all = [...groupBy(loaded.compiled.players, ({ table }) => table).values()].map(([first]) => first);
  if (all.length === 0)
    throw new InputError({
      message: 'nobody in this scenario has a choice to make; add [choices], or give a deck player = "world"',
    });
  const namesOf = ({ table, kind }: PlayerInfo): string[] => [table, kind.id];
  const stranger = request.players?.find((name) => !all.flatMap(namesOf).includes(name));
  if (stranger !== undefined)
    throw new InputError({ field: "players", message: unknown("player", stranger, new Set(all.flatMap(namesOf))) });

  const wanted = all.filter((own) => request.players?.some((name) => namesOf(own).includes(name)) ?? true);
  const seats = wanted.filter(({ goal }) => goal).map((own) => ({ id: own.table, own, rungs: rungsOf(own, request) }));
  const aimless = [...new Set(wanted.filter(({ goal }) => !goal).map(({ kind }) => kind.id))];
  const advice = (id: string): string => `set players.${id}.goal to a formula, such as "gold"`;
  if (seats.length === 0)
    throw new InputError({ message: `a ladder needs something to aim for; ${advice(aimless[0])}` });

  const known = seats.flatMap((seat) => optionsOf(loaded, loaded.compiled, seat).map(({ id }) => id));
  const stray = request.options?.find((name) => !known.some((id) => isUnder(id, name)));
  if (stray !== undefined) {
    const near = known.find((id) => id.endsWith(`.${stray}`));
    const message = near ? `name its choice too, as in ${quoted(near)}` : unknown("option", stray, new Set(known));
    throw new InputError({ field: "options", message });
  }
  return { seats, warnings: aimless.map((id) => `a player with no goal was left out; ${advice(id)}`) };
}

/** Tallies are numbered anew in each compilation of the scenario. */
export function optionsOf({ document }: Loaded, { tallied, symbols }: Compiled, { own }: Seat): SeatOption[] {
  const named = (option: TalliedOption): Omit<SeatOption, "tallies"> | undefined => {
    if (option.type === "option") {
      const isOwn = !own.kind.parent && document.decks[document.cards[option.card].deck].player;
      return isOwn ? { id: optionPath(option), asked: option.card } : undefined;
    }
    const choice = symbols.choices.get(option.choice);
    if (choice?.kind.id !== own.kind.id) return undefined;
    const whole = choice.options.find(
      ({ id, each }) => each?.kind.roster?.birth !== undefined && isUnder(option.id, id),
    );
    return { id: optionPath({ ...option, id: whole?.id ?? option.id }), asked: option.choice };
  };
  const options = new Map<string, SeatOption>();
  for (const [tally, entry] of tallied.entries()) {
    const found = entry.type === "option" || entry.type === "alternative" ? named(entry) : undefined;
    if (found && !options.has(found.id)) options.set(found.id, { ...found, tallies: [] });
    if (found) options.get(found.id)?.tallies.push(tally);
  }
  return [...options.values()];
}
