// Reading and changing a run's state.
import { Cause, Fault, NO_LIMIT, Note, Occurrence, Parameter, STOCK_SLACK, Stock } from "../../generated/layout.ts";
import { combine, read as readOf } from "../ir/build.ts";
import type { Address } from "../ir/image.ts";
import { lengthOf, NONE } from "../ir/lists.ts";
import type { Node, NodeOf } from "../ir/nodes.ts";
import { type Bound, type Cell, type IncidentSymbol, type NameList, strideOf } from "../ir/symbols.ts";
import { isAlwaysFinite } from "../passes/magnitude.ts";
import { type Emitters, type FunctionEmitter, SCRATCH } from "./function.ts";
import { exists } from "./rosters.ts";
import { both, type Code, copyMemory, F64, f64, i32, select } from "./wasm/code.ts";
import { callCore, callFormula } from "./wasm/module.ts";

/** A node whose first argument is the entity. */
interface Access {
  cell: Cell;
  args: readonly Node[];
}

const COMBINE = { "+=": f64.add, "-=": f64.sub, "*=": f64.mul };

const offsetIn = (out: FunctionEmitter, { cell, args }: Access): Code => out.offsetOf(args[0], strideOf(cell));

function read(out: FunctionEmitter, access: Access): Code {
  const { address, role } = access.cell;
  if (role.type === "flag") return i32.eq(i32.load(address), i32.const(role.equals));
  return f64.load(address, offsetIn(out, access));
}

function parameterOf(out: FunctionEmitter, { cell, args }: Access): Code {
  const records = out.target.manifest.parameters.get(cell) as Address;
  return i32.add(i32.const(records.item(0)), out.offsetOf(args[0], Parameter.size));
}

function base(out: FunctionEmitter, access: Access): Code {
  const { address, role } = access.cell;
  if (role.type === "parameter") return callCore("baseOf", parameterOf(out, access));
  return role.type === "stock" ? f64.load(address.plus(Stock.fields.level.offset)) : read(out, access);
}

/** The value, after failing unless it is a place in the list, or `none`. */
function listed(out: FunctionEmitter, list: NameList, value: Code): Code {
  const isFraction = f64.ne(SCRATCH.tee(value), f64.floor(SCRATCH.get));
  const isOutside = i32.or(f64.lt(SCRATCH.get, f64.const(NONE)), f64.ge(SCRATCH.get, f64.const(lengthOf(list))));
  const check = out.failIf(i32.or(isFraction, isOutside), Fault.NotListed);
  const roster = list.kind?.roster;
  if (!roster) return [check, SCRATCH.get];
  // A vacant index would come to name whoever takes it next.
  const isSomeone = both(f64.ge(SCRATCH.get, f64.const(0)), exists(roster, i32.fromWhole(SCRATCH.get)));
  return [check, select(SCRATCH.get, f64.const(NONE), isSomeone)];
}

/** Most are a param of the entity or of the world, which needs no call. */
function computedBound(out: FunctionEmitter, formula: number, entity: Node): Code {
  const { body } = out.target.functionAt(formula);
  const value = body.op === "site" ? body.args[0] : body;
  if (value.op === "read" && value.type === "number") {
    const [{ op }] = value.args;
    if (op === "const" || op === "self") return read(out, op === "self" ? { ...value, args: [entity] } : value);
  }
  return callFormula(formula, out.emit(entity));
}

function bounded(out: FunctionEmitter, { cell: { role, of }, args }: Access, value: Code): Code {
  if (of) return listed(out, of, value);
  if (role.type !== "var") return value;
  const limit = (bound: Bound): Code =>
    typeof bound === "number" ? computedBound(out, bound, args[0]) : f64.load(bound);
  const raised = role.min === undefined ? value : f64.max(value, limit(role.min));
  return role.max === undefined ? raised : f64.min(raised, limit(role.max));
}

/** As the core's `setStock`. */
function storeStock(stock: Address, exact: Code, limit: Code): Code {
  const level = SCRATCH.tee(f64.pseudoMin(f64.pseudoMax(exact, f64.const(0)), limit));
  const whole = f64.add(f64.ceil(f64.sub(SCRATCH.get, f64.const(STOCK_SLACK))), f64.const(0));
  return [f64.store(stock.plus(Stock.fields.level.offset), level), f64.store(stock, whole)];
}

function store(out: FunctionEmitter, access: Access, value: Code): Code {
  const { address, role } = access.cell;
  if (role.type === "parameter")
    return [out.setCause(), callCore("setBase", parameterOf(out, access), bounded(out, access, value))];
  if (role.type === "stock") return storeStock(address, value, role.limit ? f64.load(role.limit) : f64.const(NO_LIMIT));
  return f64.store(address, bounded(out, access, value), offsetIn(out, access));
}

const causeOf = ({ source }: FunctionEmitter): Code => i32.const(source.paysShare ? Cause.Share : Cause.Statement);

