import { note } from "./host";

// Phases take one of these as a type parameter, so the batch path carries no tracing code.
export class Traced {}
export class Silent {}

/** Events of the shared rules. `subject` and `detail` are as commented. */
export enum Note {
  /** The value at address `subject` went from x to y. `detail` is one of the causes below, or a model's own. */
  Change,
  /** Tally index, entity. */
  IncidentRaised,
  IncidentResolved,
  /** Tally index of the card, and of its answer or -1. */
  CardDrawn,
  /** Index of the decision. */
  DecisionMade,
  /** The site of a `say`, and the address of its values. x is the entity that it acted for. */
  Said,
  /** y copies of design x went from the pile at address `subject` to the one at `detail`. */
  Moved,
  Refilled,
  /** Address of the player, tally index of the option. */
  Chosen,
  /** The address of a population, and the entity. */
  Spawned,
  Removed,
}

export enum Cause {
  Statement,
  Share,
  Expiry,
}

/** A model numbers its own notes and causes from here. */
export const FIRST_OF_MODEL: i32 = 100;

export function isTraced<T>(): bool {
  return idof<T>() === idof<Traced>();
}

export function record<T>(kind: i32, subject: i32, detail: i32, x: f64, y: f64): void {
  if (isTraced<T>()) note(kind, subject, detail, x, y);
}

export function recordChange<T>(address: usize, cause: i32, before: f64): void {
  if (isTraced<T>()) note(Note.Change, i32(address), cause, before, load<f64>(address));
}

/** Stores a value, and records the change. */
export function change<T>(address: usize, value: f64, cause: i32): void {
  const before = load<f64>(address);
  store<f64>(address, value);
  recordChange<T>(address, cause, before);
}
