import type { JSX } from "preact";
import { useMemo, useRef } from "preact/hooks";
import { useWidth } from "../../hooks.ts";
import { type Recording, START, tickLabel } from "../data/recording.ts";
import { asPercent, shareOf } from "../data/time.ts";
import { thinned } from "../marks.ts";
import { Glyph } from "../parts/glyph.tsx";
import type { Playback } from "./use-playback.ts";
import "./scrubber.css";

const MARK_PIXELS = 12;

export function Scrubber({ recording, playback }: { recording: Recording; playback: Playback }): JSX.Element {
  const { tick, highlights, seek } = playback;
  const { lastTick } = recording;
  const strip = useRef<HTMLDivElement>(null);
  const width = useWidth(strip);
  const marks = useMemo(
    () => thinned(highlights, (one) => (shareOf(one.tick, lastTick) * width) / MARK_PIXELS),
    [highlights, lastTick, width],
  );
  return (
    <div class="replay-scrubber" style={{ "--now": asPercent(shareOf(tick, lastTick)) }}>
      {/* A shortcut for the pointer. Keys and screen readers reach the same events in the log. */}
      <div ref={strip} class="replay-marks" aria-hidden="true">
        {marks.map(({ tick: own, event, mark }) => (
          <span
            key={own}
            title={`${tickLabel(recording, own)}: ${event.text}`}
            style={{ left: asPercent(shareOf(own, lastTick)) }}
            onPointerUp={() => seek(own)}
          >
            <Glyph {...mark} />
          </span>
        ))}
      </div>
      <input
        type="range"
        aria-label="Position"
        aria-valuetext={tickLabel(recording, tick)}
        min={START}
        max={lastTick}
        value={tick}
        onInput={(event) => seek(event.currentTarget.valueAsNumber)}
      />
    </div>
  );
}
