// Hörmann's transformed rejection (1993): PTRS for the Poisson and BTRS for the binomial, both for means above 10.
// The log masses take Loader's saddle-point form (2000), which stays accurate where log-gamma terms would cancel.
import { spillUniform } from "./spill";

export function rejectPoisson(mean: f64): f64 {
  const b = 0.931 + 2.53 * sqrt(mean);
  const a = -0.059 + 0.02483 * b;
  const inverseAlpha = 1.1239 + 1.1328 / (b - 3.4);
  const squeeze = 0.9277 - 3.6224 / (b - 2);
  while (true) {
    const u = spillUniform() - 0.5;
    const v = spillUniform();
    const edge = 0.5 - abs(u);
    const k = floor(((2 * a) / edge + b) * u + mean + 0.43);
    if (edge >= 0.07 && v <= squeeze) return k;
    if (k >= 0 && Math.log((v * inverseAlpha) / (a / (edge * edge) + b)) <= logPoissonMass(k, mean)) return k;
  }
}

/** For p up to a half. */
export function rejectBinomial(n: f64, p: f64): f64 {
  const sd = sqrt(n * p * (1 - p));
  const b = 1.15 + 2.53 * sd;
  const a = -0.0873 + 0.0248 * b + 0.01 * p;
  const alpha = (2.83 + 5.1 / b) * sd;
  const squeeze = 0.92 - 4.2 / b;
  const mode = floor((n + 1) * p);
  while (true) {
    const u = spillUniform() - 0.5;
    const v = spillUniform();
    const edge = 0.5 - abs(u);
    const k = floor(((2 * a) / edge + b) * u + n * p + 0.5);
    if (k < 0 || k > n) continue;
    if (edge >= 0.07 && v <= squeeze) return k;
    const logRatio = logBinomialShape(k, n, p) - logBinomialShape(mode, n, p);
    if (Math.log((v * alpha) / (a / (edge * edge) + b)) <= logRatio) return k;
  }
}

/** Up to a constant, a binomial mass is the product of two Poisson masses. */
function logBinomialShape(k: f64, n: f64, p: f64): f64 {
  return logPoissonMass(k, n * p) + logPoissonMass(n - k, n * (1 - p));
}

function logPoissonMass(k: f64, mean: f64): f64 {
  if (k === 0) return -mean;
  const deviance = k * Math.log1p((k - mean) / mean) - (k - mean);
  return -deviance - stirlingError(k) - 0.5 * Math.log(2 * Math.PI * k);
}

/** log k! less Stirling's formula: within 3e-4 at k = 1, and 1e-10 from k = 10. */
function stirlingError(k: f64): f64 {
  const square = k * k;
  return (1.0 / 12 - (1.0 / 360 - 1.0 / 1260 / square) / square) / k;
}
