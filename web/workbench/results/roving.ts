const STEPS = new Map(
  Object.entries({ ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1, Home: -Infinity, End: Infinity }),
);

type Item = HTMLElement | SVGElement;

/** Makes many items one stop of the Tab key. */
export function makeTabStop(items: readonly Item[], stop: Item | undefined): void {
  for (const item of items) item.setAttribute("tabindex", item === stop ? "0" : "-1");
}

/** The arrow keys, Home and End move among them. Up and Down go to the nearest item on another line. */
export function rove(event: KeyboardEvent, items: readonly Item[]): void {
  const step = STEPS.get(event.key);
  const index = items.indexOf(event.target as Item);
  if (step === undefined || index < 0 || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();

  const isVertical = event.key === "ArrowUp" || event.key === "ArrowDown";
  const inOrder = items[Math.max(0, Math.min(items.length - 1, index + step))];
  const next = isVertical ? (onNextLine(items, index, step) ?? items[index]) : inOrder;
  makeTabStop(items, next);
  next.focus();
}

function onNextLine(items: readonly Item[], index: number, step: number): Item | undefined {
  const from = items[index].getBoundingClientRect();
  const beyond = items
    .map((item) => ({ item, box: item.getBoundingClientRect() }))
    .filter(({ box }) => step * (box.top - from.top) > 1);
  beyond.sort(
    (a, b) => step * (a.box.top - b.box.top) || Math.abs(a.box.left - from.left) - Math.abs(b.box.left - from.left),
  );
  return beyond[0]?.item;
}
