import { Note } from "../generated/layout.ts";
import type { TraceEvent } from "../rules/model.ts";
import { LIMITS } from "../scenario/limits.ts";
import type { Narration } from "./events.ts";
import type { Instance } from "./instance.ts";

/** Its `tick` is -1 for what `rules.start` did. */
export type ReplayEvent = { tick: number } & TraceEvent;

/** Gathers the notes of a traced run as events. */
export class Recorder {
  readonly events: ReplayEvent[] = [];
  omittedChanges = 0;
  readonly #narration: Narration;
  readonly #watched: ReadonlySet<number> | undefined;

  /** With `watched`, it keeps only the changes at those addresses. */
  constructor(narration: Narration, watched?: ReadonlySet<number>) {
    this.#narration = narration;
    this.#watched = watched;
  }

  take(instance: Instance, kind: number, subject: number, detail: number, x: number, y: number): void {
    if (kind === Note.Change && (x === y || this.#watched?.has(subject) === false)) return;
    // Changes may fill only half the room, so that the story itself goes on to its end.
    if (kind === Note.Change && this.events.length >= LIMITS.replayEvents / 2) {
      this.omittedChanges++;
      return;
    }
    const [site, actor] = [instance.runField("site"), instance.runField("actor")];
    this.events.push({
      tick: instance.runField("clock") - 1,
      ...this.#narration.describe({ kind, subject, detail, x, y, site, actor }, instance.view),
    });
  }
}
