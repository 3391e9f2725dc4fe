// The values of a run, whether its frames record them or only its changes tell of them.
import { groupBy, naturalUnlessOrdered } from "../../../../src/page/helpers.ts";
import {
  decidingWords,
  type EntitySymbol,
  entityPath,
  isReused,
  type NameList,
  ownerOf,
  placeIn,
} from "../../../../src/page/replay.ts";
import { inLanguage, statedValue, valueAt } from "../../../../src/page/scenario.ts";
import { type Change, countUntil, frameAt, type Recording } from "./recording.ts";

export interface Series {
  name: string;
  /** What a legend calls it, and the number of its `--series` colour, if not its name and the next in turn. */
  title?: string;
  colour?: number;
  /** The list that its numbers are places in. */
  of?: NameList;
  /** The last tick at which it is known. */
  until: number;
  at(tick: number): number;
}

/** What one chart shows: a value of the world, or one value of all the entities of a kind. */
export interface Measure {
  label: string;
  names: string[];
}

const OF_ENTITY = /^entities\.([^.]+)\.(.+)$/;

export function shortName(name: string): string {
  return name.replace(/^entities\./, "");
}

/** The entity that has this value, wherever its table is, and the value's name within it. */
function holderOf({ loaded }: Recording, name: string): { owner: EntitySymbol; rest: string[] } | undefined {
  const { symbols } = loaded.compiled;
  const [, entity, value] = OF_ENTITY.exec(name) ?? [];
  const owner = symbols.entities.get(entity);
  return owner ? { owner, rest: [value] } : ownerOf(symbols, name);
}

/** For a value of an entity that the run spawned. */
function newcomerOf(
  { lives }: Recording,
  name: string,
): { id: string; kind: string; value: string; first: number } | undefined {
  const [, id, value] = OF_ENTITY.exec(name) ?? [];
  const life = lives.get(id);
  return life?.values && { id, kind: life.kind, value, first: life.values[value] };
}

/** An entity's display name, or else its id. */
export function titleOf({ loaded }: Recording, { kind, index }: EntitySymbol): string {
  return inLanguage(kind.names?.[index], loaded.language) ?? kind.entities[index];
}

/** A series for a legend, under its entity's name. `colours` is by the entity's path. */
export function titledSeries(recording: Recording, name: string, colours?: ReadonlyMap<string, number>): Series {
  const series = seriesOf(recording, name);
  const owner = holderOf(recording, name)?.owner;
  if (!owner) return { ...series, title: newcomerOf(recording, name)?.id };
  return { ...series, title: titleOf(recording, owner), colour: colours?.get(entityPath(owner.kind, owner.index)) };
}

/** The list of a var or param with `of`. */
export function listOfValue(recording: Recording, name: string): NameList | undefined {
  const holder = holderOf(recording, name);
  const newcomer = newcomerOf(recording, name);
  const { kinds, world } = recording.loaded.compiled.symbols;
  const { cells } = holder?.owner.kind ?? kinds.get(newcomer?.kind ?? "") ?? world;
  const list = cells.get(holder?.rest.join(".") ?? newcomer?.value ?? name)?.of;
  return isReused(list) ? undefined : list;
}

function isRecorded(recording: Recording, name: string): boolean {
  const { start } = recording.trace;
  return typeof start[name] === "number" || (name in start && listOfValue(recording, name) !== undefined);
}

/** A value is unknown while its entity does not exist. */
export function seriesOf(recording: Recording, name: string): Series {
  const series = seriesThroughout(recording, name);
  const life = recording.lives.get(OF_ENTITY.exec(name)?.[1] ?? "");
  if (!life) return series;
  return { ...series, at: (tick) => (tick >= life.born && tick < life.removed ? series.at(tick) : Number.NaN) };
}

function seriesThroughout(recording: Recording, name: string): Series {
  const of = listOfValue(recording, name);
  const newcomer = recording.changesByName.has(name) ? undefined : newcomerOf(recording, name);
  if (newcomer) return { name, of, until: recording.auditedUntil, at: () => newcomer.first };
  if (!isRecorded(recording, name))
    return { ...seriesOfChanges(name, recording.changesByName.get(name) ?? [], recording.auditedUntil), of };
  const at = (tick: number): number => {
    const value = frameAt(recording, tick)[name];
    return ((of && placeIn(of, `${value}`)) ?? value) as number;
  };
  return { name, of, until: recording.lastTick, at };
}

export function seriesOfChanges(name: string, changes: readonly Change[], until: number): Series {
  const at = (tick: number): number => {
    if (tick > until || changes.length === 0) return Number.NaN;
    const count = countUntil(changes, tick);
    return count === 0 ? changes[0].from : changes[count - 1].to;
  };
  return { name, until, at };
}

/** A number of the scenario as this run had it: changed by a rule, drawn as an input, or else as written. */
export function parameterAt(recording: Recording, path: string, tick: number): number {
  if (recording.changesByName.has(path)) return seriesOf(recording, path).at(Math.min(tick, recording.auditedUntil));
  const { compiled, document } = recording.loaded;
  const slot = compiled.slots.get(path);
  return (
    recording.trace.inputs[path] ??
    (slot ? statedValue(compiled, slot) : (valueAt(document, path.split(".")) as number))
  );
}

/** The recorded values, then the others that changed. */
export function measuresOf(recording: Recording): Measure[] {
  const { trace, changesByName } = recording;
  const recorded = Object.keys(trace.start).filter((name) => isRecorded(recording, name));
  const labelOf = (name: string): string => {
    const newcomer = newcomerOf(recording, name);
    if (newcomer) return `${newcomer.kind}.${newcomer.value}`;
    const holder = holderOf(recording, name);
    return holder ? [holder.owner.kind.id, ...holder.rest].join(".") : name;
  };
  const moving = new Set([...recorded, ...changesByName.keys()].map(labelOf));
  // A chart of a kind's value also counts the newcomers in whom it never changed.
  const ofNewcomers = [...recording.lives].flatMap(([id, { kind, values = {} }]) =>
    Object.keys(values).flatMap((value) => (moving.has(`${kind}.${value}`) ? `entities.${id}.${value}` : [])),
  );
  const groups = groupBy(new Set([...recorded, ...changesByName.keys(), ...ofNewcomers]), labelOf);
  return [...groups].map(([label, names]) => ({ label, names: naturalUnlessOrdered(names, String) }));
}

/** Those most worth a first look: values that move, that decide an ending, and that the scenario records. */
export function leadingMeasures(recording: Recording, measures: readonly Measure[], count: number): Measure[] {
  const deciding = decidingWords(recording.loaded.document);
  const told = measures.filter(
    ({ names }) => !names.some((name) => recording.changesByName.get(name)?.[0].recorded === false),
  );
  const interest = ({ label, names }: Measure): number =>
    4 * Number(names.some((name) => recording.changesByName.has(name))) +
    2 * Number(deciding.has(label.slice(label.lastIndexOf(".") + 1))) +
    Number(isRecorded(recording, names[0]));
  return (told.length > 0 ? told : measures)
    .map((measure) => ({ measure, interest: interest(measure) }))
    .sort((a, b) => b.interest - a.interest)
    .slice(0, count)
    .map(({ measure }) => measure);
}
