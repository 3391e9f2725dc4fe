// Reading the roster of a kind that a run can spawn or remove.
import { Census } from "../../generated/layout.ts";
import { SERIAL_BYTES } from "../ir/rosters.ts";
import type { Roster } from "../ir/symbols.ts";
import { type Code, f64, i32, select, times, ZERO } from "./wasm/code.ts";

export const serialOf = ({ serials }: Roster, entity: Code): Code => i32.load(serials, times(entity, SERIAL_BYTES));
export const parentOf = ({ parents }: Roster, entity: Code): Code => i32.load(parents, times(entity, SERIAL_BYTES));
export const exists = (roster: Roster, entity: Code): Code => i32.lt(ZERO, serialOf(roster, entity));

export function isDeclared(roster: Roster, entity: Code): Code {
  return i32.eq(serialOf(roster, entity), i32.add(entity, i32.const(1)));
}

/** Its serial less 1, also for the rest of the tick that removes it. */
export function actorOf(roster: Roster, entity: Code): Code {
  const serial = serialOf(roster, entity);
  return i32.sub(select(serial, i32.sub(ZERO, serial), i32.ge(serial, ZERO)), i32.const(1));
}

export function censusField({ address }: Roster, field: "end" | "lastSerial"): Code {
  return i32.load(address.plus(Census.fields[field].offset));
}

export const living = ({ address }: Roster): Code => i32.fromWhole(f64.load(address.plus(Census.fields.living.offset)));
