// A population segment is a var for each of its sympathies, and an incident for when one passes its threshold.
import { MAX_STRENGTH } from "../../../generated/layout.ts";
import { number } from "../../../scenario/fields.ts";
import { type Conversion, shift, type Variants, variant } from "./conversion.ts";
import { tidy } from "./draft.ts";
import { forceIds, reserveForce } from "./forces.ts";
import { type Segment, text } from "./schema.ts";

/** How the media widen the swings of sympathy, and how much of tension's pull they let through. */
interface Media {
  echo: number;
  unity: number;
}

interface Uprising {
  segment: Segment;
  incident: string;
}

const SWING = 0.05;
const PULL = 0.02;
const SABOTAGE_DAMAGE = 0.3;
const MILITIA = { unit_type: "Militia", mobility: 0.5, morale_modifier: 0, capabilities: [] };
const MILITIA_UPKEEP = 0.05;
const NOWHERE = "it has nothing to act on in the segment's regions";

const ACTIONS: Variants<Uprising, string[]> = {
  Protest: variant({ intensity: number }, ({ intensity }) => [shift("tension", tidy(0.05 * intensity))]),
  MaterialSupport: variant({ target_faction: text, rate: number }, (action, from) => [
    shift(`factions.${from.faction(action, "target_faction")}.resources`, action.rate),
  ]),
  Intelligence: variant({ target_faction: text, quality: number }, (action, from) => [
    shift(`factions.${from.faction(action, "target_faction")}.morale`, tidy(-0.05 * action.quality)),
    shift(`faction[favourite].resources`, tidy(5 * action.quality)),
  ]),
  NonCooperation: variant({ effectiveness_reduction: number }, (action, from, { segment, incident }) => {
    const kept = tidy(1 - from.draft.clamp(["incidents", incident], action.effectiveness_reduction, 0, 1));
    const holders = from.regions(segment.concentrated_in).map((id) => `regions.${id}.control`);
    if (holders.length === 0) return from.skip(action, NOWHERE);
    return holders.map((holder) => `faction[${holder}].resources *= ${kept} if ${holder} != favourite`);
  }),
  Sabotage: variant({ probability: number, target_infra_type: text.optional() }, (action, from, rising) => {
    const { target_infra_type: type } = action;
    const sites = Object.entries(from.input.map.infrastructure)
      .filter(([, site]) => rising.segment.concentrated_in.includes(site.region))
      .filter(([, site]) => type === undefined || site.infra_type === type)
      .map(([id]) => `  sites.${from.ids.sites.find(id)}.status -= ${SABOTAGE_DAMAGE}`);
    if (sites.length === 0) return from.skip(action, NOWHERE);
    return [
      `if chance(${from.draft.clamp(["incidents", rising.incident], action.probability, 0, 1)})`,
      ...sites,
      "end",
    ];
  }),
  ArmedResistance: variant({ target_faction: text, unit_strength: number }, (action, from, { segment, incident }) => {
    const ids = forceIds(from, from.faction(action, "target_faction"));
    const strength = from.draft.clamp(["incidents", incident], action.unit_strength, 0, MAX_STRENGTH);
    const militia = {
      ...MILITIA,
      name: `${segment.name ?? segment.id} militia`,
      strength,
      upkeep: MILITIA_UPKEEP * strength,
    };
    const forces = from
      .regions(segment.concentrated_in)
      .map((region) => reserveForce(from, action.target_faction, ids.coin(`${segment.id}_${region}`), militia, region));
    return forces.length === 0 ? from.skip(action, NOWHERE) : forces.map((force) => `${force}.strength = ${strength}`);
  }),
};

export function convertSegments(from: Conversion, segments: readonly Segment[], media: Media): void {
  for (const segment of segments) {
    if (from.segments.has(segment.id)) {
      from.skip(segment, "an earlier segment has this id");
      continue;
    }
    const sympathies = convertSympathies(from, segment, media);
    const canRise = !segment.activated && sympathies.size > 0;
    const hasRisen = canRise ? `times(${addUprising(from, segment, sympathies)}) > 0` : `${segment.activated}`;
    from.segments.set(segment.id, { hasRisen, sympathies });
  }
}

function convertSympathies(from: Conversion, segment: Segment, { echo, unity }: Media): Map<string, string> {
  const { draft } = from;
  const vars = new Map<string, string>();
  for (const entry of segment.sympathies) {
    const faction = from.faction(entry, "faction");
    if (vars.has(faction)) {
      from.skip(entry, "an earlier sympathy is for this faction");
      continue;
    }
    const name = from.ids.vars.coin(`${segment.id}_for_${faction}`);
    const start = draft.clamp(["vars", name], entry.sympathy, -1, 1);
    const swing = tidy(SWING * echo * draft.clamp(["vars", name], segment.volatility, 0, Infinity));
    draft.put(["vars"], { [name]: { start, min: -1, max: 1 } }, "Each population segment's sympathy for each faction.");
    draft.everyTick(`${name} += uniform(${-swing}, ${swing}) + ${tidy(PULL * unity)} * (tension - 0.5)`);
    vars.set(faction, name);
  }
  return vars;
}

function addUprising(from: Conversion, segment: Segment, sympathies: ReadonlyMap<string, string>): string {
  const incident = from.ids.incidents.coin(`${segment.id}_rises`);
  const names = [...sympathies.values()];
  const highest = names.length > 1 ? `max(${names.join(", ")})` : names[0];
  const indexOf = (faction: string): string => `factions.${faction}.index`;
  const [[first], ...others] = sympathies;

  const statements = from.convert(segment.activation_actions, "action", ACTIONS, { segment, incident }).flat();
  const findFavourite = [
    `let favourite = ${indexOf(first)}`,
    ...others.map(([faction, name]) => `favourite = ${indexOf(faction)} if ${name} == ${highest}`),
  ];
  from.draft.put(["incidents", incident], {
    text: `The population takes sides: ${segment.name ?? segment.id}.`,
    when: `${highest} >= ${segment.activation_threshold}`,
    chance: 1,
    once: true,
    on_start: [...(statements.some((line) => line.includes("favourite")) ? findFavourite : []), ...statements],
  });
  return incident;
}
