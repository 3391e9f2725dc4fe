// Which of the dropped fields could have decided the war. Any that is not known to be harmless counts.
import { isTable, type Table, valueAt } from "../../../scenario/data.ts";
import { keyText } from "../../../scenario/syntaxes/toml.ts";
import { NO_FOG, UNDEFINED } from "./conversion.ts";
import type { Drop } from "./source.ts";

/** Labels, settings of Faultline's own reports, and numbers that its engine gives no part in a war. */
const COSMETIC = `
  meta  strategy_space  simulation.snapshot_interval  simulation.tick_duration
  map.source  map.regions.*.population  map.regions.*.urbanization  map.infrastructure.*.infra_type  map.terrain.*.visibility
  factions.*.color  factions.*.faction_type.kind  factions.*.faction_type.branch  factions.*.faction_type.is_proxy
  factions.*.faction_type.institutions.*.institution_type  factions.*.faction_type.institutions.*.personnel
  factions.*.intelligence  factions.*.logistics_capacity  factions.*.command_resilience
  factions.*.recruitment.population_threshold  factions.*.recruitment.unit_type
  factions.*.forces.*.capabilities  factions.*.forces.*.mobility  technology.*.category
  political_climate.institutional_trust  political_climate.global_modifiers
  political_climate.population_segments.*.concentrated_in  political_climate.population_segments.*.fraction`
  .trim()
  .split(/\s+/)
  .map((pattern) => pattern.split("."));
const LABELS = ["id", "name", "description"];

export function isDecisive({ path, reason }: Drop, data: Table): boolean {
  if (reason === UNDEFINED || reason === NO_FOG || isEmpty(valueAt(data, path))) return false;
  if (path.length > 2 && LABELS.includes(keyText(path.slice(-1)))) return false;
  return !COSMETIC.some((pattern) =>
    pattern.every((key, depth) => depth < path.length && [path[depth], "*"].includes(key)),
  );
}

function isEmpty(value: unknown): boolean {
  return (isTable(value) || Array.isArray(value)) && Object.keys(value).length === 0;
}
