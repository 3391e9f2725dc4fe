// The least of a sum of hinges: a linear programme, in the compact tableau that L1 regression uses.

/** Costs `weight × max(0, offset + slopes · x)`. An infinite weight is a constraint, which x = 0 must satisfy. */
export interface Hinge {
  slopes: readonly number[];
  offset: number;
  weight: number;
}

interface Row extends Hinge {
  slopes: number[];
  /** Whether it is costing anything. At an offset of 0 it may count as either. */
  isRaised: boolean;
}

const TOLERANCE = 1e-11;
/** Ties could make the walk circle, though each step is at least as good as the last. */
const PIVOTS_PER_DIMENSION = 50;

/**
 * Walks from vertex to vertex. The axes are the hinges that are at their bend, and each step lets go of one and
 * passes as many others as still lower the sum.
 */
export function minimiseHinges(hinges: readonly Hinge[], dimensions: number): number[] {
  const along = (axis: number): number[] => Array.from({ length: dimensions }, (_, other) => +(other === axis));
  const coordinates = along(0).map((_, axis): Row => ({ slopes: along(axis), offset: 0, weight: 0, isRaised: false }));
  const rows = [
    ...coordinates,
    ...hinges.map((one) => ({ ...one, slopes: [...one.slopes], isRaised: one.offset > 0 })),
  ];
  const axes = [...coordinates];

  for (let pivots = 0; pivots < PIVOTS_PER_DIMENSION * dimensions; pivots++) {
    const edge = steepestEdge(rows, axes);
    if (!edge) break;
    const { axis, sign } = edge;
    const ahead = rows
      .filter((row) => row !== axes[axis] && sign * row.slopes[axis] * (row.isRaised ? -1 : 1) > TOLERANCE)
      .map((row) => ({ row, distance: Math.max(0, -row.offset / (sign * row.slopes[axis])) }))
      .sort((a, b) => a.distance - b.distance);
    let { slope } = edge;
    let stop = -1;
    while (slope < 0 && ++stop < ahead.length) slope += ahead[stop].row.weight * Math.abs(ahead[stop].row.slopes[axis]);
    if (ahead.length === 0) break;

    const { row: bend } = ahead[Math.min(stop, ahead.length - 1)];
    for (const { row } of ahead.slice(0, stop)) row.isRaised = !row.isRaised;
    axes[axis].isRaised = sign > 0;
    bend.isRaised = false;
    axes[axis] = bend;
    pivot(rows, bend, axis);
  }
  return coordinates.map(({ offset }) => offset);
}

function steepestEdge(rows: Row[], axes: Row[]): { axis: number; sign: number; slope: number } | undefined {
  const raised = rows.filter((row) => row.isRaised);
  const edges = axes.flatMap(({ weight }, axis) => {
    const gradient = raised.reduce((sum, row) => sum + row.weight * row.slopes[axis], 0);
    const rounding = TOLERANCE * raised.reduce((sum, row) => sum + Math.abs(row.weight * row.slopes[axis]), 1);
    return [
      { axis, sign: 1, slope: gradient + weight + rounding },
      { axis, sign: -1, slope: rounding - gradient },
    ];
  });
  return edges.filter(({ slope }) => slope < 0).sort((a, b) => a.slope - b.slope)[0];
}

/** Moves the origin to this row's bend, and makes the row the axis. */
function pivot(rows: Row[], bend: Row, axis: number): void {
  const [slopes, offset] = [[...bend.slopes], bend.offset];
  for (const row of rows) {
    const factor = row.slopes[axis] / slopes[axis];
    if (factor === 0) continue;
    for (let other = 0; other < slopes.length; other++) row.slopes[other] -= factor * slopes[other];
    row.slopes[axis] = factor;
    row.offset -= factor * offset;
  }
}
