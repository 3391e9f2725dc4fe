// What is recorded without asking: each run's metrics, and the snapshot of each tick in a replay.

import type { Address } from "../../compiler/ir/image.ts";
import { addressOf, type Cell, cellName } from "../../compiler/ir/symbols.ts";
import * as core from "../../generated/layout.ts";
import type { Compilation } from "../../rules/compilation.ts";
import { type Gauge, numberGauge } from "../../rules/model.ts";
import { nameOf } from "../../rules/records.ts";
import type { Vars } from "../../rules/vars.ts";
import { dotted } from "../../scenario/data.ts";
import type { Layout } from "./layout.ts";
import { ORDERS } from "./orders.ts";
import { forceTable } from "./roster.ts";
import type { Conflict, KindId } from "./schema.ts";

type Named = [name: string, address: Address];

/** These values of each entity of a kind. */
function valuesOf(
  { symbols }: Compilation,
  id: KindId,
  names: readonly (string | Cell | false | undefined)[],
): Named[] {
  const kind = symbols.kinds.get(id);
  const cells = names.flatMap((name) => (typeof name === "string" ? kind?.cells.get(name) : name) || []);
  return [...(kind?.entities.keys() ?? [])].flatMap((index) =>
    cells.map((cell): Named => [cellName(cell, index), addressOf(cell, index)]),
  );
}

function worldValues({ symbols }: Compilation, names: readonly string[]): Named[] {
  return [...symbols.world.cells]
    .filter(([name]) => names.includes(name))
    .map(([name, { address }]) => [name, address]);
}

export function metricsOf(compilation: Compilation<Conflict>): Map<string, Address> {
  const { attrition, regions, factions } = compilation.document;
  const hasMap = Object.keys(regions).length > 1;
  const hasCivilians = Object.values(regions).some(({ civilians }) => civilians > 0);
  const hasInstitutions = Object.values(factions).some(({ institutions }) => Object.keys(institutions).length > 0);
  const names = [
    "strength",
    "losses",
    hasMap && "regions",
    attrition && "morale",
    hasCivilians && "collateral",
    hasInstitutions && "support",
  ];
  return new Map([
    ...worldValues(compilation, ["combat_ticks", "tension"]),
    ...valuesOf(compilation, "faction", names),
  ]);
}

export function gaugesOf(compilation: Compilation<Conflict>, layout: Layout, vars: Vars): Gauge[] {
  const { document } = compilation;
  const numbers = (id: KindId, ...names: (string | undefined)[]): Gauge[] =>
    valuesOf(compilation, id, [...names, ...vars.recorded.filter((cell) => cell.kind.id === id)]).map((value) =>
      numberGauge(...value),
    );
  const political = document.politics ? ["stability", "support", "infrastructure", "collateral"] : [];
  return [
    ...worldValues(compilation, ["tension"]).map((value) => numberGauge(...value)),
    ...numbers("faction", "strength", "morale", "losses", "regions", "resources", ...political),
    ...numbers("force", "strength", "morale", "equipment", "supply"),
    ...numbers("region"),
    ...numbers("site", "status"),
    ...numbers("institution", "loyalty", "defected"),
    ...positions(document, layout),
    ...layout.roster.faction.flatMap((_, faction) => [
      ...(document.supply ? supplyLines(layout, faction) : []),
      ...(document.intelligence ? beliefs(layout, faction) : []),
    ]),
  ];
}

/** An id, or nothing for a null pointer. */
function idGauge(layout: Layout, name: string, kind: KindId, pointer: Address): Gauge {
  return { name, read: (memory) => layout.idAt(kind, memory, pointer) ?? "" };
}

function hiddenGauge(layout: Layout, force: number): Gauge {
  const name = `${dotted(layout.roster.force[force].path)}.hidden`;
  return { name, read: (memory) => memory.getUint8(layout.field("force", force, "isHidden").value) };
}

function positions(document: Conflict, layout: Layout): Gauge[] {
  const { region, force } = layout.roster;
  return [
    ...region.map(({ path }, index) =>
      idGauge(layout, `${dotted(path)}.control`, "faction", layout.field("region", index, "holder")),
    ),
    ...force.flatMap(({ path }, index): Gauge[] => [
      idGauge(layout, `${dotted(path)}.region`, "region", layout.field("force", index, "region")),
      {
        name: `${dotted(path)}.order`,
        read: (memory) => nameOf(ORDERS, memory.getInt32(layout.field("force", index, "order").value, true)),
      },
      idGauge(layout, `${dotted(path)}.target`, "region", layout.field("force", index, "target")),
      ...(forceTable(document, force[index]).hides ? [hiddenGauge(layout, index)] : []),
    ]),
  ];
}

function outlookField(layout: Layout, faction: number, region: number, name: "reach" | "holder"): Address {
  return layout.outlooks.lists[faction].item(region, core.Outlook.size).plus(core.Outlook.fields[name].offset);
}

function supplyLines(layout: Layout, faction: number): Gauge[] {
  const prefix = `${dotted(layout.roster.faction[faction].path)}.reach`;
  return layout.roster.region.map(({ id }, region) =>
    numberGauge(`${prefix}.${id}`, outlookField(layout, faction, region, "reach")),
  );
}

/** Who it thinks holds each region, and where it last knew each other faction's forces to be. */
function beliefs(layout: Layout, faction: number): Gauge[] {
  const prefix = `${dotted(layout.roster.faction[faction].path)}.knows`;
  const holders = layout.roster.region.map(({ path }, region) =>
    idGauge(layout, `${prefix}.${dotted(path)}.control`, "faction", outlookField(layout, faction, region, "holder")),
  );
  const sightings = layout.roster.force.flatMap(({ id, parent }, force) => {
    const field = (name: keyof typeof core.Sighting.fields): Address =>
      layout.sightings.lists[faction].item(force, core.Sighting.size).plus(core.Sighting.fields[name].offset);
    if (parent === faction) return [];
    return [
      idGauge(layout, `${prefix}.forces.${id}.region`, "region", field("region")),
      numberGauge(`${prefix}.forces.${id}.strength`, field("strength")),
      numberGauge(`${prefix}.forces.${id}.age`, field("age")),
    ];
  });
  return [...holders, ...sightings];
}
