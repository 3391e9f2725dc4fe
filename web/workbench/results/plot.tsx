import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type Chart, type Drawing, type Target, targetText } from "../../../src/page/charts.ts";
import { useWidth } from "../hooks.ts";
import { redraw } from "./redraw.ts";
import { makeTabStop, rove } from "./roving.ts";

interface PlotProps {
  chart: Chart;
  /** The target whose runs are listed. */
  chosen?: Target;
  opensDetail: boolean;
  onChoose(target: Target): void;
}

const isChoosable = ({ selection, item }: Target): boolean => selection !== undefined || item !== undefined;

type DrawnTarget = Drawing["targets"][number];

/** Draws a chart at the width that it has, and lets a pointer or the keyboard reach its parts. */
export function Plot({ chart, chosen, opensDetail, onChoose }: PlotProps): JSX.Element {
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  const targets = useRef<DrawnTarget[]>([]);
  const [pointedAt, pointAt] = useState<DrawnTarget>();
  // A redraw between a press and its release would swallow the click.
  const held = useRef<Chart>(chart);
  const [isPressed, setPressed] = useState(false);
  if (!isPressed) held.current = chart;

  const elements = (): SVGElement[] => targets.current.map(({ element }) => element);
  const targetOf = (node: EventTarget | null): DrawnTarget | undefined =>
    targets.current.find(({ element }) => element === node);

  useLayoutEffect(() => {
    if (width === 0) return;
    const drawing = held.current.draw?.({ width, document });
    const focused = targetOf(document.activeElement);
    const again = (earlier?: Target): DrawnTarget | undefined =>
      drawing?.targets.find(({ name }) => name === earlier?.name);
    if (drawing) makeReachable(drawing, held.current.title);
    redraw(frame.current as HTMLElement, drawing?.svg);
    targets.current = drawing?.targets ?? [];

    const stop = again(focused) ?? again(chosen) ?? targets.current[0];
    makeTabStop(elements(), stop?.element);
    if (focused) stop?.element.focus({ preventScroll: true });
    else pointAt(again(pointedAt));
  }, [held.current, width]);

  useLayoutEffect(() => {
    for (const { element, name } of opensDetail ? targets.current.filter(isChoosable) : [])
      element.setAttribute("aria-expanded", `${name === chosen?.name}`);
  }, [held.current, width, chosen]);

  const choose = (event: Event): void => {
    const target = targetOf(event.target);
    if (!target || !isChoosable(target)) return;
    event.preventDefault();
    makeTabStop(elements(), target.element);
    onChoose(target);
  };
  const release = (): void => void setTimeout(() => setPressed(false));
  const handlers = {
    onClick: choose,
    onKeyDown(event: KeyboardEvent) {
      if (event.key === "Enter" || event.key === " ") choose(event);
      else if (event.key === "Escape") pointAt(undefined);
      else rove(event, elements());
    },
    onPointerOver: (event: Event) => pointAt(targetOf(event.target)),
    onFocusIn: (event: Event) => pointAt(targetOf(event.target)),
    onFocusOut: () => pointAt(undefined),
    onPointerDown: () => setPressed(true),
    onPointerUp: release,
    onPointerLeave() {
      release();
      pointAt(undefined);
    },
  };

  return (
    <div class="results-plot">
      <div ref={frame} {...handlers} />
      {pointedAt && frame.current && <Tip target={pointedAt} frame={frame.current} />}
    </div>
  );
}

function makeReachable({ svg, targets }: Drawing, title: string): void {
  svg.setAttribute("role", "group");
  svg.setAttribute("aria-label", title);
  for (const target of targets) {
    target.element.setAttribute("role", isChoosable(target) ? "button" : "img");
    target.element.setAttribute("aria-label", targetText(target));
  }
}

/** It repeats the target's own label, so a screen reader skips it. */
function Tip({ target, frame }: { target: DrawnTarget; frame: HTMLElement }): JSX.Element {
  const [box, outer] = [target.element, frame].map((element) => element.getBoundingClientRect());
  // Shifted by the same share of its own width as its place in the frame, so it never sticks out.
  const share = (100 * (box.left + box.width / 2 - outer.left)) / outer.width;
  const style = { left: `${share}%`, top: `${box.top - outer.top - 4}px`, translate: `${-share}% -100%` };
  return (
    <div class="results-tip" style={style} aria-hidden="true">
      <strong>{target.name}</strong>
      {target.lines.map((line) => (
        <div key={line}>{line}</div>
      ))}
    </div>
  );
}
