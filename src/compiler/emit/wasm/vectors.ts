// The instructions for two f64 at a time. A comparison gives a mask, whose lanes are all ones or all zeros.
import type { Address } from "../../ir/image.ts";
import type { Code } from "./assembler.ts";

const instruction = (opcode: number): Code => (opcode < 0x80 ? [0xfd, opcode] : [0xfd, opcode, 0x01]);
const operation =
  (opcode: number) =>
  (...args: Code[]): Code => [args, instruction(opcode)];
const load =
  (opcode: number) =>
  (address: Address, offset: Code): Code => [offset, instruction(opcode), 0, address];
const lane =
  (opcode: number) =>
  (vector: Code, index: number): Code => [vector, instruction(opcode), index];

export const v128 = {
  load: load(0x00),
  /** Into every lane of that many bits. */
  loadSplat32: load(0x09),
  loadSplat64: load(0x0a),
  store: (address: Address, value: Code, offset: Code = [0x41, 0]): Code => [
    offset,
    value,
    instruction(0x0b),
    0,
    address,
  ],
  not: operation(0x4d),
  and: operation(0x4e),
  or: operation(0x50),
  /** (then, otherwise, mask) */
  select: operation(0x52),
  isAnySet: operation(0x53),
};

export const f64x2 = {
  of: (first: Code, second: Code): Code => [first, instruction(0x14), second, instruction(0x22), 1],
  splat: operation(0x14),
  lane: lane(0x21),
  eq: operation(0x47),
  ne: operation(0x48),
  lt: operation(0x49),
  gt: operation(0x4a),
  le: operation(0x4b),
  ge: operation(0x4c),
  abs: operation(0xec),
  neg: operation(0xed),
  add: operation(0xf0),
  sub: operation(0xf1),
  mul: operation(0xf2),
  div: operation(0xf3),
  min: operation(0xf4),
  max: operation(0xf5),
  /** One instruction each. They give the first, unless the second is less or greater. */
  pseudoMin: operation(0xf6),
  pseudoMax: operation(0xf7),
  /** Of the first two i32. */
  fromI32: operation(0xfe),
};

export const i16x8 = {
  of: (lanes: readonly number[]): Code => [instruction(0x0c), lanes.map((lane) => [lane & 0xff, lane >> 8])],
  splat: operation(0x10),
  gt: operation(0x31),
  /** One bit for each lane. */
  signs: operation(0x84),
  add: operation(0x8e),
  sub: operation(0x91),
  mul: operation(0x95),
};
