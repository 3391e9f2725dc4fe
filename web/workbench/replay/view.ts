// What a model gives to the replay player.
import type { ComponentType } from "preact";
import type { ReplayEvent } from "../../../src/page/replay.ts";
import type { Recording } from "./data/recording.ts";

/** A view's props. The pieces in parts/ take the same ones, so a view passes them on whole. */
export interface Moment {
  recording: Recording;
  /** The tick whose end is shown, from START to `recording.lastTick`. */
  tick: number;
  /** Pauses the player at a tick. */
  onSeek(tick: number): void;
}

export type Tone = "neutral" | "accent" | "good" | "warn" | "bad";

/** How an event stands out. Events that differ in meaning must differ in shape, and not only in tone. */
export interface Mark {
  shape: "circle" | "square" | "diamond" | "triangle" | "cross" | "check" | "turn" | "star" | "flag" | "bolt";
  tone: Tone;
}

export interface View {
  /** Rendered on every frame of playback: memoise whatever depends on the recording alone. */
  Picture: ComponentType<Moment>;
  /** Marked events are the run's highlights, in the log and on the scrubber. `sharedMark` is the fallback to use. */
  markOf(event: ReplayEvent): Mark | undefined;
  /** What the log says of an event, if not its own text. */
  textOf?(event: ReplayEvent, recording: Recording): string;
}
