// Lays out the multipliers of fire: for each type of target and each terrain, a row with one for each type that fires.
import type { Address } from "../../compiler/ir/image.ts";
import * as core from "../../generated/layout.ts";
import type { Compilation } from "../../rules/compilation.ts";
import { idsOf } from "../../rules/records.ts";
import type { Layout } from "./layout.ts";
import { forceTable } from "./roster.ts";
import type { Conflict } from "./schema.ts";

function placeOf(type: number): number {
  const { size, fields } = core.Contingents;
  return Math.floor(type / core.TYPE_BLOCK) * size + (type % core.TYPE_BLOCK) * fields.second.offset;
}

/** Returns the list of types. If any force names none, one more stands for that. */
export function bindTypes(compilation: Compilation<Conflict>, layout: Layout): Address {
  const { document, memory } = compilation;
  const ids = idsOf(document.force_types);
  const hasUntyped = layout.roster.force.some((member) => forceTable(document, member).type === undefined);
  const blocks = Math.max(Math.ceil((ids.length + Number(hasUntyped)) / core.TYPE_BLOCK), 1);
  const width = blocks * core.TYPE_BLOCK;
  const ones = (region: typeof memory.state): Address => {
    const row = region.emptyList(width);
    for (let place = 0; place < width; place++) row.item(place).write("f64", 1);
    return row;
  };
  const rowOf = (table: "against" | "terrain", key: string): Address => {
    const row = ones(memory.state);
    for (const [place, id] of ids.entries()) {
      const given = document.force_types[id][table];
      const value = Object.hasOwn(given, key) ? given[key] : 1;
      compilation.slot(["force_types", id, table, key], value, { address: row.item(place) });
    }
    return row;
  };

  const neutral = ones(memory.tables);
  const terrains = new Map(idsOf(document.terrain).map((id) => [id, rowOf("terrain", id)]));
  for (const [index, { id }] of layout.roster.region.entries()) {
    const typeFire = terrains.get(document.regions[id].terrain ?? "") ?? neutral;
    layout.record("region", index).assign(core.Region, { typeFire });
  }
  const rows = [...ids.map((id) => rowOf("against", id)), ...(hasUntyped ? [neutral] : [])];
  const types = memory.tables.list(
    core.ForceType,
    rows.map((vulnerability, index) => ({
      index,
      vulnerability,
      excess: memory.state.emptyList(width),
      place: placeOf(index),
    })),
  );
  const contingents = (): Address => memory.tables.emptyList(blocks, core.Contingents.size);
  layout.root.assign(core.Conflict, {
    types,
    hasManyTypes: blocks > 1,
    ourContingents: contingents(),
    theirContingents: contingents(),
  });
  return types;
}
