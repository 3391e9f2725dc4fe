// The sign test.

/** The chance that a fair coin, in `wins + losses` tosses, wins at least so often. */
export function signTail(wins: number, losses: number): number {
  const tosses = wins + losses;
  let [tail, all] = [0, 0];
  // Each count's chance as a share of the middle one's, which cannot overflow. It stands for its mirror image too.
  for (let count = Math.ceil(tosses / 2), weight = 1; count <= tosses && weight > 0; count++) {
    for (const one of new Set([count, tosses - count])) {
      all += weight;
      if (one >= wins) tail += weight;
    }
    weight *= (tosses - count) / (count + 1);
  }
  return tail / all;
}
