// The batch, the fog and the law of combat. The constants here stand for those that are built into Faultline's engine.
import * as z from "zod";
import { number } from "../../../scenario/fields.ts";
import type { Conversion } from "./conversion.ts";
import { tidy } from "./draft.ts";
import type { Choice, Faction } from "./schema.ts";

const FIREPOWER = 0.01;
const DESTROYED_BELOW = 0.1;
/** Its troops fire at 55% of their best with a morale of 0.3. */
const MORALE_EFFECT = 0.65;
/** A tick of even battle costs a force 1% of its strength and 0.02 morale. */
const MORALE_SHOCK = 2;
/** It sees next door without fail. Here sight is a matter of chance, so a sighting must outlast a few misses. */
const SIGHT = { held: 1, adjacent: 1, memory: 5, jamming_effect: 1 };

const MODELS = ["LanchesterLinear", "LanchesterSquare", "Hybrid", "Stochastic"];
const GUERRILLAS: readonly Choice[] = ["Militia", "SpecialOperations"];
const stochastic = z.object({ Stochastic: z.object({ noise: number.default(0) }) });

export function convertSimulation(from: Conversion): void {
  const { draft, source } = from;
  const { simulation } = from.input;
  const { seed, attrition_model: model } = simulation;
  draft.put(["run"], {
    seed: seed === undefined || Number.isInteger(seed) ? seed : `${seed}`,
    runs: simulation.monte_carlo_runs,
    max_ticks: simulation.max_ticks,
  });

  const name = modelOf(from);
  const isTable = typeof model === "object";
  const noise = isTable && name === "Stochastic" ? source.open(stochastic, model)?.Stochastic.noise : 0;
  if (!MODELS.includes(name)) source.drop(simulation, "attrition_model");
  else if (isTable) source.accept(model, name);
  // No force may start out destroyed.
  const remnant = startingStrengths(from).reduce((least, strength) => Math.min(least, strength / 2), DESTROYED_BELOW);
  draft.put(
    ["combat"],
    { noise, destroyed_below: tidy(remnant), morale_effect: MORALE_EFFECT },
    "All fire is aimed, so battles follow the square law.",
  );
  draft.put(["attrition"], { morale_shock: MORALE_SHOCK });
  if (simulation.fog_of_war) draft.put(["intelligence"], SIGHT, "The fog of war.");
}

function modelOf({ source, input }: Conversion): string {
  const model = source.peek(input).simulation.attrition_model;
  return typeof model === "string" ? model : Object.keys(model)[0];
}

function startingStrengths({ source, input }: Conversion): number[] {
  return Object.values(source.peek(input).factions)
    .flatMap(({ forces }) => Object.values(forces).map(({ strength }) => strength))
    .filter((strength) => strength > 0);
}

/** Where Faultline squares a side's strength, the rate is matched for a force of average size. */
export function firepowerOf(from: Conversion, faction: Faction): number {
  const model = modelOf(from);
  const own = Object.values(from.source.peek(faction).forces);
  const hasGuerrillas = own.some(({ unit_type = "" }) => GUERRILLAS.includes(unit_type));
  if (model !== "LanchesterSquare" && (model !== "Hybrid" || hasGuerrillas)) return FIREPOWER;

  const strengths = startingStrengths(from);
  return FIREPOWER * (strengths.reduce((sum, strength) => sum + strength / strengths.length, 0) || 1);
}
