import * as z from "zod";
import { number, whole } from "../../../scenario/fields.ts";
import { type Conversion, NO_POLITICS, UNDEFINED, type Variants, variant } from "./conversion.ts";
import { type Event, text } from "./schema.ts";

const ofTension = (sign: string) =>
  variant({ threshold: number }, (condition, from) =>
    from.input.political_climate ? `tension ${sign} ${condition.threshold}` : from.skip(condition, NO_POLITICS),
  );

const ofFaction = (value: string, sign: string) =>
  variant(
    { faction: text, threshold: number },
    (condition, from) => `factions.${from.faction(condition, "faction")}.${value} ${sign} ${condition.threshold}`,
  );

const CONDITIONS: Variants<undefined, string> = {
  TensionAbove: ofTension(">"),
  TensionBelow: ofTension("<"),
  FactionStrengthAbove: ofFaction("strength", ">"),
  FactionStrengthBelow: ofFaction("strength", "<"),
  MoraleAbove: ofFaction("morale", ">"),
  MoraleBelow: ofFaction("morale", "<"),
  TickAtLeast: variant({ tick: whole }, ({ tick }) => `tick >= ${ourTick(tick)}`),
  RegionControl: variant({ region: text, faction: text, controlled: z.boolean() }, (condition, from) => {
    const [region, faction] = [from.region(condition, "region"), from.faction(condition, "faction")];
    return `regions.${region}.control ${condition.controlled ? "==" : "!="} factions.${faction}.index`;
  }),
  InstitutionLoyaltyBelow: variant({ institution: text, threshold: number }, (condition, from) => {
    const [path] = from.institutions.get(condition.institution) ?? [];
    return path ? `${path}.loyalty < ${condition.threshold}` : from.skip(condition, UNDEFINED);
  }),
  InfraStatusBelow: variant({ infra: text, threshold: number }, (condition, from) => {
    const site = from.ids.sites.find(condition.infra);
    return site ? `sites.${site}.status < ${condition.threshold}` : from.skip(condition, UNDEFINED);
  }),
  SegmentActivated: variant(
    { segment: text },
    (condition, from) => from.segments.get(condition.segment)?.hasRisen ?? from.skip(condition, UNDEFINED),
  ),
  EventFired: variant({ event: text, fired: z.boolean() }, (condition, from) => {
    const incident = from.ids.incidents.find(condition.event);
    if (incident) return `times(${incident}) ${condition.fired ? ">" : "=="} 0`;
    // An event that does not exist never fires, and neither does one that waits for it.
    from.skip(condition, UNDEFINED);
    return condition.fired ? "false" : undefined;
  }),
};

/** Faultline counts ticks from 1. */
function ourTick(tick: number): number {
  return tick - 1;
}

/** All that must hold for the event to be rolled for. */
export function conditionsOf(from: Conversion, event: Event): string[] {
  const { earliest_tick: earliest = 0, latest_tick: latest } = event;
  const conditions = [
    ...(earliest > 1 ? [`tick >= ${ourTick(earliest)}`] : []),
    ...(latest === undefined ? [] : [`tick <= ${ourTick(latest)}`]),
    ...from.convert(event.conditions, "condition", CONDITIONS, undefined),
  ];
  return [...new Set(conditions)];
}
