import { Note } from "../generated/layout.ts";
import type { TraceEvent } from "../rules/model.ts";
import { LIMITS } from "../scenario/limits.ts";
import type { Narration } from "./events.ts";
import type { Instance } from "./instance.ts";
import { isMoveNote, joinMoves, type MoveEvent, tellMove } from "./piles.ts";

/** Its `tick` is -1 for what `rules.start` did. */
export type ReplayEvent = { tick: number } & TraceEvent;

/** Gathers the notes of a traced run as events. */
export class Recorder {
  readonly events: ReplayEvent[] = [];
  omittedChanges = 0;
  readonly #narration: Narration;
  readonly #watched: ReadonlySet<number> | undefined;
  /** The latest event, while it is a move that more cards may join. */
  #open: { move: MoveEvent; maker: string } | undefined;

  /** With `watched`, it keeps only the changes and moves at those addresses. */
  constructor(narration: Narration, watched?: ReadonlySet<number>) {
    this.#narration = narration;
    this.#watched = watched;
  }

  take(instance: Instance, kind: number, subject: number, detail: number, x: number, y: number): void {
    if (kind === Note.Change && (x === y || this.#watched?.has(subject) === false)) return;
    const isMove = isMoveNote(kind);
    if (isMove && this.#watched && !this.#watched.has(subject) && !this.#watched.has(detail)) return;
    // Changes may fill only half the room, so that the story itself goes on to its end.
    if ((kind === Note.Change || isMove) && this.events.length >= LIMITS.replayEvents / 2) {
      this.omittedChanges++;
      return;
    }
    const [site, actor] = [instance.runField("site"), instance.runField("actor")];
    const event = {
      tick: instance.runField("clock") - 1,
      ...this.#narration.describe({ kind, subject, detail, x, y, site, actor }, instance.view),
    };
    const move = isMove && { move: event as TraceEvent as MoveEvent, maker: `${event.tick} ${site} ${actor}` };
    if (move && this.#open?.maker === move.maker && joinMoves(this.#open.move, move.move)) return;
    this.close();
    this.#open = move || undefined;
    this.events.push(event);
  }

  /** Call it before reading the events. */
  close(): void {
    if (this.#open) tellMove(this.#open.move);
    this.#open = undefined;
  }
}
