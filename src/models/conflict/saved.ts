// What a save holds of a conflict. Its lists, plans and supply lines are not among it: the core builds them again.

import type { Address } from "../../compiler/ir/image.ts";
import * as core from "../../generated/layout.ts";
import type { Compilation } from "../../rules/compilation.ts";
import { AMOUNT, ANY, CLOCK, DERIVED, type Domain, FLAG, type SavedField, SHARE } from "../../rules/manifest.ts";
import { byName, idsOf } from "../../rules/records.ts";
import { type Domains, savedFields } from "../../rules/saved-fields.ts";
import { dotted } from "../../scenario/data.ts";
import { LIMITS } from "../../scenario/limits.ts";
import { type Layout, SHAPES } from "./layout.ts";
import { ORDERS } from "./orders.ts";
import type { Conflict, KindId } from "./schema.ts";

const PINNED: Domain = { isPinned: true };
/** What the greatest reinforcements bring in the longest run. */
const STRENGTH: Domain = { low: 0, high: 10 * core.MAX_STRENGTH * LIMITS.ticks };

function pointerTo(layout: Layout, kind: KindId, { orNone = true } = {}): Domain {
  const records = layout.roster[kind].map(({ id }, index): [string, number] => [id, layout.record(kind, index).value]);
  return { choices: new Map<string | null, number>(orNone ? [[null, 0], ...records] : records) };
}

export function savedConflictFields({ document, memory }: Compilation<Conflict>, layout: Layout): SavedField[] {
  const each = <K extends KindId>(kind: K, domains: (index: number) => Domains<(typeof SHAPES)[K]>): SavedField[] =>
    layout.roster[kind].flatMap(({ path }, index) =>
      savedFields(dotted(path), SHAPES[kind], layout.record(kind, index), domains(index)),
    );
  const [faction, region] = [pointerTo(layout, "faction"), pointerTo(layout, "region")];
  const someRegion = pointerTo(layout, "region", { orNone: false });
  return [
    { record: "conflict", field: "is_stale", address: memory.run("isStale"), type: "bool", domain: PINNED },
    ...savedFields("conflict", core.Conflict, layout.root, {
      tension: SHARE,
      combatTicks: AMOUNT,
      needsClaims: PINNED,
      needsRollCall: PINNED,
      stabilityVaries: ANY,
    }),
    ...each("region", () => ({
      holder: faction,
      control: DERIVED,
      contested: DERIVED,
      ticksHeld: AMOUNT,
      foughtUntil: CLOCK,
      strayFire: AMOUNT,
    })),
    ...each("site", () => ({ status: SHARE })),
    ...each("institution", () => ({ loyalty: SHARE, fullLoyalty: SHARE, defected: FLAG })),
    ...each("faction", () => ({
      strength: PINNED,
      morale: PINNED,
      spirit: PINNED,
      stability: { ...SHARE, ...PINNED },
      collateral: AMOUNT,
      isBehind: ANY,
      hasNews: ANY,
      wasRestrained: ANY,
    })),
    ...each("force", (index) => ({
      ...forceDomains(region),
      region: someRegion,
      ...allegiance(document, layout, index),
    })),
    ...layout.roster.force.map((_, index) => stillInPlay(layout, index)),
    ...layout.roster.faction.flatMap((_, index) => [
      ...flags(document, layout, index),
      ...beliefs(document, layout, index, faction, region),
    ]),
  ];
}

function forceDomains(region: Domain): Domains<typeof core.Force> {
  return {
    strength: STRENGTH,
    fullStrength: STRENGTH,
    inflow: STRENGTH,
    fraction: { low: -1, high: 1 },
    morale: SHARE,
    fullMorale: SHARE,
    supply: SHARE,
    isCutOff: ANY,
    place: DERIVED,
    progress: AMOUNT,
    order: { choices: ORDERS },
    target: region,
    due: CLOCK,
    sent: { choices: ORDERS },
    sentTarget: region,
    cameFrom: region,
    arrivedAt: CLOCK,
    turns: { low: 0, high: core.MAX_TURNS, whole: true },
    isHidden: ANY,
    isSettled: ANY,
    reason: { choices: byName(core.Reason) },
  };
}

/** What a defection changes: a force loses its institution, and its turncoat wakes and takes its reinforcements. */
function allegiance(document: Conflict, layout: Layout, index: number): Domains<typeof core.Force> {
  const force = layout.roster.force[index];
  const { id, path } = force.origin ?? force;
  const { institution } = document.factions[path[1]].forces[path[3]];
  const record = layout.recordOf("institution", `${path[1]}.${institution ?? ""}`);
  if (!record) return {};
  const either = (name: string, own: Address | undefined, none: number): Domain => ({
    choices: new Map([
      [null, none],
      [name, (own as Address).value],
    ]),
  });
  const waves = either("expected", layout.waves.get(id), layout.noWaves.value);
  return force.origin ? { waves, isDormant: ANY } : { waves, institution: either(institution as string, record, 0) };
}

/** A force that is gone and forgotten stays in play until the next roll call. One more watcher keeps it there. */
function stillInPlay(layout: Layout, index: number): SavedField {
  const { path, parent } = layout.roster.force[index];
  const [watchers, own] = [layout.field("force", index, "watchers"), layout.record("force", index).value];
  const read = (memory: DataView): number => {
    if (memory.getUint8(own + core.Force.fields.isPresent.offset) || memory.getInt32(watchers.value, true)) return 0;
    let force = memory.getInt32(layout.field("faction", parent, "firstInPlay").value, true);
    while (force && force !== own) force = memory.getInt32(force + core.Force.fields.nextInPlay.offset, true);
    return Number(force === own);
  };
  return { record: dotted(path), field: "lingers", address: watchers, type: "i32", domain: { ...FLAG, read } };
}

function flags(document: Conflict, layout: Layout, faction: number): SavedField[] {
  const record = dotted(layout.roster.faction[faction].path);
  const rows = { allied: idsOf(document.factions), has: idsOf(document.technology) };
  return (["allied", "has"] as const).flatMap((row) =>
    rows[row].map((id, place): SavedField => {
      const address = layout[row].lists[faction].item(place);
      return { record, field: `${row}.${id}`, address, type: "f64", domain: FLAG };
    }),
  );
}

function beliefs(document: Conflict, layout: Layout, index: number, faction: Domain, region: Domain): SavedField[] {
  const { roster, outlooks, sightings } = layout;
  const name = (path: string[]): string => dotted([...roster.faction[index].path, "knows", ...path]);
  const ofRegions = roster.region.flatMap(({ path }, place) =>
    savedFields(name(path), core.Outlook, outlooks.lists[index].item(place, core.Outlook.size), {
      holder: faction,
      reach: SHARE,
    }),
  );
  if (!document.intelligence) return ofRegions;
  const ofForces = roster.force.flatMap(({ id }, place) =>
    savedFields(name(["forces", id]), core.Sighting, sightings.lists[index].item(place, core.Sighting.size), {
      region,
      strength: STRENGTH,
      age: AMOUNT,
      power: AMOUNT,
      credited: ANY,
      aimed: AMOUNT,
      area: AMOUNT,
      ranged: SHARE,
      pace: AMOUNT,
    }),
  );
  return [...ofRegions, ...ofForces];
}
