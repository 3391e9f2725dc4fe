// The shape of the landscape, in pixels. It is the same for every run, and means nothing.
export const HEIGHT = 216;
const STEP = 6;
const LEFT_MARGIN = 30;
const RIGHT_MARGIN = 62;

export type Contour = (x: number) => number;

export const road: Contour = (x) => 160 + 7 * Math.sin(x / 83 + 0.6) + 3 * Math.sin(x / 37);
export const hills: Contour = (x) => 130 + 10 * Math.sin(x / 61 + 2.4) + 5 * Math.sin(x / 27 + 1);

/** Evenly spread over 0 to 1 with no visible order, by steps of the golden ratio. */
export function scatter(index: number): number {
  return (index * 0.618034) % 1;
}

export function along(contour: Contour, from: number, to: number): string {
  const count = Math.max(0, Math.ceil((to - from) / STEP));
  const places = [...Array.from({ length: count }, (_, index) => from + index * STEP), to];
  return `M${places.map((x) => `${x.toFixed(1)} ${contour(x).toFixed(1)}`).join("L")}`;
}

export function beneath(contour: Contour, from: number, to: number): string {
  return `${along(contour, from, to)}V${HEIGHT}H${from}z`;
}

/** Where a mile lies. A last day of travel may overshoot the route, but the party stops at the boss's door. */
export function placeOf(mile: number, miles: number, width: number): number {
  return LEFT_MARGIN + (mile >= miles ? 1 : mile / miles) * (width - LEFT_MARGIN - RIGHT_MARGIN);
}

export function onRoad(x: number): string {
  return `translate(${x.toFixed(1)} ${road(x).toFixed(1)})`;
}
