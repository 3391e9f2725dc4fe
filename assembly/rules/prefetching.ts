// A large kind's records have left the processor's cache by the time an incident starts or ends. Fetched together,
// they take hardly longer than one does. Nothing here changes a run.
import { LINE_BYTES } from "../run/addresses";
import { List } from "../run/list";
import { Action, Effect } from "./effects";
import { Incident } from "./incidents";

/** Records of this size, one for each entity. */
@unmanaged
export class Prefetch {
  first: usize;
  size: usize;
}

const MAX_NOTES: i32 = 1024;
/** Pairs of an incident and an entity. */
const NOTES = memory.data(8 * MAX_NOTES, 8);
const SINK = memory.data(4, 4);
let notes: i32 = 0;

export function prefetchStarts(first: Effect | null): void {
  let effect = first;
  while (effect) {
    if (effect.action === Action.Start) prefetchAll(changetype<Incident>(effect.subject).readAtStart, effect.entity);
    effect = effect.next;
  }
}

/** For an occurrence that will end in the next tick. */
export function noteEnd(incident: Incident, entity: i32): void {
  if (notes === MAX_NOTES) return;
  store<usize>(NOTES + 8 * notes, changetype<usize>(incident));
  store<i32>(NOTES + 8 * notes, entity, 4);
  notes++;
}

export function prefetchEnds(): void {
  for (let i = 0; i < notes; i++) {
    const incident = changetype<Incident>(load<usize>(NOTES + 8 * i));
    const entity = load<i32>(NOTES + 8 * i, 4);
    prefetchAll(incident.readAtEnd, entity);
    let modifier = incident.occurrences.at(entity).modifiers;
    while (modifier) {
      prefetch(changetype<usize>(modifier), offsetof<Effect>());
      modifier = modifier.next;
    }
  }
  notes = 0;
}

function prefetchAll(list: List<Prefetch> | null, entity: i32): void {
  if (!list) return;
  for (let i = 0; i < list.length; i++) {
    const records = list.at(i);
    prefetch(records.first + usize(entity) * records.size, records.size);
  }
}

/** Wasm has no such instruction, but the processor goes on past a load that nothing waits for. */
function prefetch(record: usize, size: usize): void {
  for (let offset: usize = 0; offset < size; offset += LINE_BYTES) store<i32>(SINK, load<i32>(record + offset));
  store<i32>(SINK, load<i32>(record + size - 4));
}
