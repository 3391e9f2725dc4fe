import type { Address, Shape } from "../../compiler/ir/image.ts";
import type { Role } from "../../compiler/ir/symbols.ts";
import * as core from "../../generated/layout.ts";
import type { Compilation } from "../../rules/compilation.ts";
import type { Model } from "../../rules/model.ts";
import { bindRecord } from "../../rules/records.ts";
import { contradictions } from "./contradictions.ts";
import { bindFactions } from "./factions.ts";
import { bindForces } from "./forces.ts";
import { Layout } from "./layout.ts";
import { bindMap } from "./map.ts";
import { createNarrator } from "./narrate.ts";
import { publishState } from "./publish.ts";
import { gaugesOf, metricsOf } from "./records.ts";
import { badReferences, exceededLimits } from "./references.ts";
import { rosterOf } from "./roster.ts";
import { savedConflictFields } from "./saved.ts";
import { type Conflict, conflictSchema } from "./schema.ts";
import { bindTechnology } from "./technology.ts";
import { bindZones } from "./zones.ts";

/** Roughly, the operations that one force or region adds to a tick. */
const STEPS_PER_PIECE = 100;

export const conflict: Model<Conflict> = {
  core: core.Model.Conflict,
  tickName: "tick",
  schema: conflictSchema,
  base: {},
  contradictions,
  exceededLimits,
  hasDraws,

  declare(compilation, vars) {
    const roster = rosterOf(compilation.document);
    for (const finding of badReferences(compilation.document, roster)) compilation.report(finding);

    const layout = new Layout(compilation, roster);
    bindRoot(compilation, layout);
    bindMap(compilation, layout);
    bindZones(compilation, layout);
    bindFactions(compilation, layout);
    bindForces(compilation, layout);
    compilation.manifest.keep(() => savedConflictFields(compilation, layout));
    compilation.stepsPerTick +=
      STEPS_PER_PIECE * (roster.force.length + roster.region.length) + unitsOf(compilation.document);
    return {
      kindTicks: publishState(compilation, layout, vars),
      metrics: metricsOf(compilation),
      gauges: gaugesOf(compilation, layout, vars),
      narrator: createNarrator(layout),
    };
  },
};

/** Only a continuous battle in one region, with no noise, fog or politics, is free of them. */
function hasDraws({ combat, regions, intelligence, politics }: Conflict): boolean {
  const isPlainBattle = combat.losses === "continuous" && combat.noise === 0 && Object.keys(regions).length === 1;
  return !isPlainBattle || intelligence !== undefined || politics !== undefined;
}

/** Under discrete losses each unit is a step of its own, once in a run. */
function unitsOf({ combat, factions, run }: Conflict): number {
  if (combat.losses === "continuous") return 0;
  const forces = Object.values(factions).flatMap((faction) => Object.values(faction.forces));
  const units = forces.flatMap(({ strength, reinforcements }) => [
    strength,
    ...reinforcements.map(({ from, to, per_tick }) => (to - from) * per_tick),
  ]);
  return Math.min(1e9, (STEPS_PER_PIECE * units.reduce((sum, count) => sum + count, 0)) / run.max_ticks);
}

function bindRoot(compilation: Compilation<Conflict>, { root, lists, sides, scores, roster }: Layout): void {
  const { document, memory } = compilation;
  const roleOf = (key: string): Role | undefined =>
    key === "tension" ? { type: "fixed", refusal: "it is the tension at the start; write tension instead" } : undefined;
  const bind = (shape: Shape, table: keyof Conflict): Address | undefined =>
    document[table] === undefined ? undefined : bindRecord(compilation, shape, [table], { roleOf });

  const combat = bindRecord(compilation, core.Combat, ["combat"], { at: root.plus(core.Conflict.size) });
  combat.assign(core.Combat, { isDiscrete: document.combat.losses === "discrete" });
  bindRecord(compilation, core.Movement, ["movement"], { at: combat.plus(core.Combat.size) });

  const unknowns = 2 * roster.faction.length;
  root.assign(core.Conflict, {
    regions: lists.region,
    sites: lists.site,
    factions: lists.faction,
    firstFaction: roster.faction.length > 0 ? lists.faction.item(0) : undefined,
    forces: lists.force,
    institutions: lists.institution,
    technologies: bindTechnology(compilation),
    attrition: bind(core.Attrition, "attrition"),
    supply: bind(core.Supply, "supply"),
    politics: bind(core.Politics, "politics"),
    intelligence: bind(core.Intelligence, "intelligence"),
    sides,
    scores,
    solver: memory.tables.record(core.Solver, {
      values: memory.tables.emptyList(unknowns),
      trial: memory.tables.emptyList(unknowns),
      slopes: memory.tables.emptyList(unknowns * core.SOLVER_STAGES),
    }),
  });
}
