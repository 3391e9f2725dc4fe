// The player's position and speed, and the clock that moves it.
import { useCallback, useEffect, useMemo, useRef, useState } from "preact/hooks";
import { type Highlight, highlightsOf } from "../data/marks.ts";
import { countUntil, type Recording, START } from "../data/recording.ts";
import { clampTick } from "../data/time.ts";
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
  opening?: number;
  onRest(tick: number): void;
}

/** Long enough that a drag or a held key is reported once. */
const REST_MILLISECONDS = 150;
/** A tab that was hidden resumes where it was. */
const LONGEST_FRAME_MILLISECONDS = 250;

export function usePlayback({ recording, view, run, opening = START, onRest }: Options): Playback {
  const lastTick = recording?.lastTick ?? START;
  // Not clamped when stored, so an edit that shortens the run for a moment does not lose the place.
  const [wanted, setWanted] = useState(opening);
  const [wantsToPlay, setPlaying] = useState(false);
  const [chosenSpeed, setSpeed] = useState(0);
  const tick = clampTick(wanted, lastTick);
  const isPlaying = wantsToPlay && tick < lastTick;
  const speeds = speedsFor(lastTick + 1);
  const speed = speeds.includes(chosenSpeed) ? chosenSpeed : defaultSpeed(lastTick + 1);
  const highlights = useMemo(
    () => (recording && view ? highlightsOf(recording.story, view.markOf) : []),
    [recording, view],
  );

  const moveTo = (position: number): void => {
    setPlaying(false);
    setWanted(position);
  };
  useClock(isPlaying ? speed : 0, (ticks) => setWanted((position) => Math.min(lastTick, position + ticks)));
  useEffect(() => setPlaying(isPlaying), [isPlaying]);
  useRestingPlace({ run, opening, resting: isPlaying ? undefined : wanted, onRest, moveTo });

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
    toggle() {
      if (tick === lastTick) seek(START);
      setPlaying(!isPlaying && lastTick > START);
    },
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

interface RestingPlace extends Pick<Options, "run" | "onRest"> {
  opening: number;
  /** Absent while playing. */
  resting?: number;
  moveTo(tick: number): void;
}

/** Keeps the page and the player agreed on the position, whichever of them changes it. */
function useRestingPlace({ run, opening, resting, onRest, moveTo }: RestingPlace): void {
  const agreed = useRef({ run, tick: opening, onRest });
  agreed.current.onRest = onRest;

  useEffect(() => {
    if (run === agreed.current.run && opening === agreed.current.tick) return;
    Object.assign(agreed.current, { run, tick: opening });
    moveTo(opening);
  }, [run, opening]);

  useEffect(() => {
    if (resting === undefined || resting === agreed.current.tick) return;
    const timer = setTimeout(() => {
      agreed.current.tick = resting;
      agreed.current.onRest(resting);
    }, REST_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [resting]);
}
