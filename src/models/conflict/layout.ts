// Where each entity's record lies. All are placed first, because they point at each other.
import type { Address, Region, Shape } from "../../compiler/ir/image.ts";
import * as core from "../../generated/layout.ts";
import type { Compilation } from "../../rules/compilation.ts";
import { indexById, type Roster } from "./roster.ts";
import type { Conflict, KindId } from "./schema.ts";

export const SHAPES = {
  faction: core.Faction,
  region: core.Region,
  force: core.Force,
  institution: core.Institution,
  site: core.Site,
} satisfies Record<KindId, Shape>;

type FieldOf<K extends KindId> = keyof (typeof SHAPES)[K]["fields"] & string;

export class Layout {
  readonly roster: Roster;
  readonly root: Address;
  readonly lists: Record<KindId, Address>;
  /** For each faction: its row of 1s and 0s for alliances and for technology, its outlooks and its sightings. */
  readonly allied: Rows;
  readonly has: Rows;
  readonly outlooks: Rows;
  readonly sightings: Rows;
  readonly sides: Address;
  readonly scores: Address;
  /** The lists of reinforcements, by force. */
  readonly waves = new Map<string, Address>();
  readonly noWaves: Address;
  /** A region that no other borders on, which fills lists up. */
  readonly nowhere: Address;
  readonly #tables: Region;
  readonly #indices: Record<KindId, Map<string, number>>;

  constructor({ document, memory }: Compilation<Conflict>, roster: Roster) {
    const byKind = <T>(make: (kind: KindId) => T): Record<KindId, T> =>
      Object.fromEntries(Object.keys(SHAPES).map((kind) => [kind, make(kind as KindId)])) as Record<KindId, T>;
    const rows = (length: number, itemBytes: number): Rows => {
      const lists = roster.faction.map(() => memory.state.emptyList(length, itemBytes));
      return { lists, stride: core.LIST_HEADER + length * itemBytes };
    };

    this.roster = roster;
    this.#tables = memory.tables;
    this.root = memory.modelRoot({
      ...core.Conflict,
      size: core.Conflict.size + core.Combat.size + core.Movement.size,
    });
    this.lists = byKind((kind) => memory.state.emptyList(roster[kind].length, SHAPES[kind].size));
    this.allied = rows(roster.faction.length, 8);
    this.has = rows(Object.keys(document.technology).length, 8);
    this.outlooks = rows(roster.region.length, core.Outlook.size);
    this.sightings = rows(roster.force.length, core.Sighting.size);
    this.sides = memory.tables.emptyList(roster.faction.length, core.Side.size);
    this.scores = memory.tables.emptyList(Object.keys(core.Order).length, core.Score.size);
    this.noWaves = memory.tables.emptyList(0);
    this.nowhere = memory.tables.record(core.Region);
    this.#indices = byKind((kind) => indexById(roster[kind]));
  }

  /** -1 for an id that is left out or unknown. */
  indexOf(kind: KindId, id: string | undefined): number {
    return this.#indices[kind].get(id ?? "") ?? -1;
  }

  record(kind: KindId, index: number): Address {
    return this.lists[kind].item(index, SHAPES[kind].size);
  }

  recordOf(kind: KindId, id: string | undefined): Address | undefined {
    const index = this.indexOf(kind, id);
    return index < 0 ? undefined : this.record(kind, index);
  }

  field<K extends KindId>(kind: K, index: number, name: FieldOf<K>): Address {
    return this.record(kind, index).plus((SHAPES[kind] as Shape).fields[name].offset);
  }

  /** A list of these regions, in the core's order. Past its end, borders to nowhere fill the last block. */
  links(ids: readonly string[]): Address {
    const indices = ids.map((id) => this.indexOf("region", id)).sort((a, b) => a - b);
    const blocks = Math.max(Math.ceil(ids.length / core.BORDER_BLOCK), 2);
    const borders = Array.from({ length: blocks * core.BORDER_BLOCK }, (_, place) => ({
      to: place < ids.length ? this.record("region", indices[place]) : this.nowhere,
    }));
    const list = this.#tables.list(core.Border, borders);
    list.write("i32", ids.length);
    return list;
  }

  /** The id of the entity that a pointer in the core's memory leads to, or null. */
  idAt(kind: KindId, memory: DataView, pointer: Address): string | null {
    const address = memory.getInt32(pointer.value, true);
    return address === 0 ? null : this.roster[kind][(address - this.record(kind, 0).value) / SHAPES[kind].size].id;
  }
}

export interface Rows {
  lists: Address[];
  stride: number;
}
