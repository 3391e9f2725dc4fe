import * as z from "zod";
import { MAX_STRENGTH } from "../../../generated/layout.ts";
import { number } from "../../../scenario/fields.ts";
import { type Conversion, NO_POLITICS, shift, UNDEFINED, type Variants, variant } from "./conversion.ts";
import { forceIds, reserveForce } from "./forces.ts";
import { type Event, text, unit } from "./schema.ts";

interface Incident {
  id: string;
  story: string[];
}

const STANCES = ["War", "Hostile", "Neutral", "Cooperative", "Allied"];

const ofFaction = (value: string) =>
  variant({ faction: text, delta: number }, (effect, from) => [
    shift(`factions.${from.faction(effect, "faction")}.${value}`, effect.delta),
  ]);

const EFFECTS: Variants<Incident, string[]> = {
  MoraleShift: ofFaction("morale"),
  ResourceChange: ofFaction("resources"),
  TensionShift: variant({ delta: number }, (effect, from) =>
    from.input.political_climate ? [shift("tension", effect.delta)] : from.skip(effect, NO_POLITICS),
  ),
  DamageInfra: variant({ infra: text, damage: number }, (effect, from) => {
    const site = from.ids.sites.find(effect.infra);
    return site ? [shift(`sites.${site}.status`, -effect.damage)] : from.skip(effect, UNDEFINED);
  }),
  LoyaltyShift: variant({ institution: text, delta: number }, (effect, from) => {
    const paths = from.institutions.get(effect.institution);
    return paths?.map((path) => shift(`${path}.loyalty`, effect.delta)) ?? from.skip(effect, UNDEFINED);
  }),
  InstitutionDefection: variant({ institution: text }, (effect, from) => {
    const paths = from.institutions.get(effect.institution);
    return paths?.map((path) => `${path}.defected = 1`) ?? from.skip(effect, UNDEFINED);
  }),
  SympathyShift: variant({ segment: text, faction: text, delta: number }, (effect, from) => {
    const faction = from.faction(effect, "faction");
    const name = from.segments.get(effect.segment)?.sympathies.get(faction);
    return name ? [shift(name, effect.delta)] : from.skip(effect, UNDEFINED);
  }),
  TechAccess: variant({ faction: text, tech: text, grant: z.boolean() }, (effect, from) => {
    const [faction, card] = [from.faction(effect, "faction"), from.ids.technology.find(effect.tech)];
    return card ? [`factions.${faction}.has.${card} = ${Number(effect.grant)}`] : from.skip(effect, UNDEFINED);
  }),
  DiplomacyChange: variant({ faction_a: text, faction_b: text, new_stance: text }, (effect, from) => {
    const [one, other] = [from.faction(effect, "faction_a"), from.faction(effect, "faction_b")];
    if (!STANCES.includes(effect.new_stance)) return from.skip(effect, `${effect.new_stance} has no counterpart`);
    return [`factions.${one}.allied.${other} = ${Number(effect.new_stance === "Allied")}`];
  }),
  DestroyUnits: variant({ faction: text, region: text, damage: number }, (effect, from) => [
    `with faction[factions.${from.faction(effect, "faction")}.index]`,
    "  each force",
    `    ${shift("strength", -effect.damage)} if strength > 0 and region == regions.${from.region(effect, "region")}.index`,
    "  end",
    "end",
  ]),
  // As in Faultline, a unit takes the place of any that has its id.
  SpawnUnits: variant({ faction: text, units: z.array(unit) }, (effect, from, incident) => {
    const ids = forceIds(from, from.faction(effect, "faction"));
    return effect.units.flatMap((spawned) => {
      const id = spawned.id === undefined ? ids.coin(incident.id) : ids.add(spawned.id);
      const region = from.region(spawned, "region");
      const force = reserveForce(from, effect.faction, id, spawned, region);
      const strength = from.draft.clamp(["incidents", incident.id], spawned.strength, 0, MAX_STRENGTH);
      return [`${force}.region = regions.${region}.index`, `${force}.strength = ${strength}`];
    });
  }),
  Narrative: variant({ text }, (effect, _, { story }) => {
    story.push(effect.text);
    return [];
  }),
};

/** The statements of an event, and the sentences that it tells. */
export function effectsOf(from: Conversion, id: string, event: Event): { statements: string[]; story: string[] } {
  const story: string[] = [];
  return { statements: from.convert(event.effects, "effect", EFFECTS, { id, story }).flat(), story };
}
