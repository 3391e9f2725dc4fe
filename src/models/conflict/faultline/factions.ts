import type { Table } from "../../../scenario/data.ts";
import type { Conversion } from "./conversion.ts";
import { doctrineOf } from "./doctrine.ts";
import { tidy } from "./draft.ts";
import { convertForces, sumOf } from "./forces.ts";
import type { Faction } from "./schema.ts";
import { knownCards } from "./technology.ts";
import type { Goal } from "./victory.ts";

/** Faultline recruits for as long as it can pay, so only upkeep limits an army. */
const RECRUIT_LIMIT = 1000;
const HOSTILE_STANCES = ["War", "Hostile", "Neutral"];

export function convertFactions(from: Conversion, aims: readonly Goal[]): void {
  const { draft, input } = from;
  const factions = from.entries(input.factions, from.ids.factions);
  const allies = alliancesOf(from, factions);
  for (const [id, faction] of factions) {
    const path = ["factions", id];
    const values = {
      name: faction.name,
      allies: allies.get(id),
      ...deployment(from, faction),
      income: faction.resource_rate,
      ...recruitment(from, faction),
      recon: from.hasFog ? tidy(0.2 + 0.6 * faction.intelligence) : undefined,
    };
    draft.put(path, values, faction.description);
    draft.put([...path, "doctrine"], ...doctrineOf(from, id, faction, aims));
    const abilities = convertForces(from, id, faction);
    draft.put(path, { jamming: sumOf(abilities, "jamming"), cyber: sumOf(abilities, "cyber") });
    convertInstitutions(from, id, faction);
  }
}

/** In Faultline two factions fight unless each calls the other Allied. */
function alliancesOf(from: Conversion, factions: readonly [string, Faction][]): Map<string, string[]> {
  const stances = factions.flatMap(([id, { diplomacy }]) =>
    diplomacy.map((entry) => ({ id, other: from.faction(entry, "target_faction"), entry })),
  );
  const offers = stances.filter(({ id, other, entry }) => entry.stance === "Allied" && id !== other);
  const pacts = offers.filter(({ id, other }) => offers.some((back) => back.id === other && back.other === id));
  for (const stance of stances) {
    if (pacts.includes(stance) || HOSTILE_STANCES.includes(stance.entry.stance)) continue;
    from.skip(stance.entry, "factions are enemies unless both say Allied");
  }
  const alliesOf = (id: string): string[] => pacts.filter((pact) => pact.id === id).map(({ other }) => other);
  return new Map(factions.map(([id]) => [id, [...new Set(alliesOf(id))]]));
}

/** Cards are bought in the order listed, passing over any that cost more than is left. */
function deployment(from: Conversion, faction: Faction): Table {
  const technology = new Set<string>();
  let resources = faction.initial_resources;
  for (const [index, id] of knownCards(from, faction.tech_access)) {
    const cost = from.input.technology[faction.tech_access[index]].deployment_cost;
    if (cost > resources) {
      from.source.drop(faction.tech_access, index, "the faction cannot pay the card's deployment_cost");
    } else {
      resources = Number((resources - cost).toPrecision(15));
      technology.add(id);
    }
  }
  return { technology: [...technology], resources };
}

function recruitment(from: Conversion, { recruitment: plan }: Faction): Table {
  if (!plan) return {};
  const perTick = plan.rate * plan.base_strength;
  if (perTick <= 0) return from.skip(plan, "it recruits nobody") ?? {};
  return { recruit_rate: tidy(perTick), recruit_cost: tidy(plan.cost / perTick), recruit_limit: RECRUIT_LIMIT };
}

function convertInstitutions(from: Conversion, faction: string, { faction_type: { institutions } }: Faction): void {
  const table = ["factions", faction, "institutions"];
  const ids = from.idsIn(table, Object.keys(institutions));
  for (const [id, institution] of from.entries(institutions, ids)) {
    from.draft.put([...table, id], {
      name: institution.name,
      loyalty: institution.loyalty,
      influence: institution.effectiveness,
      defects_below: institution.fracture_threshold,
    });
  }
  for (const original of ids.originals()) {
    const path = [...table, ids.find(original)].join(".");
    from.institutions.set(original, [...(from.institutions.get(original) ?? []), path]);
  }
}
