/** For a condition that is as good as random. V8 would compile `select` of two floats to a branch. */
export function either(condition: bool, ifTrue: f64, ifFalse: f64): f64 {
  const otherwise = reinterpret<u64>(ifFalse);
  return reinterpret<f64>(otherwise ^ ((reinterpret<u64>(ifTrue) ^ otherwise) & (0 - u64(condition))));
}

const ZERO_AND_ONE = memory.data<f64>([0, 1]);

/** A load is ready sooner than a conversion. */
export function oneIf(condition: bool): f64 {
  return load<f64>(usize(condition) << 3, ZERO_AND_ONE);
}
