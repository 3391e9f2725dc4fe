// Turns code into bytes as soon as it is built, so that a large scenario's nested arrays never pile up.
import type { Code } from "./code.ts";
import type { Address } from "./image.ts";

/** A number that is known only later takes this many bytes of LEB128, which are filled in then. */
const BLANK = 5;

/** A range of the bytes written so far. */
export type Span = readonly [start: number, end: number];

export class Assembler {
  #bytes = new Uint8Array(4096);
  #length = 0;
  readonly #addresses: Address[] = [];
  readonly #places: number[] = [];

  write(code: Code): void {
    for (let index = 0; index < code.length; index++) {
      const part = code[index];
      if (typeof part === "number") {
        if (this.#length === this.#bytes.length) this.#makeRoom(1);
        this.#bytes[this.#length++] = part;
      } else if (Array.isArray(part)) {
        this.write(part);
      } else {
        this.#addresses.push(part as Address);
        this.#places.push(this.#leaveBlank());
      }
    }
  }

  writeBytes(bytes: Uint8Array): void {
    this.#makeRoom(bytes.length);
    this.#bytes.set(bytes, this.#length);
    this.#length += bytes.length;
  }

  /** Puts the size of whatever `write` adds before it. */
  sized(write: () => void): Span {
    const start = this.#leaveBlank();
    write();
    this.#fill(start, this.#length - start - BLANK);
    return [start, this.#length];
  }

  /** Call it once the regions have been placed. */
  finish(): Uint8Array<ArrayBuffer> {
    this.#addresses.forEach(({ value }, index) => {
      this.#fill(this.#places[index], value);
    });
    return this.#bytes.slice(0, this.#length);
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
