// What the converters of all tables share: the input, the output, and the ids that join them.
import * as z from "zod";
import { BUILTIN_ENDINGS } from "../../../rules/endings.ts";
import type { Path, Table } from "../../../scenario/data.ts";
import { unknown } from "../../../scenario/suggest.ts";
import { Draft } from "./draft.ts";
import { Ids, inWords } from "./ids.ts";
import type { Faultline } from "./schema.ts";
import type { Source } from "./source.ts";

export const UNDEFINED = "it names something that the file does not define";
export const NO_FOG = "the file has no fog_of_war";
export const NO_POLITICS = "the file has no political_climate";

/** Converts one variant of a tagged table. Undefined means that nothing of it could be kept. */
export type Variant<Context, Result> = (node: object, from: Conversion, context: Context) => Result | undefined;
export type Variants<Context, Result> = Record<string, Variant<Context, Result>>;

/** `shape` has the keys that `convert` uses. */
export function variant<Shape extends z.ZodRawShape, Context, Result>(
  shape: Shape,
  convert: (node: z.output<z.ZodObject<Shape>>, from: Conversion, context: Context) => Result | undefined,
): Variant<Context, Result> {
  const schema = z.object(shape);
  return (node, from, context) => {
    const checked = from.source.open(schema, node);
    return checked && convert(checked, from, context);
  };
}

export class Conversion {
  readonly source: Source;
  readonly input: Faultline;
  readonly draft = new Draft();
  readonly ids: Record<"regions" | "sites" | "factions" | "technology" | "incidents" | "endings" | "vars", Ids>;
  /** The path in formulas of each institution, by its original id. Several factions may share one. */
  readonly institutions = new Map<string, string[]>();
  /** For each population segment: the formula that says it has risen, and its var for each faction. */
  readonly segments = new Map<string, { hasRisen: string; sympathies: Map<string, string> }>();
  /** Without it everyone sees everything, so no key about sight is written. */
  readonly hasFog: boolean;
  /** Why a victory cannot be reached. */
  readonly warnings: string[] = [];
  readonly #inner = new Map<string, Ids>();

  constructor(source: Source, input: Faultline) {
    this.source = source;
    this.input = input;
    this.hasFog = Boolean(input.simulation.fog_of_war);
    const idsOf = (table: string, entries: object, reserved?: readonly string[]): Ids =>
      new Ids(this.draft, [table], Object.keys(entries), reserved);
    this.ids = {
      regions: idsOf("regions", input.map.regions),
      sites: idsOf("sites", input.map.infrastructure),
      factions: idsOf("factions", input.factions),
      technology: idsOf("technology", input.technology),
      incidents: idsOf("incidents", input.events),
      endings: idsOf("endings", input.victory_conditions, BUILTIN_ENDINGS),
      vars: idsOf("vars", {}),
    };
    // Faultline knows an event by its own id, and everything else by its key.
    for (const [key, { id = key }] of Object.entries(source.peek(input).events)) this.ids.incidents.alias(id, key);
  }

  /** The ids of any other table, which starts with `originals` when it is first asked for. */
  idsIn(table: Path, originals: readonly string[] = []): Ids {
    const ids = this.#inner.get(table.join()) ?? new Ids(this.draft, table, originals);
    this.#inner.set(table.join(), ids);
    return ids;
  }

  /** Each entry under its new id. An entry's own `id` only repeats its key. */
  entries<T extends { id?: string }>(table: Record<string, T>, ids: Ids): [id: string, entry: T][] {
    return Object.entries(table).map(([key, entry]) => {
      if (entry.id !== key) this.source.drop(entry, "id", "the table's key is used as its id");
      return [ids.add(key), entry];
    });
  }

  /** Enters a variant's name, such as `Urban`, in a table of types. */
  typeId(table: "terrain" | "force_types", variantName: string): string {
    const name = inWords(variantName);
    const id = this.idsIn([table]).add(name.toLowerCase().replaceAll(" ", "_"));
    this.draft.put([table], { [id]: { name } });
    return id;
  }

  region<T extends object>(node: T, key: keyof T): string {
    return this.#required("region", this.ids.regions, node, key);
  }

  regions(list: readonly string[]): string[] {
    return [...new Set(list.map((_, index) => this.region(list, index)))];
  }

  faction<T extends object>(node: T, key: keyof T): string {
    return this.#required("faction", this.ids.factions, node, key);
  }

  #required<T extends object>(noun: string, ids: Ids, node: T, key: keyof T): string {
    const original = `${node[key]}`;
    const id = ids.find(original);
    if (id === undefined)
      this.source.report(this.source.pathOf(node, key as string), unknown(noun, original, ids.originals()));
    return id ?? original;
  }

  /** Drops a whole variant, for a converter to return. */
  skip(node: object, reason: string): undefined {
    this.source.drop(node, undefined, reason);
  }

  /** Converts each tagged table, and drops those of a variant that is not listed. */
  convert<Context, Result>(
    nodes: readonly Table[],
    tag: string,
    variants: Variants<Context, Result>,
    context: Context,
  ): Result[] {
    return nodes.flatMap((node) => {
      const name = node[tag] as string;
      const result = Object.hasOwn(variants, name)
        ? variants[name](node, this, context)
        : this.skip(node, `${name} has no counterpart`);
      return result === undefined ? [] : [result];
    });
  }
}

/** `target += amount`, or `-=`. */
export function shift(target: string, amount: number): string {
  return `${target} ${amount < 0 ? "-" : "+"}= ${Math.min(Math.abs(amount), Number.MAX_SAFE_INTEGER)}`;
}
