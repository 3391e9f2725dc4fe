// Lays forces and their types out as the core's records.
import * as core from "../../generated/layout.ts";
import type { Compilation } from "../../rules/compilation.ts";
import { bindList, bindRecord, idsOf } from "../../rules/records.ts";
import { bindTypes } from "./force-types.ts";
import type { Layout } from "./layout.ts";
import { FOR_DRAWS, saltOf } from "./map.ts";
import { forceTable } from "./roster.ts";
import type { Conflict } from "./schema.ts";

export function bindForces(compilation: Compilation<Conflict>, layout: Layout): void {
  const { document } = compilation;
  const types = bindTypes(compilation, layout);
  const typeIds = idsOf(document.force_types);
  const defaults = { aimed: document.combat.law === "square" ? 1 : 0 };
  const { noWaves } = layout;
  layout.root.assign(core.Conflict, { noWaves });

  for (const [index, member] of layout.roster.force.entries()) {
    const { id, path, parent, origin } = member;
    const { region, type = "", institution, reinforcements, hides } = forceTable(document, member);
    const at = layout.record("force", index).assign(core.Force, {
      index,
      faction: layout.record("faction", parent),
      region: layout.recordOf("region", region),
      place: layout.indexOf("region", region),
      type: types.item(typeIds.includes(type) ? typeIds.indexOf(type) : typeIds.length, core.ForceType.size),
      salt: saltOf(id),
      supply: 1,
      hides,
    });
    if (hides && document.intelligence) layout.root.assign(core.Conflict, { hasHiders: true });
    if (origin) {
      // Until it takes over the original's numbers, it only needs ones that do no harm.
      at.assign(core.Force, { waves: noWaves, isDormant: true, concealment: 1 });
      layout.recordOf("force", origin.id)?.assign(core.Force, { turncoat: at });
      continue;
    }
    bindRecord(compilation, core.ForceKeys, path, { at, defaults, ...FOR_DRAWS });
    layout.waves.set(id, bindList(compilation, core.Wave, [...path, "reinforcements"], Object.keys(reinforcements)));
    at.assign(core.Force, {
      waves: layout.waves.get(id),
      institution: layout.recordOf("institution", `${path[1]}.${institution ?? ""}`),
    });
    if (reinforcements.length > 0) layout.root.assign(core.Conflict, { hasReinforcements: true });
  }
}
