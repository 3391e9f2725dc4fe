// Speeds are in ticks a second, and suit the run's length.
const SPEEDS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000, 10_000, 20_000, 50_000];
const ALWAYS_OFFERED = 10;
const LONGEST_SECONDS = 25;

/** Up to that which plays the whole run in about a second. */
export function speedsFor(ticks: number): number[] {
  return SPEEDS.filter((speed) => speed <= Math.max(ALWAYS_OFFERED, ticks));
}

/** The slowest that does not try the patience. */
export function defaultSpeed(ticks: number): number {
  return SPEEDS.find((speed) => speed > 1 && ticks / speed <= LONGEST_SECONDS) ?? SPEEDS[SPEEDS.length - 1];
}
