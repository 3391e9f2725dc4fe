// The yardstick: what a programmer would write by hand, in plain JavaScript on Math.random.

const DAYS = 365;
const YEARS = 10_000;

function year(): number {
  let grain = 1000;
  let coins = 200;
  let distance = 0;
  let spirit = 50;
  let vigour = 100;
  for (let day = 0; day < DAYS; day++) {
    grain += Math.random() * 20 - grain * 0.01;
    coins += spirit * 0.02 - Math.random();
    distance += (vigour * (Math.random() * 10 + 10)) / 100;
    spirit += (vigour / 2 - spirit) * 0.1 + Math.random() * 2 - 1;
    vigour += (100 - vigour) * 0.05 - (Math.random() < 0.05 ? 10 : 0);
  }
  return grain + coins + distance;
}

/** Returns the ticks played. */
export function playBaseline(): number {
  let outcome = 0;
  for (let played = 0; played < YEARS; played++) outcome += year();
  // Using the outcome keeps the optimiser from dropping the work.
  if (!Number.isFinite(outcome)) throw new Error("the baseline diverged");
  return YEARS * DAYS;
}
