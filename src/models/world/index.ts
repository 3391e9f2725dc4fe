// The world model: the shared rules, plus entities.

import { sumOf } from "../../common/numbers.ts";
import { declaredIn } from "../../compiler/ir/rosters.ts";
import { cellName, type Kind, type Place } from "../../compiler/ir/symbols.ts";
import * as core from "../../generated/layout.ts";
import { kindContradictions } from "../../rules/contradictions.ts";
import type { Model } from "../../rules/model.ts";
import type { Vars } from "../../rules/vars.ts";
import { declareEntities, type Group } from "./entities.ts";
import { declareKinds } from "./kinds.ts";
import { declareLinks } from "./links.ts";
import { declarePiles, pileGauges, pileStartFills } from "./piles.ts";
import { declareRosters, defineBirths, entityGauge, recordedAt, rosterGauges } from "./rosters.ts";
import { type World, worldSchema } from "./schema.ts";

/** A replay's frames include copies too, while that keeps them this narrow. */
const MAX_GAUGES = 500;

function recordedValues(groups: readonly Group[], vars: Vars): Place[] {
  return groups.flatMap(({ kind, first, count }) => {
    const cells = vars.recorded.filter((cell) => cell.kind === kind);
    const indices = Array.from({ length: count }, (_, copy) => first + copy);
    return indices.flatMap((index) => cells.map((cell) => ({ cell, index })));
  });
}

export const world: Model<World> = {
  core: core.Model.World,
  tickName: "tick",
  schema: worldSchema,
  base: {},

  contradictions: (document) =>
    Object.keys(document.kinds).flatMap((kind) => {
      const ids = Object.keys(document.entities).filter((id) => document.entities[id].kind === kind);
      return kindContradictions(
        document,
        kind,
        ids.map((id) => ["entities", id]),
      );
    }),

  declare(compilation, vars) {
    declareKinds(compilation);
    const groupsById = declareEntities(compilation);
    const groups = [...groupsById.values()];
    declareRosters(compilation);
    const pileStarts = declarePiles(compilation, groupsById);
    declareLinks(compilation);
    const kindTicks = new Map<Kind, number>();
    for (const kind of compilation.symbols.kinds.values()) {
      const declared = compilation.document.kinds[kind.id];
      const path = ["kinds", kind.id];
      vars.declareKind(
        kind,
        { ...declared, path },
        groups.filter((group) => group.kind === kind),
      );
      kindTicks.set(kind, compilation.defineList({ path: [...path, "tick"], owner: kind }, declared.tick));
    }
    defineBirths(compilation, vars, pileStarts);

    const singles = recordedValues(
      groups.filter((group) => !group.copies),
      vars,
    );
    const valueCount = sumOf(vars.recorded, ({ kind }) => declaredIn(kind));
    const shown = valueCount <= MAX_GAUGES ? recordedValues(groups, vars) : singles;
    return {
      kindTicks,
      metrics: new Map(singles.map((place) => [cellName(place.cell, place.index), recordedAt(compilation, place)])),
      gauges: [...shown.map(entityGauge), ...rosterGauges(compilation), ...pileGauges(compilation)],
      starts: pileStartFills(compilation, pileStarts),
    };
  },
};
