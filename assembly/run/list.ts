/** Items start here, so that their f64 fields stay aligned. */
export const LIST_HEADER: i32 = 8;

/** A fixed run of records, laid out by the host. */
@unmanaged
export class List<T> {
  length: i32;

  @inline
  at(index: i32): T {
    assert(u32(index) < u32(this.length), "index outside its list");
    return this.from(index);
  }

  /** Where a walk from this index starts, which may be the end. */
  @inline
  from(index: i32): T {
    return changetype<T>(changetype<usize>(this) + usize(LIST_HEADER) + usize(index) * strideOf<T>());
  }

  @inline
  indexOf(item: T): i32 {
    return i32((changetype<usize>(item) - changetype<usize>(this.start)) / strideOf<T>());
  }

  /** Just past its last item, where a walk by `following` stops. */
  @inline
  get end(): T {
    return this.from(this.length);
  }

  @inline
  get start(): T {
    return changetype<T>(changetype<usize>(this) + usize(LIST_HEADER));
  }
}

function strideOf<T>(): usize {
  return (offsetof<T>() + 7) & ~7;
}

/** The next record of a list. A hot loop walks by this, which costs less than an index. */
export function following<T>(item: T): T {
  return changetype<T>(changetype<usize>(item) + strideOf<T>());
}

@unmanaged
export class Numbers {
  length: i32;

  @inline
  addressOf(index: i32): usize {
    return changetype<usize>(this) + usize(LIST_HEADER) + (usize(index) << 3);
  }

  @inline
  get(index: i32): f64 {
    assert(u32(index) < u32(this.length), "index outside its list");
    return load<f64>(changetype<usize>(this) + (usize(index) << 3), LIST_HEADER);
  }

  @inline
  set(index: i32, value: f64): void {
    assert(u32(index) < u32(this.length), "index outside its list");
    store<f64>(changetype<usize>(this) + (usize(index) << 3), value, LIST_HEADER);
  }

  @inline
  add(index: i32, amount: f64): void {
    this.set(index, this.get(index) + amount);
  }

  @inline
  increment(index: i32): void {
    this.set(index, this.get(index) + 1);
  }
}
