// The memory of a compiled scenario. Regions grow while it compiles, so addresses are resolved only at the end.
import { LIST_HEADER } from "../../generated/layout.ts";
import { LIMITS } from "../../scenario/limits.ts";

export type FieldType = "f64" | "i32" | "u64" | "bool";

export interface Field {
  offset: number;
  type: FieldType;
}

/** A record of the core, as the generated layout describes it. */
export interface Shape {
  size: number;
  fields: Record<string, Field>;
}

type Value = number | bigint | boolean | Address;

export type Values<S extends Shape> = { [Name in keyof S["fields"]]?: Value };

export class Address {
  readonly region: Region;
  readonly offset: number;

  constructor(region: Region, offset: number) {
    this.region = region;
    this.offset = offset;
  }

  plus(bytes: number): Address {
    return new Address(this.region, this.offset + bytes);
  }

  /** Valid once the regions have been placed. */
  get value(): number {
    return this.region.base + this.offset;
  }

  /** The i32 that has been written here. */
  get integer(): number {
    return this.region.integerAt(this.offset);
  }

  write(type: FieldType, value: Value): void {
    this.region.write(this.offset, type, value);
  }

  assign<S extends Shape>(shape: S, values: Values<S>): Address {
    for (const name of Object.keys(values)) {
      const value = values[name];
      if (value !== undefined)
        this.region.write(this.offset + shape.fields[name].offset, shape.fields[name].type, value);
    }
    return this;
  }

  /** The item of the `List` or `Numbers` at this address. */
  item(index: number, itemBytes = 8): Address {
    return this.plus(LIST_HEADER + index * itemBytes);
  }
}

export class Region {
  /** 0 until it has been placed. */
  base: number;
  size = 0;
  /** True if it holds numbers of the scenario that lie outside the state block, because no run changes them. */
  isConstant = false;
  /** True once a record of the core points into it. */
  isPointedTo = false;
  #view = new DataView(new ArrayBuffer(1024));
  #written = 0;
  readonly #pointers: [offset: number, target: Address][] = [];

  constructor(base = 0) {
    this.base = base;
  }

  /** Zeroed, and aligned for f64. */
  allocate(bytes: number): Address {
    const address = new Address(this, this.size);
    this.size += Math.ceil(bytes / 8) * 8;
    return address;
  }

  record<S extends Shape>(shape: S, values: Values<S> = {}): Address {
    return this.allocate(shape.size).assign(shape, values);
  }

  /** A `List` of records of this size, or `Numbers`. */
  emptyList(length: number, itemBytes = 8): Address {
    const list = this.allocate(LIST_HEADER + length * itemBytes);
    list.write("i32", length);
    return list;
  }

  list<S extends Shape>(shape: S, items: readonly Values<S>[]): Address {
    const list = this.emptyList(items.length, shape.size);
    for (let index = 0; index < items.length; index++) list.item(index, shape.size).assign(shape, items[index]);
    return list;
  }

  number(value: number): Address {
    const address = this.allocate(8);
    address.write("f64", value);
    return address;
  }

  integers(values: readonly number[]): Address {
    const first = this.allocate(4 * values.length);
    for (const [index, value] of values.entries()) this.write(first.offset + 4 * index, "i32", value);
    return first;
  }

  write(offset: number, type: FieldType, value: Value): void {
    // The compiler refuses a scenario of this size once it is laid out, so nothing will read these.
    if (this.size > LIMITS.memoryBytes) return;
    this.#reach(offset + 8);
    if (value instanceof Address) {
      this.#pointers.push([offset, value]);
      value.region.isPointedTo = true;
    } else if (type === "f64") this.#view.setFloat64(offset, Number(value), true);
    else if (type === "i32") this.#view.setInt32(offset, Number(value), true);
    else if (type === "u64") this.#view.setBigUint64(offset, BigInt(value), true);
    else this.#view.setUint8(offset, Number(value));
  }

  numberAt(offset: number): number {
    return offset < this.#written ? this.#view.getFloat64(offset, true) : 0;
  }

  integerAt(offset: number): number {
    return offset < this.#written ? this.#view.getInt32(offset, true) : 0;
  }

  /** Puts it on the first cache line from this address, and returns its end. */
  placeAfter(address: number): number {
    this.base = Math.ceil(address / 64) * 64;
    return this.base + this.size;
  }

  /** Takes a copy of a finished region that holds no pointers, and returns its place. */
  absorb(other: Region): Address {
    const address = this.allocate(other.size);
    if (this.size > LIMITS.memoryBytes) return address;
    this.#reach(this.size);
    new Uint8Array(this.#view.buffer).set(other.bytes(), address.offset);
    return address;
  }

  /** The contents up to the last write; the rest is zero. */
  bytes(): Uint8Array {
    for (const [offset, target] of this.#pointers) this.#view.setInt32(offset, target.value, true);
    return new Uint8Array(this.#view.buffer.slice(0, Math.min(this.#written, this.size)));
  }

  #reach(end: number): void {
    this.#written = Math.max(this.#written, end);
    if (end <= this.#view.byteLength) return;
    const larger = new Uint8Array(2 * end);
    larger.set(new Uint8Array(this.#view.buffer));
    this.#view = new DataView(larger.buffer);
  }
}
