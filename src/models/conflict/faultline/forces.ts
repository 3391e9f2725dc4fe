import type { Path } from "../../../scenario/data.ts";
import { number } from "../../../scenario/fields.ts";
import { type Conversion, NO_FOG, type Variants, variant } from "./conversion.ts";
import { tidy } from "./draft.ts";
import type { Ids } from "./ids.ts";
import type { Faction, Unit } from "./schema.ts";
import { firepowerOf } from "./simulation.ts";

type Troops = Omit<Unit, "region">;

/** What a capability gives to its force, or to the whole faction. */
export interface Ability {
  speed?: number;
  recon?: number;
  jamming?: number;
  cyber?: number;
}

/** The share of their status that a cyber attack of 1 takes from the enemy's sites each tick. */
const CYBER_DAMAGE = 0.01;

const OF_THE_FORCE: Variants<undefined, Ability> = {
  Garrison: () => ({ speed: 0 }),
  Recon: variant({ detection: number }, (capability, from) =>
    from.hasFog ? { recon: capability.detection } : from.skip(capability, NO_FOG),
  ),
};

const CAPABILITIES: Variants<undefined, Ability> = {
  ...OF_THE_FORCE,
  EW: variant({ effectiveness: number }, ({ effectiveness }) => ({ jamming: effectiveness })),
  Cyber: variant({ attack: number }, ({ attack }) => ({ cyber: CYBER_DAMAGE * attack })),
};

export function sumOf(abilities: readonly Ability[], key: keyof Ability): number {
  return tidy(abilities.reduce((sum, ability) => sum + (ability[key] ?? 0), 0));
}

export function forceIds(from: Conversion, faction: string, originals?: readonly string[]): Ids {
  return from.idsIn(["factions", faction, "forces"], originals);
}

/** Returns their abilities. */
export function convertForces(from: Conversion, id: string, faction: Faction): Ability[] {
  const firepower = firepowerOf(from, faction);
  return from.entries(faction.forces, forceIds(from, id, Object.keys(faction.forces))).flatMap(([own, unit]) => {
    const abilities = from.convert(unit.capabilities, "type", CAPABILITIES, undefined);
    const place = { path: ["factions", id, "forces", own], region: from.region(unit, "region") };
    putForce(from, unit, { ...place, faction, firepower, abilities });
    return abilities;
  });
}

/** The model makes no new forces, so one that appears later waits with no strength. Returns its path in formulas. */
export function reserveForce(from: Conversion, original: string, id: string, unit: Troops, region: string): string {
  const path = ["factions", from.ids.factions.find(original) ?? "", "forces", id];
  if (from.ids.factions.find(original) !== undefined && !from.draft.has(path)) {
    const abilities = from.convert(unit.capabilities, "type", OF_THE_FORCE, undefined);
    const faction = from.input.factions[original];
    putForce(from, unit, { path, region, faction, firepower: firepowerOf(from, faction), abilities });
    from.draft.put(path, { strength: 0 }, "Waits for an incident to give it strength.");
  }
  return path.join(".");
}

interface ForcePlacement {
  path: Path;
  region: string;
  faction: Faction;
  firepower: number;
  abilities: readonly Ability[];
}

function putForce(
  from: Conversion,
  unit: Troops,
  { path, region, faction, firepower, abilities }: ForcePlacement,
): void {
  const isGarrison = abilities.some(({ speed }) => speed === 0);
  from.draft.put(path, {
    name: unit.name,
    type: typeOf(from, unit),
    region,
    strength: unit.strength,
    firepower: tidy(firepower * (1 + unit.morale_modifier)),
    speed: isGarrison ? 0 : unit.mobility,
    morale: faction.initial_morale,
    upkeep: unit.strength > 0 ? tidy(unit.upkeep / unit.strength) : 0,
    recon: tidy(1 + sumOf(abilities, "recon")),
  });
}

function typeOf(from: Conversion, { unit_type: type }: Troops): string | undefined {
  const name = typeof type === "object" ? type.Custom : type;
  if (typeof name === "string") return from.typeId("force_types", name);
  if (typeof type === "object") from.source.drop(type);
  return undefined;
}
