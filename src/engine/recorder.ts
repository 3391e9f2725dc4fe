import { Note } from "../generated/layout.ts";
import type { TraceEvent } from "../rules/model.ts";
import { LIMITS } from "../scenario/limits.ts";
import { isRosterNote } from "./births.ts";
import type { Narration } from "./events.ts";
import type { Instance } from "./instance.ts";
import { isMoveNote, joinMoves, type MoveEvent, tellMove } from "./piles.ts";

/** Its `tick` is -1 for what `rules.start` did. */
export type ReplayEvent = { tick: number } & TraceEvent;

/** The values and piles that `why` asks about. Which of a newcomer's they are depends on who has its index. */
export interface Watched {
  addresses: ReadonlySet<number>;
  matches(name: string): boolean;
}

/** Gathers the notes of a traced run as events. */
export class Recorder {
  readonly events: ReplayEvent[] = [];
  omittedChanges = 0;
  readonly #narration: Narration;
  readonly #watched: Watched | undefined;
  /** The latest event, while it is a move that more cards may join. */
  #open: { move: MoveEvent; maker: string } | undefined;

  /** With `watched`, it keeps only the changes and moves of those. */
  constructor(narration: Narration, watched?: Watched) {
    this.#narration = narration;
    this.#watched = watched;
  }

  take(instance: Instance, kind: number, subject: number, detail: number, x: number, y: number): void {
    const isMove = isMoveNote(kind);
    if (kind === Note.Change && (x === y || !this.#isWatched(subject, instance))) return;
    if (isMove && !this.#isWatched(subject, instance) && !this.#isWatched(detail, instance)) return;
    // Changes may fill only half the room, so that the story itself goes on to its end.
    if ((kind === Note.Change || isMove || isRosterNote(kind)) && this.events.length >= LIMITS.replayEvents / 2) {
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

  #isWatched(address: number, { view }: Instance): boolean {
    const watched = this.#watched;
    return !watched || (watched.addresses.has(address) && watched.matches(this.#narration.nameAt(address, view)));
  }

  /** Call it before reading the events. */
  close(): void {
    if (this.#open) tellMove(this.#open.move);
    this.#open = undefined;
  }
}
