// Points, with y downwards.
export type Point = [x: number, y: number];

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

export function distance([ax, ay]: Point, [bx, by]: Point): number {
  return Math.hypot(bx - ax, by - ay);
}

/** The point this share of the way from `a` to `b`, moved `aside` to the right of that line. */
export function along(a: Point, b: Point, share: number, aside = 0): Point {
  const [dx, dy] = [b[0] - a[0], b[1] - a[1]];
  const turn = aside && aside / distance(a, b);
  return [a[0] + dx * share - dy * turn, a[1] + dy * share + dx * turn];
}

export function boxOf(points: readonly Point[]): Box {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const [x, y] of points)
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x), Math.max(bottom, y)];
  return { left, top, width: right - left, height: bottom - top };
}

export function scaled([x, y]: Point, scale: number): Point {
  return [x * scale, y * scale];
}

/** An SVG path through the points. */
export function pathOf(points: readonly Point[], scale = 1): string {
  return `M${points.map(([x, y]) => `${(x * scale).toFixed(1)} ${(y * scale).toFixed(1)}`).join("L")}`;
}
