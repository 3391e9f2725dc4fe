// Compiles assignments: immediate writes, shares spread `over` ticks, and modifiers.
import { Account, Cause, NO_LIMIT, Note, Parameter, Spreadable, Stock } from "../generated/layout.ts";
import { quoted } from "../scenario/problem.ts";
import type { Range } from "../scenario/shape.ts";
import { finiteNumber, number } from "./compile.ts";
import { kindNamed, unlessNone } from "./entities.ts";
import type { Member, Name } from "./expression.ts";
import { FormulaError } from "./lexer.ts";
import { readPlace, resolveIn, resolvePlace } from "./names.ts";
import { indexCode, offsetIn, offsetOf, type Place, type Routine, VALUE } from "./routine.ts";
import type { Assignment, AssignOperator } from "./statement.ts";
import { addressOf, type Bound, type Cell, strideOf } from "./symbols.ts";
import type { Unit } from "./unit.ts";
import { type Code, F64, f64, i32 } from "./wasm/code.ts";
import type { Address, Values } from "./wasm/image.ts";
import { callCore, callFormula } from "./wasm/module.ts";

export const COMBINE: Record<AssignOperator, (old: Code, value: Code) => Code> = {
  "=": (_, value) => value,
  "+=": f64.add,
  "-=": f64.sub,
  "*=": f64.mul,
};

/** Resolves a target and runs `body` on it. A write to index -1 does nothing. */
export function withTarget(routine: Routine, target: Name | Member, body: (place: Place) => Code): Code {
  if (target.type === "name") return body(writable(resolvePlace(routine, target), target));
  return unlessNone(routine, kindNamed(routine, target.kind), number(routine, target.index), (frame) =>
    body(writable(resolveIn(routine, [frame], target.field), target.field)),
  );
}

function writable(place: Place, { name, at }: Name): Place {
  const { role } = place.cell;
  if (role.type !== "fixed" && role.type !== "flag") return place;
  const refusal = role.type === "fixed" ? role.refusal : "the model sets it";
  throw new FormulaError(`${quoted(name)} cannot be changed: ${refusal}`, at);
}

/** `held` marks a `while_active` list, whose assignments are modifiers that last until the incident resolves. */
export function compileAssignment(routine: Routine, assignment: Assignment, held: boolean): Code {
  const { target, operator, value, timing } = assignment;
  const local = target.type === "name" ? routine.lets.get(target.name) : undefined;
  if (timing && (local || held)) {
    const reason = local
      ? "a let lasts only to the end of its list"
      : "while_active already lasts as long as its incident";
    throw new FormulaError(`${timing.type} does not apply here: ${reason}`, timing.at);
  }
  if (local) return local.set(routine.finite(COMBINE[operator](local.get, number(routine, value))));

  const onlyClears = operator === "=" && value.type === "number" && value.value === 0;
  return withTarget(routine, target, (place) => {
    if (!onlyClears) routine.unit.symbols.raised.add(place.cell);
    if (held || timing?.type === "for") return modify(routine, place, assignment);
    if (timing) return spread(routine, place, assignment, timing);
    const amount = number(routine, value);
    return write(routine, place, (old) => COMBINE[operator](old, amount));
  });
}

/** What a write replaces: for a parameter its base, and for a stock its exact level. */
export function current(unit: Unit, place: Place): Code {
  const { address, role } = place.cell;
  if (role.type === "parameter") return callCore("baseOf", parameterOf(unit, place, role.range));
  if (role.type === "stock") return f64.load(address.plus(Stock.fields.level.offset));
  return readPlace(place);
}

export function write(
  routine: Routine,
  place: Place,
  update: (old: Code) => Code,
  cause: number = Cause.Statement,
): Code {
  const value = routine.finite(update(current(routine.unit, place)));
  const { role } = place.cell;
  if (role.type !== "model") return noted(routine, place, cause, store(routine, place, value));
  routine.unit.changing.add(place.cell);
  const writer = routine.unit.traced ? "writeModelTraced" : "writeModel";
  return [
    routine.takeBlame(),
    callCore(writer, i32.const(role.field), indexCode(place.index), value, i32.const(cause)),
  ];
}

function store(routine: Routine, place: Place, value: Code): Code {
  const { address, role } = place.cell;
  if (role.type === "parameter") {
    return [routine.takeBlame(), callCore("setBase", parameterOf(routine.unit, place, role.range), value)];
  }
  if (role.type === "stock") {
    return callCore("setStock", i32.const(address), value, role.limit ? f64.load(role.limit) : f64.const(NO_LIMIT));
  }
  return f64.store(address, bounded(place, value), offsetIn(place));
}

