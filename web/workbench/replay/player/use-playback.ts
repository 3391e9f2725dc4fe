// The player's position and speed, and the clock that moves it.
import { useCallback, useContext, useEffect, useMemo, useRef, useState } from "preact/hooks";
import { changeReplayView } from "../../state/view.ts";
import { useChoice, WhichReplay } from "../choices.ts";
import { countUntil, type Recording, START } from "../data/recording.ts";
import { clampTick } from "../data/time.ts";
import { type Highlight, highlightsOf } from "../marks.ts";
import type { View } from "../view.ts";
import { defaultSpeed, speedsFor } from "./speeds.ts";

export interface Playback {
  tick: number;
  isPlaying: boolean;
  /** In ticks a second. */
  speed: number;
  speeds: number[];
  highlights: Highlight[];
  /** Moving pauses. */
  seek(tick: number): void;
  step(ticks: number): void;
  /** To the next highlight or the one before, or else to that end of the run. */
  skip(direction: 1 | -1): void;
  toggle(): void;
  setSpeed(speed: number): void;
}

interface Options {
  /** These two are absent until the run is traced. */
  recording?: Recording;
  view?: View;
  run: number;
}

/** A tab that was hidden resumes where it was. */
const LONGEST_FRAME_MILLISECONDS = 250;

export function usePlayback({ recording, view, run }: Options): Playback {
  const lastTick = recording?.lastTick ?? START;
  // Not clamped when stored, so an edit that shortens the run for a moment does not lose the place.
  const [wanted = START] = useChoice("tick");
  const [chosenSpeed = 0, setSpeed] = useChoice("speed");
  const tick = clampTick(wanted, lastTick);
  // Where playing has brought it. Whatever else moves the position, such as Back, thereby pauses.
  const [played, setPlayed] = useState<{ run: number; tick: number }>();
  const isPlaying = played?.run === run && played.tick === wanted && tick < lastTick;
  const speeds = speedsFor(lastTick + 1);
  const speed = speeds.includes(chosenSpeed) ? chosenSpeed : defaultSpeed(lastTick + 1);
  const highlights = useMemo(
    () => (recording && view ? highlightsOf(recording.story, view.markOf) : []),
    [recording, view],
  );

  const kind = useContext(WhichReplay);
  function moveTo(position: number, playsOn = false): void {
    setPlayed(playsOn ? { run, tick: position } : undefined);
    changeReplayView(kind, { tick: position === START ? undefined : position }, playsOn);
  }
  useClock(isPlaying ? speed : 0, (ticks) => moveTo(Math.min(lastTick, tick + ticks), tick + ticks < lastTick));
  useEffect(() => {
    if (!isPlaying) setPlayed(undefined);
  }, [isPlaying]);

  const seek = useCallback((position: number) => recording && moveTo(clampTick(position, lastTick)), [recording]);
  return {
    tick,
    isPlaying,
    speed,
    speeds,
    highlights,
    seek,
    setSpeed,
    step: (ticks) => seek(tick + ticks),
    skip(direction) {
      const index = direction > 0 ? countUntil(highlights, tick) : countUntil(highlights, tick - 1) - 1;
      seek(highlights[index]?.tick ?? direction * Infinity);
    },
    toggle: () => recording && moveTo(tick === lastTick ? START : tick, !isPlaying && lastTick > START),
  };
}

/** Calls `advance` with the whole ticks that have fallen due, at most once a frame. */
function useClock(speed: number, advance: (ticks: number) => void): void {
  const latest = useRef(advance);
  latest.current = advance;
  useEffect(() => {
    if (speed === 0) return;
    let [before, due] = [performance.now(), 0];
    let frame = requestAnimationFrame(function onFrame(now) {
      due += (speed * Math.min(now - before, LONGEST_FRAME_MILLISECONDS)) / 1000;
      before = now;
      if (due >= 1) latest.current(Math.floor(due));
      due %= 1;
      frame = requestAnimationFrame(onFrame);
    });
    return () => cancelAnimationFrame(frame);
  }, [speed]);
}
