// The values of a run, whether its frames record them or only its changes tell of them.
import { valueAt } from "../../../../src/scenario/data.ts";
import { type Change, countUntil, frameAt, groupBy, type Recording } from "./recording.ts";

export interface Series {
  name: string;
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

/** The entity that has this value, or else the value's own name. */
export function ownerOf(name: string): string {
  return OF_ENTITY.exec(name)?.[1] ?? name;
}

function isRecorded({ trace }: Recording, name: string): boolean {
  return typeof trace.start[name] === "number";
}

export function seriesOf(recording: Recording, name: string): Series {
  if (!isRecorded(recording, name))
    return seriesOfChanges(name, recording.changesByName.get(name) ?? [], recording.auditedUntil);
  return { name, until: recording.lastTick, at: (tick) => frameAt(recording, tick)[name] as number };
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
  return recording.trace.inputs[path] ?? (valueAt(recording.loaded.document, path.split(".")) as number);
}

/** The recorded values, then the others that changed. */
export function measuresOf(recording: Recording): Measure[] {
  const { trace, changesByName, loaded } = recording;
  const recorded = Object.keys(trace.start).filter((name) => isRecorded(recording, name));
  const labelOf = (name: string): string => {
    const [, entity, value] = OF_ENTITY.exec(name) ?? [];
    const kind = loaded.compiled.symbols.entities.get(entity)?.kind;
    return kind ? `${kind.id}.${value}` : name;
  };
  const groups = groupBy(new Set([...recorded, ...changesByName.keys()]), labelOf);
  return [...groups].map(([label, names]) => ({ label, names }));
}

/** Those most worth a first look: values that move, that decide an ending, and that the scenario records. */
export function leadingMeasures(recording: Recording, measures: readonly Measure[], count: number): Measure[] {
  const conditions = Object.values(recording.loaded.document.endings).map(({ when }) => when);
  const deciding = new Set(conditions.join(" ").split(/[^\p{L}\p{N}_]+/u));
  const interest = ({ label, names }: Measure): number =>
    4 * Number(names.some((name) => recording.changesByName.has(name))) +
    2 * Number(deciding.has(label.slice(label.lastIndexOf(".") + 1))) +
    Number(isRecorded(recording, names[0]));
  return measures
    .map((measure) => ({ measure, interest: interest(measure) }))
    .sort((a, b) => b.interest - a.interest)
    .slice(0, count)
    .map(({ measure }) => measure);
}
