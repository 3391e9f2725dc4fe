import * as z from "zod";
import { number, whole } from "../../../scenario/fields.ts";
import { type Conversion, NO_POLITICS, type Variants, variant } from "./conversion.ts";
import { text } from "./schema.ts";

/** What a faction must do to win. */
export interface Aim {
  winner: string;
  when: string;
  regions?: string[];
  seeksBattle?: boolean;
}

const PEACE_BELOW = 0.1;

const CONDITIONS: Variants<string, Aim> = {
  StrategicControl: variant({ threshold: number }, ({ threshold }, _, winner) => ({
    winner,
    when: `factions.${winner}.share >= ${threshold}`,
  })),
  MilitaryDominance: variant({ enemy_strength_below: number }, ({ enemy_strength_below: limit }, _, winner) => ({
    winner,
    when: `count(faction, index != factions.${winner}.index and strength > 0 and strength >= ${limit}) == 0`,
    seeksBattle: true,
  })),
  HoldRegions: variant({ regions: z.array(text), duration: whole }, (condition, from, winner) => {
    const regions = from.regions(condition.regions);
    const held = (id: string): string =>
      `regions.${id}.control == factions.${winner}.index and regions.${id}.ticks_held >= ${condition.duration}`;
    return { winner, when: regions.map(held).join(" and ") || "true", regions };
  }),
  PeaceSettlement: (condition, from, winner) =>
    from.input.political_climate ? { winner, when: `tension < ${PEACE_BELOW}` } : from.skip(condition, NO_POLITICS),
  InstitutionalCollapse: variant({ trust_below: number }, (condition, from, winner) => {
    const climate = from.input.political_climate;
    if (!climate) return from.skip(condition, NO_POLITICS);
    const comment = "As in Faultline, nothing changes this trust unless you add a rule for it.";
    from.draft.put(["params"], { institutional_trust: climate.institutional_trust }, comment);
    return { winner, when: `institutional_trust < ${condition.trust_below}` };
  }),
};

export function convertVictory(from: Conversion): Aim[] {
  const aims = from.entries(from.input.victory_conditions, from.ids.endings).flatMap(([id, victory]) => {
    const [aim] = from.convert([victory.condition], "type", CONDITIONS, from.faction(victory, "faction"));
    if (!aim) return from.skip(victory, `victory by ${victory.condition.type} has no counterpart`) ?? [];
    from.draft.put(["endings", id], { when: aim.when, winner: aim.winner, text: victory.name });
    return [aim];
  });
  addLastStanding(from);
  return aims;
}

/** Faultline's own ending. It never counts out a faction that recruits. */
function addLastStanding({ source, input, ids, draft }: Conversion): void {
  const factions = Object.entries(source.peek(input).factions);
  const recruiters = factions.filter(([, { recruitment }]) => recruitment);
  if (factions.length < 2 || recruiters.length > 1) return;
  for (const [original] of recruiters.length > 0 ? recruiters : factions) {
    const winner = ids.factions.add(original);
    draft.put(["endings", ids.endings.coin(`${winner}_stands_alone`)], {
      when: `factions.${winner}.strength > 0 and count(faction, strength > 0) == 1`,
      winner,
      priority: -1,
      text: "No other faction has a force left.",
    });
  }
}
