// Turns code into bytes as soon as it is built, so that a large scenario's nested arrays never pile up.
import type { Address } from "../../ir/image.ts";

/** Bytes, with addresses that may be known only later. */
export type Code = readonly (number | Address | Code | Assembler)[];

/** A number that is filled in later takes this many bytes of LEB128. */
const BLANK = 5;

export class Assembler {
  #bytes = new Uint8Array(64);
  #length = 0;
  readonly #addresses: Address[] = [];
  readonly #places: number[] = [];

  write(code: Code): this {
    for (let index = 0; index < code.length; index++) {
      const part = code[index];
      if (typeof part === "number") {
        if (this.#length === this.#bytes.length) this.#makeRoom(1);
        this.#bytes[this.#length++] = part;
      } else if (Array.isArray(part)) this.write(part);
      else if (part instanceof Assembler) this.#append(part);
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
