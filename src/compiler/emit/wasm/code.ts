// The wasm instructions that formulas need, written as nested expressions.
import type { Address } from "../../ir/image.ts";
import { CLOSES, type Code, Label, LIKELY, OPENS } from "./assembler.ts";
import { f64x2, v128 } from "./vectors.ts";

export type { Code };

export const I32 = 0x7f;
export const I64 = 0x7e;
export const F64 = 0x7c;
export const V128 = 0x7b;
export type ValueType = typeof I32 | typeof I64 | typeof F64 | typeof V128;
const NO_VALUE = 0x40;
export const END = 0x0b;
const [BLOCK, LOOP, IF, END_BLOCK] = [OPENS + 0x02, OPENS + 0x03, OPENS + 0x04, CLOSES + END];

/** Signed LEB128. For the non-negative numbers used here it is also valid where unsigned is expected. */
export function leb(value: number): Code[number] {
  if (value >= 0 && value < 0x40) return value;
  const bytes: number[] = [];
  for (let rest = value; ; ) {
    const low = rest & 0x7f;
    rest >>= 7;
    const isLast = rest === (low & 0x40 ? -1 : 0);
    bytes.push(isLast ? low : low | 0x80);
    if (isLast) return bytes;
  }
}

const unary =
  (opcode: number) =>
  (a: Code): Code => [a, opcode];
const binary =
  (opcode: number) =>
  (a: Code, b: Code): Code => [a, b, opcode];
export const ZERO: Code = [0x41, 0];

/** Memory at a fixed address plus a computed offset in bytes. */
const load =
  (opcode: number, alignment: number) =>
  (address: Address, offset: Code = ZERO): Code => [offset, opcode, alignment, address];
const store =
  (opcode: number, alignment: number) =>
  (address: Address, value: Code, offset: Code = ZERO): Code => [offset, value, opcode, alignment, address];

export const i32 = {
  const: (value: number | Address): Code => [0x41, typeof value === "number" ? leb(value) : value],
  load: load(0x28, 2),
  loadByte: load(0x2d, 0),
  loadShort: load(0x2f, 1),
  store: store(0x36, 2),
  storeShort: store(0x3b, 1),
  trailingZeros: unary(0x68),
  countBits: unary(0x69),
  eqz: unary(0x45),
  eq: binary(0x46),
  ne: binary(0x47),
  lt: binary(0x48),
  /** Unsigned. */
  below: binary(0x49),
  gt: binary(0x4a),
  le: binary(0x4c),
  ge: binary(0x4e),
  add: binary(0x6a),
  sub: binary(0x6b),
  mul: binary(0x6c),
  /** Unsigned. */
  divide: binary(0x6e),
  remainder: binary(0x70),
  and: binary(0x71),
  or: binary(0x72),
  /** Signed. */
  shiftRight: binary(0x75),
  fromI64: unary(0xa7),
  /** Saturating, so that a wild number cannot trap. */
  fromF64: (a: Code): Code => [a, 0xfc, 0x02],
  /** Quicker, and right for a whole number in range: adding 1.5 × 2⁵² leaves it in the low bits. Any other is garbled. */
  fromWhole: (a: Code): Code => i32.fromI64(i64.bitsOf(f64.add(a, f64.const(3 * 2 ** 51)))),
};

export const i64 = {
  const: (value: number): Code => [0x42, leb(value)],
  /** Any 64 bits, in all ten bytes of LEB128. */
  bits(value: bigint): Code {
    const groups = Array.from({ length: 10 }, (_, byte) => (BigInt.asIntN(64, value) >> BigInt(7 * byte)) & 0x7fn);
    return [0x42, groups.map((group, byte) => Number(group) | (byte < 9 ? 0x80 : 0))];
  },
  load: load(0x29, 3),
  store: store(0x37, 3),
  ne: binary(0x52),
  /** Unsigned. */
  atLeast: binary(0x5a),
  /** Unsigned. */
  above: binary(0x56),
  add: binary(0x7c),
  sub: binary(0x7d),
  mul: binary(0x7e),
  remainder: binary(0x82),
  or: binary(0x84),
  xor: binary(0x85),
  shiftLeft: binary(0x86),
  shiftRight: binary(0x88),
  fromU32: unary(0xad),
  bitsOf: unary(0xbd),
};

const inVector =
  (operation: (a: Code, b: Code) => Code) =>
  (a: Code, b: Code): Code =>
    f64x2.lane(operation(f64x2.splat(a), f64x2.splat(b)), 0);

const bytes = new Uint8Array(8);
const bits = new DataView(bytes.buffer);

