import * as z from "zod";
import { number, whole } from "../../../scenario/fields.ts";
import { type Conversion, NO_POLITICS, type Variants, variant } from "./conversion.ts";
import { text } from "./schema.ts";

/** What a faction must do to win. */
export interface Goal {
  winner: string;
  when: string;
  comment?: string;
  regions?: string[];
  seeksBattle?: boolean;
  /** Why no run can meet it. */
  obstacle?: string | false;
}

const PEACE_BELOW = 0.1;

const CONDITIONS: Variants<string, Goal> = {
  StrategicControl: variant({ threshold: number }, ({ threshold }, from, winner) => {
    const obstacle = threshold > 1 && "it needs more than the whole map";
    if (!needsGarrisons(from)) return { winner, when: `factions.${winner}.share >= ${threshold}`, obstacle };
    const comment = "As in Faultline, a region counts only while a force stands in it.";
    return { winner, when: `${garrisonedShare(from, winner)} >= ${threshold}`, comment, obstacle };
  }),
  MilitaryDominance: variant({ enemy_strength_below: number }, ({ enemy_strength_below: limit }, _, winner) => ({
    winner,
    when: `count(faction, index != factions.${winner}.index and strength > 0 and strength >= ${limit}) == 0`,
    seeksBattle: true,
  })),
  HoldRegions: variant({ regions: z.array(text), duration: whole }, (condition, from, winner) => {
    const regions = from.regions(condition.regions);
    const held = (id: string): string =>
      `regions.${id}.control == factions.${winner}.index and regions.${id}.ticks_held >= ${condition.duration}`;
    const { max_ticks: ticks = Infinity } = from.source.peek(from.input).simulation;
    const obstacle = regions.length > 0 && condition.duration > ticks && "its duration is longer than a run";
    return { winner, when: regions.map(held).join(" and ") || "true", regions, obstacle };
  }),
  PeaceSettlement: (condition, from, winner) =>
    from.input.political_climate ? { winner, when: `tension < ${PEACE_BELOW}` } : from.skip(condition, NO_POLITICS),
  InstitutionalCollapse: variant({ trust_below: number }, (condition, from, winner) => {
    const climate = from.input.political_climate;
    if (!climate) return from.skip(condition, NO_POLITICS);
    const comment = "As in Faultline, nothing changes this trust unless you add a rule for it.";
    from.draft.put(["params"], { institutional_trust: climate.institutional_trust }, comment);
    const obstacle = climate.institutional_trust >= condition.trust_below && "nothing lowers institutional_trust";
    return { winner, when: `institutional_trust < ${condition.trust_below}`, obstacle };
  }),
};

/**
 * In Faultline a faction loses any region that it leaves empty, and here it keeps it. That is the better rule for
 * forces that cannot split, unless it would hand someone the war at the start or for one unopposed march.
 */
function needsGarrisons({ source, input }: Conversion): boolean {
  const { map, victory_conditions: victories } = source.peek(input);
  const holders = Object.values(map.regions).map((region) => region.initial_control);
  return Object.values(victories).some(({ faction, condition }) => {
    const withinReach = holders.filter((holder) => holder === faction).length + Number(holders.includes(undefined));
    return condition.type === "StrategicControl" && withinReach / holders.length >= Number(condition.threshold);
  });
}

function garrisonedShare({ input }: Conversion, faction: string): string {
  const isGarrisoned = "count(force, faction.index == control and region == region.index and strength > 0) > 0";
  const regions = Object.keys(input.map.regions).length;
  return `count(region, control == factions.${faction}.index and ${isGarrisoned}) / ${regions}`;
}

export function convertVictory(from: Conversion): Goal[] {
  const aims = from.entries(from.input.victory_conditions, from.ids.endings).flatMap(([id, victory]) => {
    const [aim] = from.convert([victory.condition], "type", CONDITIONS, from.faction(victory, "faction"));
    if (!aim) return from.skip(victory, `victory by ${victory.condition.type} has no counterpart`) ?? [];
    from.draft.put(["endings", id], { when: aim.when, winner: aim.winner, text: victory.name }, aim.comment);
    if (aim.obstacle) from.warnings.push(`The ending ${id} cannot be reached: ${aim.obstacle}.`);
    return [aim];
  });
  const canOutlast = addLastStanding(from);
  if (aims.every(({ obstacle }) => obstacle)) {
    const rest = canOutlast ? "A faction wins only by destroying all the others." : "Every run will time out.";
    from.warnings.push(`No victory of the Faultline file can be reached. ${rest}`);
  }
  return aims;
}

/** Faultline's own ending. It never counts out a faction that recruits. */
function addLastStanding({ source, input, ids, draft }: Conversion): boolean {
  const factions = Object.entries(source.peek(input).factions);
  const recruiters = factions.filter(([, { recruitment }]) => recruitment);
  if (factions.length < 2 || recruiters.length > 1) return false;
  for (const [original] of recruiters.length > 0 ? recruiters : factions) {
    const winner = ids.factions.add(original);
    const [rival, ...more] = factions.map(([id]) => ids.factions.add(id)).filter((id) => id !== winner);
    const othersGone = more.length > 0 ? "count(faction, strength > 0) == 1" : `factions.${rival}.strength == 0`;
    draft.put(["endings", ids.endings.coin(`${winner}_stands_alone`)], {
      when: `${othersGone} and factions.${winner}.strength > 0`,
      winner,
      priority: -1,
      text: "No other faction has a force left.",
    });
  }
  return true;
}
