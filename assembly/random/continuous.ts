// Inverse CDFs of a uniform u, so that two variants of a scenario share their draws. Bad arguments give NaN.

export function normal(mean: f64, sd: f64, u: f64): f64 {
  return sd >= 0 ? mean + sd * standardNormal(u) : NaN;
}

export function lognormal(mu: f64, sigma: f64, u: f64): f64 {
  return Math.exp(normal(mu, sigma, u));
}

export function exponential(mean: f64, u: f64): f64 {
  return mean >= 0 ? -mean * Math.log(1 - u) : NaN;
}

export function triangular(low: f64, mode: f64, high: f64, u: f64): f64 {
  if (!(low <= mode && mode <= high)) return NaN;
  const width = high - low;
  if (width === 0) return low;
  const peak = (mode - low) / width;
  return u < peak ? low + width * sqrt(u * peak) : high - width * sqrt((1 - u) * (1 - peak));
}

/** Wichura's algorithm AS 241 (1988). Its third branch lies beyond the reach of a 32-bit uniform. */
function standardNormal(u: f64): f64 {
  const q = u - 0.5;
  if (abs(q) <= 0.425) {
    const r = 0.180625 - q * q;
    return (q * polynomial(CENTRE_ABOVE, r)) / polynomial(CENTRE_BELOW, r);
  }
  const r = sqrt(-Math.log(min(u, 1 - u))) - 1.6;
  return copysign(polynomial(TAIL_ABOVE, r) / polynomial(TAIL_BELOW, r), q);
}

function polynomial(coefficients: StaticArray<f64>, x: f64): f64 {
  let sum = coefficients[0];
  for (let i = 1; i < 8; i++) sum = sum * x + coefficients[i];
  return sum;
}

const CENTRE_ABOVE: StaticArray<f64> = [
  2509.0809287301227, 33430.57558358813, 67265.7709270087, 45921.95393154987, 13731.69376550946, 1971.5909503065513,
  133.14166789178438, 3.3871328727963665,
];
const CENTRE_BELOW: StaticArray<f64> = [
  5226.495278852854, 28729.085735721943, 39307.89580009271, 21213.794301586597, 5394.196021424751, 687.1870074920579,
  42.31333070160091, 1,
];
const TAIL_ABOVE: StaticArray<f64> = [
  0.0007745450142783414, 0.022723844989269184, 0.2417807251774506, 1.2704582524523684, 3.6478483247632045,
  5.769497221460691, 4.630337846156546, 1.4234371107496835,
];
const TAIL_BELOW: StaticArray<f64> = [
  1.0507500716444169e-9, 0.0005475938084995345, 0.015198666563616457, 0.14810397642748008, 0.6897673349851,
  1.6763848301838038, 2.053191626637759, 1,
];