export const f64 = {
  const(value: number): Code {
    // An engine may store any NaN it likes, and a missing metric's bits reach the digest.
    if (Number.isNaN(value)) bits.setBigUint64(0, 0x7ff8n << 48n, true);
    else bits.setFloat64(0, value, true);
    return [0x44, bytes[0], bytes[1], bytes[2], bytes[3], bytes[4], bytes[5], bytes[6], bytes[7]];
  },
  load: load(0x2b, 3),
  store: store(0x39, 3),
  eq: binary(0x61),
  ne: binary(0x62),
  lt: binary(0x63),
  gt: binary(0x64),
  le: binary(0x65),
  ge: binary(0x66),
  abs: unary(0x99),
  neg: unary(0x9a),
  ceil: unary(0x9b),
  floor: unary(0x9c),
  trunc: unary(0x9d),
  nearest: unary(0x9e),
  sqrt: unary(0x9f),
  add: binary(0xa0),
  sub: binary(0xa1),
  mul: binary(0xa2),
  div: binary(0xa3),
  min: binary(0xa4),
  max: binary(0xa5),
  copysign: binary(0xa6),
  fromI32: unary(0xb7),
  fromU32: unary(0xb8),
  fromI64: unary(0xb9),
  fromBits: unary(0xbf),
  /** V8 selects between integers without a branch, but not between floats. */
  select: (then: Code, otherwise: Code, condition: Code): Code => [then, 0xbd, otherwise, 0xbd, condition, 0x1b, 0xbf],
  /** As `min` and `max`, by way of vectors, for which V8 takes no branch. */
  lesser: inVector(f64x2.min),
  greater: inVector(f64x2.max),
  pseudoMin: inVector(f64x2.pseudoMin),
  pseudoMax: inVector(f64x2.pseudoMax),
  /** One instruction, which gives 0 for NaN. */
  atLeastZero: (a: Code): Code => inVector(f64x2.pseudoMax)(f64.const(0), a),
};

/** An index times the size of an item. */
export function times(index: Code, itemBytes: number): Code {
  return i32.mul(index, i32.const(itemBytes));
}

export interface Variable {
  readonly get: Code;
  set(value: Code): Code;
  /** Sets it and leaves the value. */
  tee(value: Code): Code;
}

export function localAt(index: number): Variable {
  const place = leb(index);
  return { get: [0x20, place], set: (value) => [value, 0x21, place], tee: (value) => [value, 0x22, place] };
}

/** Stands in for a local, in memory. */
export function spilledLocal(type: ValueType, address: Address): Variable {
  const { load, store } = { [I32]: i32, [I64]: i64, [F64]: f64, [V128]: v128 }[type];
  const get = load(address, ZERO);
  return { get, set: (value) => store(address, value), tee: (value) => [store(address, value), get] };
}

export const UNREACHABLE: Code = [0x00];
export const DROP: Code = [0x1a];

/** Evaluates both values, and needs no branch. */
export function select(then: Code, otherwise: Code, condition: Code): Code {
  return [then, otherwise, condition, 0x1b];
}

export function returns(value: Code): Code {
  return [value, 0x0f];
}

export function when(condition: Code, then: Code, otherwise: Code = []): Code {
  return [condition, IF, NO_VALUE, then, otherwise.length > 0 ? [0x05, otherwise] : [], END_BLOCK];
}

/** As `when`, for a condition that seldom holds. An engine that takes no hints still tends to put an else branch last. */
export function rarely(condition: Code, then: Code): Code {
  return [i32.eqz(condition), IF + LIKELY, NO_VALUE, 0x05, then, END_BLOCK];
}

/** Evaluates only the branch that it yields. */
export function choose(type: ValueType, condition: Code, then: Code, otherwise: Code): Code {
  return [condition, IF, type, then, 0x05, otherwise, END_BLOCK];
}

export function both(first: Code, second: Code): Code {
  return choose(I32, first, second, i32.const(0));
}

/** `also` is tested once the condition holds. */
export function loopWhile(condition: Code, body: Code, also?: Code): Code {
  const pass = [body, 0x0c, also ? 2 : 1];
  return [LOOP, NO_VALUE, when(condition, also ? when(also, pass) : pass), END_BLOCK];
}

/** A block that `branchOut` with the same target leaves. */
export function labelled(target: object, body: Code): Code {
  return [BLOCK, NO_VALUE, new Label(target, false), body, END_BLOCK];
}

export function branchOut(target: object): Code {
  return [0x0c, new Label(target, true)];
}

/** Yields one of the cases, counted from 0, in constant time. */
export function branchOn(type: ValueType, which: Code, cases: readonly Code[]): Code {
  const last = cases.length - 1;
  const table = [0x0e, leb(last), cases.map((_, index) => leb(index))];
  const bodies = cases.map((value, index) => [END_BLOCK, value, 0x0c, leb(last - index)]);
  return [BLOCK, type, cases.map(() => [BLOCK, NO_VALUE]), which, table, bodies, END_BLOCK];
}

export function copyMemory(to: Address, from: Address, bytes: number, fromOffset = ZERO): Code {
  return [i32.const(to), i32.add(i32.const(from), fromOffset), i32.const(bytes), 0xfc, 0x0a, 0, 0];
}

export function clearMemory(first: Address, bytes: number): Code {
  return [i32.const(first), ZERO, i32.const(bytes), 0xfc, 0x0b, 0];
}

export function callFunction(index: number, args: Code): Code {
  return [args, 0x10, leb(index)];
}
