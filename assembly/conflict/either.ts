/** V8 selects between floats by a branch, and between integers without one. For a condition that is as good as random. */
export function either(condition: bool, ifTrue: f64, ifFalse: f64): f64 {
  return reinterpret<f64>(select<u64>(reinterpret<u64>(ifTrue), reinterpret<u64>(ifFalse), condition));
}