/** In a replay, reports the value before and after the change. */
function traced(out: FunctionEmitter, access: Access, change: Code): Code {
  if (!out.target.traced) return change;
  const before = out.temporary(F64);
  const address = i32.add(i32.const(access.cell.address), offsetIn(out, access));
  const note = callCore("note", i32.const(Note.Change), address, causeOf(out), before.get, read(out, access));
  return [before.set(read(out, access)), change, out.setCause(), note];
}

function write(out: FunctionEmitter, node: NodeOf<"assign">): Code {
  const {
    cell: { role },
    operator,
    args: [entity, amount],
  } = node;
  const combined = operator === "=" ? out.number(amount) : COMBINE[operator](base(out, node), out.number(amount));
  const isSafe = isAlwaysFinite(combine(operator, readOf(node.cell, entity), amount));
  const value = isSafe ? combined : out.finite(combined, Fault.NotFinite);
  if (role.type !== "model") return traced(out, node, store(out, node, value));
  const writer = out.target.traced ? "writeModelTraced" : "writeModel";
  return [out.setCause(), callCore(writer, i32.const(role.field), out.emit(entity), value, causeOf(out))];
}

function writeTimed(out: FunctionEmitter, node: NodeOf<"assign">): Code {
  const {
    cell,
    operator,
    timing,
    args: [entity, value, ticks],
  } = node;
  const amount = operator === "-=" ? f64.neg(out.number(value)) : out.number(value);
  if (timing === "over") {
    const spreadable = i32.const(out.target.manifest.spreadables.get(cell) as Address);
    return [out.setCause(), callCore("spreadOver", spreadable, out.emit(entity), amount, out.number(ticks))];
  }
  const modifier = [parameterOf(out, node), operator === "*=" ? [f64.const(0), amount] : [amount, f64.const(1)]];
  const apply = ticks ? callCore("modifyFor", modifier, out.number(ticks)) : callCore("holdModifier", modifier);
  return traced(out, node, [out.setCause(), apply]);
}

/** Options are scored one at a time, so one backup of a cell serves them all. */
function copyBackup({ target }: FunctionEmitter, { op, cell }: NodeOf<"backup" | "restore">): Code {
  const bytes = Math.max(0, strideOf(cell) * (cell.kind.entities.length - 1) + 8);
  const backup = target.shared(cell, "backup", () => target.memory.scratch.allocate(bytes));
  return op === "backup" ? copyMemory(backup, cell.address, bytes) : copyMemory(cell.address, backup, bytes);
}

function copySpan({ target }: FunctionEmitter, { op, span }: NodeOf<"backupSpan" | "restoreSpan">): Code {
  const { address, bytes } = span;
  const backup = target.shared(address, "backup", () => target.memory.scratch.allocate(bytes));
  return op === "backupSpan" ? copyMemory(backup, address, bytes) : copyMemory(address, backup, bytes);
}

export function occurrenceField(
  out: FunctionEmitter,
  { occurrences }: IncidentSymbol,
  entity: Node,
  field: keyof typeof Occurrence.fields,
): [address: Address, offset: Code] {
  return [occurrences.item(0).plus(Occurrence.fields[field].offset), out.offsetOf(entity, Occurrence.size)];
}

export const STATE = {
  read,
  base,
  bounded: (out, node) => bounded(out, node, out.number(node.args[1])),
  assign: (out, node) => (node.timing === "now" ? write(out, node) : writeTimed(out, node)),
  overwrite: (out, node) => f64.store(node.cell.address, out.number(node.args[1]), offsetIn(out, node)),
  backup: copyBackup,
  restore: copyBackup,
  backupSpan: copySpan,
  restoreSpan: copySpan,
  load: (_, { address }) => f64.load(address),
  store: (out, { address, args }) => f64.store(address, out.number(args[0])),

  active: (out, { incident, args }) => i32.loadByte(...occurrenceField(out, incident, args[0], "active")),
  startedNow: (out, { incident, args }) =>
    i32.eq(i32.load(...occurrenceField(out, incident, args[0], "startedAt")), i32.load(out.target.memory.run("clock"))),
  times: (_, { counted }) => f64.load(counted.tally),
  ended: (out, { ending }) => i32.eq(i32.load(out.target.memory.run("ending")), i32.const(ending)),
  run: (out) => f64.fromU32(i32.load(out.target.memory.run("index"))),
  request(out, { action, incident, args: [entity, delay] }) {
    const subject = [i32.const(incident.record), out.emit(entity)];
    const request = action === "resolve" ? "requestResolve" : delay ? "requestStartIn" : "requestStart";
    return [out.setCause(), callCore(request, subject, delay ? out.number(delay) : [])];
  },
  deal: (out, { card, args }) => [out.setCause(), callCore("dealCard", i32.const(card.record), out.number(args[0]))],
} satisfies Partial<Emitters>;
