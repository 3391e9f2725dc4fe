// The conflict's state as formulas see it: five kinds of entity, and two values of the world.

import type { Address, Shape } from "../../compiler/ir/image.ts";
import { type Cell, type Kind, type Role, Stage } from "../../compiler/ir/symbols.ts";
import * as core from "../../generated/layout.ts";
import type { Compilation } from "../../rules/compilation.ts";
import { idsOf, numbersOf } from "../../rules/records.ts";
import type { Population, Vars } from "../../rules/vars.ts";
import { dotted, valueAt } from "../../scenario/data.ts";
import { type Range, rangeAt } from "../../scenario/shape.ts";
import { type Layout, type Rows, SHAPES } from "./layout.ts";
import type { Conflict, KindId } from "./schema.ts";

const { ConflictField: Field } = core;
const COMPUTED: Role = { type: "fixed", refusal: "the model works it out" };
const written = (field: number, other = 0): Role => ({ type: "model", field: field | (other << core.FIELD_BITS) });

interface KindSpec {
  within?: KindId;
  /** Any entity's table in the schema, and the record of its numbers. Those not named in `state` are parameters. */
  table: string[];
  keys: Shape;
  /** What changes as a run goes: how a statement writes it, or the greatest value of a plain var. */
  state: Record<string, Role | number>;
}

const computed = (names: string): Record<string, Role> =>
  Object.fromEntries(names.split(" ").map((name) => [name, COMPUTED]));

const KINDS: Record<KindId, KindSpec> = {
  faction: {
    table: ["factions", ""],
    keys: core.FactionKeys,
    state: {
      strength: written(Field.Strength),
      morale: written(Field.Morale),
      resources: Infinity,
      collateral: written(Field.Collateral),
      ...computed("losses gains regions share primary_held infrastructure stability support"),
    },
  },
  region: {
    table: ["regions", ""],
    keys: core.RegionKeys,
    state: { control: written(Field.Control), ...computed("ticks_held contested") },
  },
  force: {
    within: "faction",
    table: ["factions", "", "forces", ""],
    keys: core.ForceKeys,
    state: {
      strength: written(Field.ForceStrength),
      morale: written(Field.ForceMorale),
      region: written(Field.ForceRegion),
      equipment: 1,
      supply: COMPUTED,
    },
  },
  institution: {
    within: "faction",
    table: ["factions", "", "institutions", ""],
    keys: core.InstitutionKeys,
    state: { loyalty: written(Field.Loyalty), defected: written(Field.Defected) },
  },
  site: { within: "region", table: ["sites", ""], keys: core.Site, state: { status: written(Field.Status) } },
};

/** Returns each kind's compiled tick list. */
export function publishState(compilation: Compilation<Conflict>, layout: Layout, vars: Vars): Map<Kind, number> {
  const { document, symbols } = compilation;
  const field = (name: keyof typeof core.Conflict.fields): Address =>
    layout.root.plus(core.Conflict.fields[name].offset);
  compilation.publish("combat_ticks", field("combatTicks"), COMPUTED);
  if (document.politics)
    compilation.changing.add(compilation.publish("tension", field("tension"), written(Field.Tension)));
  else symbols.withheld.set("tension", "a [politics] table");

  const ticks = new Map<Kind, number>();
  // A var's `of` may name any of them.
  const kinds = (Object.keys(KINDS) as KindId[]).map((id) => [id, declareKind(compilation, layout, id)] as const);
  for (const [id, kind] of kinds) {
    publishFields(compilation, layout, kind);
    if (id === "faction") {
      publishFlags(kind, "allied", kind.entities, layout.allied, Field.Allied);
      publishFlags(kind, "has", idsOf(document.technology), layout.has, Field.Has);
      for (const [index, faction] of kind.entities.entries()) symbols.entities.set(faction, { kind, index });
    }
    const { vars: own = {}, params = {}, formulas, tick } = document.kinds[id] ?? {};
    vars.declareKind(kind, { path: ["kinds", id], vars: own, params, formulas }, populationsOf(document, layout, id));
    ticks.set(kind, compilation.defineList({ path: ["kinds", id, "tick"], owner: kind }, tick));
  }
  return ticks;
}

function declareKind({ symbols }: Compilation, layout: Layout, id: KindId): Kind {
  const members = layout.roster[id];
  const kind: Kind = {
    id,
    parent: symbols.kinds.get(KINDS[id].within ?? "") ?? symbols.world,
    entities: members.map((member) => member.id),
    parents: members.map(({ parent }) => parent),
    paths: members.map(({ path }) => dotted(path)),
    names: members.map(({ name }) => name),
    cells: new Map(),
  };
  symbols.kinds.set(id, kind);
  for (const [index, { path }] of members.entries()) symbols.tablesOfEntities.set(dotted(path), { kind, index });
  return kind;
}

function addCell(kind: Kind, name: string, address: Address, stride: number, role: Role): Cell {
  const cell = { name, kind, address, stride, role, from: Stage.Playing };
  kind.cells.set(name, cell);
  return cell;
}

function publishFields(compilation: Compilation, layout: Layout, kind: Kind): void {
  const id = kind.id as KindId;
  const { table, keys, state } = KINDS[id];
  const first = layout.record(id, 0);
  const fields = numbersOf(SHAPES[id], first);
  const constant = (value: number): Address => {
    const address = compilation.memory.tables.allocate(8);
    address.write("f64", value);
    return address;
  };

  for (const [name, address] of numbersOf(keys, first)) {
    const range = rangeAt(compilation.schema, [...table, name]) as Range;
    addCell(kind, name, address, SHAPES[id].size, { type: "parameter", range });
  }
  for (const [name, how] of Object.entries(state)) {
    const role: Role = typeof how === "number" ? { type: "var", min: constant(0), max: constant(how) } : how;
    // The core's `region` is a pointer, and `place` its index.
    const cell = addCell(kind, name, fields.get(name === "region" ? "place" : name) as Address, SHAPES[id].size, role);
    if (role !== COMPUTED) compilation.changing.add(cell);
  }
}

function publishFlags(kind: Kind, prefix: string, ids: readonly string[], rows: Rows, field: number): void {
  if (rows.lists.length === 0) return;
  for (const [place, id] of ids.entries())
    addCell(kind, `${prefix}.${id}`, rows.lists[0].item(place), rows.stride, written(field, place));
}

function populationsOf(document: Conflict, layout: Layout, id: KindId): Population[] {
  return layout.roster[id].map(({ path, origin }, first) => {
    const { vars = {}, params = {}, formulas } = valueAt(document, origin?.path ?? path) as Partial<Population>;
    return { path, first, count: 1, vars, params, formulas };
  });
}
