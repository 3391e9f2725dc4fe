// Turns code into bytes as soon as it is built, so that a large scenario's nested arrays never pile up.
import type { Address } from "../../ir/image.ts";

/** Bytes, with addresses that may be known only later. */
export type Code = readonly (number | Address | Code | Assembler | Label)[];

/** Added to the opcodes that open and close a block, so that a branch can count the blocks that it leaves. */
export const OPENS = 0x100;
export const CLOSES = 0x200;
/** Added to an `if` whose condition nearly always holds. */
export const LIKELY = 0x400;

/** Marks the block just opened as the target's or, after a branch, stands for the number of blocks in between. */
export class Label {
  readonly target: object;
  readonly isBranch: boolean;

  constructor(target: object, isBranch: boolean) {
    this.target = target;
    this.isBranch = isBranch;
  }
}

/** A number that is filled in later takes this many bytes of LEB128. */
export const BLANK = 5;

export class Assembler {
  /** Where each `LIKELY` opcode lies. */
  readonly likely: number[] = [];
  #bytes = new Uint8Array(64);
  #length = 0;
  #depth = 0;
  #labels?: Map<object, number>;
  readonly #addresses: Address[] = [];
  readonly #places: number[] = [];

  get length(): number {
    return this.#length;
  }

  write(code: Code): this {
    for (let index = 0; index < code.length; index++) {
      const part = code[index];
      if (typeof part === "number") {
        if (this.#length === this.#bytes.length) this.#makeRoom(1);
        this.#bytes[this.#length++] = part;
        if (part >= OPENS) this.#depth += part & CLOSES ? -1 : 1;
        if (part & LIKELY) this.likely.push(this.#length - 1);
      } else if (Array.isArray(part)) this.write(part);
      else if (part instanceof Assembler) this.#append(part);
      else if (part instanceof Label) this.#label(part);
      else this.#link(part as Address, this.#leaveBlank());
    }
    return this;
  }

  /** Puts the size of the code before it. */
  writeSized(code: Code): this {
    const start = this.#leaveBlank();
    this.write(code).#fill(start, this.#length - start - BLANK);
    return this;
  }

  /** Call it once the regions have been placed. */
  finish(): Uint8Array<ArrayBuffer> {
    for (let index = 0; index < this.#places.length; index++)
      this.#fill(this.#places[index], this.#addresses[index].value);
    return this.#bytes.slice(0, this.#length);
  }

  #label({ target, isBranch }: Label): void {
    this.#labels ??= new Map();
    if (isBranch) this.#fill(this.#leaveBlank(), this.#depth - (this.#labels.get(target) as number));
    else this.#labels.set(target, this.#depth);
  }

  #append(other: Assembler): void {
    this.#makeRoom(other.#bytes.length);
    this.#bytes.set(other.#bytes, this.#length);
    for (let index = 0; index < other.#places.length; index++)
      this.#link(other.#addresses[index], this.#length + other.#places[index]);
    this.#length += other.#length;
  }

  #link(address: Address, place: number): void {
    if (address.region.base > 0) this.#fill(place, address.value);
    else {
      this.#addresses.push(address);
      this.#places.push(place);
    }
  }

  #leaveBlank(): number {
    this.#makeRoom(BLANK);
    this.#length += BLANK;
    return this.#length - BLANK;
  }

  #fill(place: number, value: number): void {
    for (let byte = 0; byte < BLANK; byte++)
      this.#bytes[place + byte] = ((value >> (7 * byte)) & 0x7f) | (byte < BLANK - 1 ? 0x80 : 0);
  }

  #makeRoom(bytes: number): void {
    if (this.#length + bytes <= this.#bytes.length) return;
    const larger = new Uint8Array(2 * (this.#length + bytes));
    larger.set(this.#bytes);
    this.#bytes = larger;
  }
}
