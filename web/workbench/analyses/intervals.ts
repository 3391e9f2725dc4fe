const MILLISECONDS = 250;

/** Passes on an early result now and then, so that drawing leaves time for playing. Quick work finishes first. */
export function atIntervals<T>(show: (value: T) => void): (value: T) => void {
  const started = performance.now();
  let due = started + MILLISECONDS;
  return (value) => {
    const now = performance.now();
    if (now < due) return;
    show(value);
    // The longer it has run, the more there is to draw.
    due = now + MILLISECONDS + Math.min(4 * MILLISECONDS, (now - started) / 20);
  };
}