export function bounded({ cell: { role }, index }: Place, value: Code): Code {
  if (role.type !== "var") return value;
  const read = (bound: Bound): Code =>
    typeof bound === "number" ? callFormula(bound, indexCode(index)) : f64.load(bound);
  const raised = role.min === undefined ? value : f64.max(value, read(role.min));
  return role.max === undefined ? raised : f64.min(raised, read(role.max));
}

function noted(routine: Routine, place: Place, cause: number, change: Code): Code {
  routine.unit.changing.add(place.cell);
  if (!routine.unit.traced) return change;
  const before = routine.local(F64);
  const address = i32.add(i32.const(place.cell.address), offsetIn(place));
  const note = callCore("note", i32.const(Note.Change), address, i32.const(cause), before.get, readPlace(place));
  return [before.set(readPlace(place)), change, routine.takeBlame(), note];
}

/** Only a slot that something writes needs the core's record of its base and modifiers. */
function parameterOf(unit: Unit, { cell, index }: Place, range: Range): Code {
  const records = unit.shared(cell, Parameter, () =>
    unit.memory.state.list(
      Parameter,
      cell.kind.entities.map((_, entity) => ({ ...range, slot: addressOf(cell, entity) })),
    ),
  );
  unit.manifest.parameters.set(cell, records);
  return i32.add(i32.const(records.item(0)), offsetOf(index, Parameter.size));
}

function signed(routine: Routine, { operator, value }: Assignment): Code {
  return operator === "-=" ? f64.neg(finiteNumber(routine, value)) : finiteNumber(routine, value);
}

function modify(routine: Routine, place: Place, assignment: Assignment): Code {
  const { target, operator, timing } = assignment;
  const { name, role } = place.cell;
  if (role.type !== "parameter") {
    const instead = timing
      ? "make it a param, or use over"
      : "make it a param, or change it in on_start and on_resolve";
    throw new FormulaError(`only a parameter takes a modifier, and ${quoted(name)} is a var; ${instead}`, target.at);
  }
  if (operator === "=") throw new FormulaError("a modifier adds or multiplies: use +=, -= or *=", target.at);

  const parameter = parameterOf(routine.unit, place, role.range);
  const amount = signed(routine, assignment);
  const addedAndFactor = operator === "*=" ? [f64.const(0), amount] : [amount, f64.const(1)];
  const apply = timing
    ? callCore("modifyFor", parameter, addedAndFactor, finiteNumber(routine, timing.ticks))
    : callCore("holdModifier", parameter, addedAndFactor);
  return noted(routine, place, Cause.Statement, [routine.takeBlame(), apply]);
}

function spread(
  routine: Routine,
  place: Place,
  assignment: Assignment,
  timing: NonNullable<Assignment["timing"]>,
): Code {
  if (assignment.operator !== "+=" && assignment.operator !== "-=") {
    throw new FormulaError("over spreads an amount, so it takes += or -=", timing.at);
  }
  const target = i32.const(spreadableOf(routine, place.cell));
  const amount = signed(routine, assignment);
  return [
    routine.takeBlame(),
    callCore("spreadOver", target, indexCode(place.index), amount, finiteNumber(routine, timing.ticks)),
  ];
}

function spreadableOf({ unit, path }: Routine, cell: Cell): Address {
  const options = { path, owner: cell.kind };
  const reader = ({ self: { index } }: Routine): Code => current(unit, { cell, index });
  const writer = (routine: Routine): Code => {
    // The blame stays with the statement that began the spread.
    routine.site = i32.load(unit.memory.run("site"));
    routine.actor = i32.load(unit.memory.run("actor"));
    return [write(routine, { cell, index: routine.self.index }, () => VALUE.get, Cause.Share), VALUE.get];
  };
  const record = unit.shared(cell, Spreadable, () =>
    unit.memory.tables.record(Spreadable, {
      accounts: unit.memory.state.emptyList(cell.kind.entities.length, Account.size),
      reader: unit.define(options, reader),
      writer: unit.define(options, writer),
      ...plainPlaceOf(unit, cell),
    }),
  );
  unit.manifest.spreadables.set(cell, record);
  return record;
}

/** Where the core may pay a share by itself: into a var with no formula for a bound. */
function plainPlaceOf({ memory }: Unit, cell: Cell): Values<typeof Spreadable> {
  const { role, address } = cell;
  if (role.type !== "var" || typeof role.min === "number" || typeof role.max === "number") return {};
  const [low, high] = [role.min ?? memory.tables.number(-Infinity), role.max ?? memory.tables.number(Infinity)];
  return { values: address, stride: strideOf(cell), low, high };
}
