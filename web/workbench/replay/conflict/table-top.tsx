// The board with everything on it, fitted to its panel. Zoomed in, it scrolls.
import type { JSX } from "preact";
import { useLayoutEffect, useMemo, useRef } from "preact/hooks";
import { useWidth } from "../../hooks.ts";
import { useChoice } from "../choices.ts";
import { Arrows } from "./arrows.tsx";
import type { Board } from "./board.ts";
import { Counters, type Selection } from "./counters.tsx";
import { Ground, type Layer } from "./ground.tsx";
import { Labels } from "./labels.tsx";
import { campsOf, sheetOf, stacksOf } from "./stacks.ts";
import { supplyLinesAt } from "./supply.ts";
import "./table-top.css";
import "./ground.css";

type TableTopProps = Omit<Layer, "sheet"> & Selection & { board: Board; tick: number };

/** In pixels for each unit of the board. */
const LARGEST_SCALE = 215;
const ZOOM_STEP = 1.6;
const HEIGHTS = { least: 260, most: 640 };

export function TableTop({ board, selected, onSelect, ...rest }: TableTopProps): JSX.Element {
  const { war, situation, tick } = rest;
  const frame = useRef<HTMLDivElement>(null);
  const width = useWidth(frame);
  const [steps = 0, setSteps] = useChoice("zoom");
  const fit = Math.min(LARGEST_SCALE, width / board.width, HEIGHTS.most / board.height);
  const scale = Math.min(LARGEST_SCALE, fit * ZOOM_STEP ** steps);
  const sheet = useMemo(() => sheetOf(board, scale), [board, scale]);
  const camps = useMemo(() => campsOf(sheet, situation.pieces), [sheet, situation]);
  const supply = useMemo(() => supplyLinesAt(war, tick, situation), [situation]);
  const scroller = useCentredScroll(scale);
  const size = {
    width: `${Math.floor(board.width * scale)}px`,
    height: `${Math.floor(board.height * scale)}px`,
    "--counter-width": `${sheet.counter.width}px`,
    "--counter-height": `${sheet.counter.height}px`,
    "--room": `${scale}px`,
  };
  return (
    <div
      ref={frame}
      class="war-table"
      style={{ height: `${Math.max(HEIGHTS.least, Math.ceil(board.height * fit))}px` }}
    >
      <div {...scroller} class="war-scroller" data-zoomed={scale > fit} tabIndex={scale > fit ? 0 : undefined}>
        {width > 0 && (
          <div key={scale} class="war-sheet" data-detail={sheet.detail} style={size}>
            <Ground war={war} sheet={sheet} situation={situation} />
            <Arrows war={war} sheet={sheet} situation={situation} camps={camps} supply={supply} />
            <Labels {...rest} sheet={sheet} camps={camps} />
            <Counters detail={sheet.detail} stacks={stacksOf(camps)} {...{ selected, onSelect }} />
          </div>
        )}
      </div>
      {fit < LARGEST_SCALE && (
        <div class="war-zoom">
          <button
            type="button"
            class="button"
            aria-label="Zoom in"
            disabled={scale === LARGEST_SCALE}
            onClick={() => setSteps(steps + 1)}
          >
            +
          </button>
          <button
            type="button"
            class="button"
            aria-label="Zoom out"
            disabled={steps === 0}
            onClick={() => setSteps(steps - 1 || undefined)}
          >
            −
          </button>
        </div>
      )}
    </div>
  );
}

/** Props for a scrolling element: a mouse drags it, and its middle stays put when the scale changes. */
function useCentredScroll(scale: number) {
  const ref = useRef<HTMLDivElement>(null);
  const middle = useRef([0.5, 0.5]);
  useLayoutEffect(() => {
    const view = ref.current as HTMLElement;
    const [x, y] = middle.current;
    view.scrollTo(x * view.scrollWidth - view.clientWidth / 2, y * view.scrollHeight - view.clientHeight / 2);
  }, [scale]);
  return {
    ref,
    onScroll({ currentTarget }: { currentTarget: HTMLElement }): void {
      const { scrollLeft, scrollTop, scrollWidth, scrollHeight, clientWidth, clientHeight } = currentTarget;
      middle.current = [(scrollLeft + clientWidth / 2) / scrollWidth, (scrollTop + clientHeight / 2) / scrollHeight];
    },
    onPointerMove({ buttons, pointerType, movementX, movementY }: PointerEvent): void {
      if (buttons === 1 && pointerType === "mouse") ref.current?.scrollBy(-movementX, -movementY);
    },
  };
}
