// What is on the map at the end of a tick: the truth, or only what one faction knew.
import { during, frameAt, type Recording, START } from "../data/recording.ts";
import { type Histories, historiesOf, latest, type Order, ofType } from "./events.ts";
import { type Faction, type Force, type Region, type Theatre, theatreOf } from "./theatre.ts";

export interface War extends Theatre {
  recording: Recording;
  orders: Histories<"order">;
  supplyNews: Histories<"supply">;
}

export interface Piece {
  force: Force;
  region: Region;
  strength: number;
  /** Ticks since it was last seen. */
  age: number;
  /** What only its friends know. */
  state?: { morale: number; supply: number; equipment: number; order: Order; isCutOff: boolean; isHidden: boolean };
}

export interface Move {
  force: Force;
  from: Region;
  to: Region;
  kind: "ordered" | "marching" | "withdrawing" | "routed" | "intercepted";
}

export interface Battle {
  region: Region;
  sides: { faction: Faction; losses: number }[];
}

export interface Situation {
  /** These two are by the region's index. A region is veiled if no friend of the viewer holds it or stands in it. */
  holders: (Faction | undefined)[];
  veiled: boolean[];
  pieces: Piece[];
  moves: Move[];
  battles: Battle[];
  /** The viewer and its allies, or everyone. */
  friends: Set<Faction>;
}

export function warOf(recording: Recording): War {
  const [orders, supplyNews] = [historiesOf(recording, "order"), historiesOf(recording, "supply")];
  return { ...theatreOf(recording.loaded), recording, orders, supplyNews };
}

export function situationAt(war: War, tick: number, seenBy?: Faction): Situation {
  const viewer = war.rules.intelligence && seenBy;
  const frame = frameAt(war.recording, tick);
  const friends = new Set([...war.factions.values()].filter((one) => !viewer || areFriends(war, viewer, one, tick)));
  const regions = [...war.regions.values()];
  const belief = viewer ? `${viewer.path}.knows.` : "";
  const holders = regions.map(({ path }) => war.factions.get(frame[`${belief}${path}.control`] as string));

  const pieces = [...war.forces.values()].flatMap((force): Piece[] => {
    const isFriend = friends.has(force.faction);
    const path = isFriend ? force.path : `${belief}forces.${force.id}`;
    const region = war.regions.get(frame[`${path}.region`] as string);
    const strength = frame[`${path}.strength`] as number;
    if (!region || strength === 0) return [];
    if (isFriend) return [{ force, region, strength, age: 0, state: stateOf(war, force, tick) }];
    return [{ force, region, strength, age: frame[`${path}.age`] as number }];
  });
  const manned = new Set(pieces.filter(({ state }) => state).map(({ region }) => region));
  const isVeiled = (region: Region): boolean => !manned.has(region) && !friends.has(holders[region.index] as Faction);
  return {
    holders,
    veiled: regions.map((region) => viewer !== undefined && isVeiled(region)),
    pieces,
    moves: movesAt(war, tick, pieces).filter(({ force }) => friends.has(force.faction)),
    battles: battlesAt(war, tick).filter(({ sides }) => sides.some(({ faction }) => friends.has(faction))),
    friends,
  };
}

/** One side's word makes an alliance, or ends it, so the last word of either stands. */
function areFriends({ rules, recording }: War, a: Faction, b: Faction, tick: number): boolean {
  if (a === b) return true;
  const lastWord = (from: Faction, to: Faction) =>
    latest(recording.changesByName.get(`${from.path}.allied.${to.id}`), tick) ?? [];
  const [word] = [lastWord(a, b), lastWord(b, a)].flat().sort((x, y) => y.tick - x.tick);
  if (word) return word.to !== 0;
  return rules.factions[a.id].allies.includes(b.id) || rules.factions[b.id].allies.includes(a.id);
}

function stateOf({ recording, supplyNews }: War, { id, path }: Force, tick: number): Piece["state"] {
  const frame = frameAt(recording, tick);
  return {
    morale: frame[`${path}.morale`] as number,
    supply: frame[`${path}.supply`] as number,
    equipment: frame[`${path}.equipment`] as number,
    order: frame[`${path}.order`] as Order,
    isCutOff: latest(supplyNews.get(id), tick)?.open === false,
    isHidden: frame[`${path}.hidden`] === 1,
  };
}

const MOVE_KINDS = { advance: "marching", withdrawal: "withdrawing", rout: "routed" } as const;

/** The crossings of this tick, then the marches that are under way or ordered. */
function movesAt(war: War, tick: number, pieces: readonly Piece[]): Move[] {
  if (tick === START) return [];
  const frame = frameAt(war.recording, tick);
  const events = during(war.recording.story, tick);
  const move = (id: string, from: unknown, to: unknown, kind: Move["kind"]): Move => ({
    force: war.forces.get(id) as Force,
    from: war.regions.get(from as string) as Region,
    to: war.regions.get(to as string) as Region,
    kind,
  });
  const intent = ({ force: { id, path }, region, state }: Piece): Move[] => {
    const target = frame[`${path}.target`];
    if (target) return [move(id, region.id, target, state?.order === "withdraw" ? "withdrawing" : "marching")];
    const order = latest(war.orders.get(id), tick);
    const isAwaited = order && order.tick + order.delay > tick && ["advance", "withdraw"].includes(order.order);
    return isAwaited ? [move(id, region.id, order.region, "ordered")] : [];
  };
  return [
    ...ofType(events, "move").map(({ force, from, region, how }) => move(force, from, region, MOVE_KINDS[how])),
    ...ofType(events, "interception").map(({ force, region }) =>
      move(force, frame[`${war.forces.get(force)?.path}.region`], region, "intercepted"),
    ),
    ...pieces.flatMap(intent),
  ].filter(({ from, to }) => from !== to);
}

function battlesAt({ recording, regions, factions }: War, tick: number): Battle[] {
  return ofType(during(recording.story, tick), "battle").map(({ region, sides }) => ({
    region: regions.get(region) as Region,
    sides: sides.map(({ faction, losses }) => ({ faction: factions.get(faction) as Faction, losses })),
  }));
}
