// The conflict scenario being written. Every number that enters it is held to the range that the schema gives.
import { dotted, isTable, type Path, type Table } from "../../../scenario/data.ts";
import { fieldAt, rangeAt } from "../../../scenario/shape.ts";
import { conflictSchema } from "../schema.ts";

export interface Section {
  path: Path;
  values: Table;
  comment?: string;
}

/** Where the output differs from what the input said. */
export interface Change {
  path: Path;
  message: string;
}

const TABLE_ORDER = (
  "run combat attrition intelligence politics params vars rules kinds terrain regions sites " +
  "force_types technology factions incidents endings"
).split(" ");

/** Without the noise that arithmetic leaves in the last digits. */
export function tidy(value: number): number {
  return Number.isInteger(value) ? value : Number(value.toPrecision(6));
}

export class Draft {
  readonly changes: Change[] = [];
  readonly #sections = new Map<string, Section>();

  /** Adds to a table, leaving out what is undefined or the default. */
  put(path: Path, values: Table = {}, comment?: string): void {
    const section = this.#sections.get(dotted(path)) ?? { path, values: {} };
    const given = Object.entries(values)
      .map(([key, value]) => [key, this.#fitted([...path, key], value)] as const)
      .filter(([key, value]) => value !== undefined && !isDefault([...path, key], value));
    section.values = { ...section.values, ...Object.fromEntries(given) };
    section.comment ??= comment;
    this.#sections.set(dotted(path), section);
  }

  has(path: Path): boolean {
    return this.#sections.has(dotted(path));
  }

  /** Adds statements to those that run every tick. */
  everyTick(...statements: string[]): void {
    const earlier = (this.#sections.get("rules")?.values.tick ?? []) as string[];
    this.put(["rules"], { tick: [...earlier, ...statements] });
  }

  note(path: Path, message: string): void {
    this.changes.push({ path, message });
  }

  clamp(path: Path, value: number, low: number, high: number): number {
    const held = Math.min(Math.max(value, low, Number.MIN_SAFE_INTEGER), high, Number.MAX_SAFE_INTEGER);
    if (held !== value) this.note(path, `${value} is out of range, and became ${held}`);
    return held;
  }

  /** Table by table, with all that lies under one entry together. */
  sections(): Section[] {
    const all = [...this.#sections.values()];
    const entryOf = ({ path }: Section): string => dotted(path.slice(0, 2));
    const firstSeen = new Map(all.map((section, index) => [entryOf(section), index] as const).reverse());
    const rank = ({ path }: Section): number => TABLE_ORDER.indexOf(`${path[0]}`);
    const place = (section: Section): number => firstSeen.get(entryOf(section)) as number;
    return all.sort((a, b) => rank(a) - rank(b) || place(a) - place(b) || a.path.length - b.path.length);
  }

  #fitted(path: Path, value: unknown): unknown {
    if (Array.isArray(value)) return value.map((item, index) => this.#fitted([...path, index], item));
    if (isTable(value)) {
      return Object.fromEntries(Object.entries(value).map(([key, one]) => [key, this.#fitted([...path, key], one)]));
    }
    const range = typeof value === "number" && rangeAt(conflictSchema, path);
    return range ? this.clamp(path, value, range.low, range.high) : value;
  }
}

function isDefault(path: Path, value: unknown): boolean {
  if (typeof value === "object") return Object.keys(value as object).length === 0;
  return fieldAt(conflictSchema, path)?.safeParse(undefined).data === value;
}
