// Turns the numeric notes of a traced run into events that name their causes.
import { actorId, idAt, nameNow } from "../compiler/ir/rosters.ts";
import {
  addressOf,
  type Cell,
  cellName,
  type Kind,
  type NameList,
  type Place,
  type Saying,
} from "../compiler/ir/symbols.ts";
import { Cause, FIRST_OF_MODEL, Note } from "../generated/layout.ts";
import type { Compiled } from "../rules/compile.ts";
import type { TraceEvent, TraceNote } from "../rules/model.ts";
import { dotted, sortedEntries } from "../scenario/data.ts";
import { type DisplayText, inLanguage } from "../scenario/fields.ts";
import { exponentOf } from "../stats/histogram.ts";
import { birthOrRemoval, isRosterNote, titleAt } from "./births.ts";
import { choiceEvent } from "./choice-events.ts";
import type { Loaded } from "./load.ts";
import { isMoveNote, moveOf, pileNameAt } from "./piles.ts";

/** What made a value change, or an incident start or resolve. */
export interface EventCause {
  /** `rule`, `incident`, `card`, `decision`, `choice`, or `phase` for the model's own. */
  type: string;
  /** The incident, card, decision or phase; for a rule, its list. */
  id: string;
  /** The entity that it acted for. */
  entity?: string;
  /** The statement's key and its text. */
  key?: string;
  statement?: string;
  /** `share` for one part of an `over`, and `expiry` for the end of a modifier. */
  timing?: string;
}

/** A note with the statement that was acting at the time. */
export interface CausedNote extends TraceNote {
  site: number;
  actor: number;
}

const CAUSE_TYPES = new Map(
  Object.entries({ incidents: "incident", cards: "card", decisions: "decision", choices: "choice" }),
);
const ANSWER = { en: "Answer:", fr: "Réponse :" };
const TIMINGS = new Map<number, string>([
  [Cause.Share, "share"],
  [Cause.Expiry, "expiry"],
]);

/** Short enough to read, exact for whole numbers, and long enough to show a change of `step`. */
function brief(value: number, step: number): string {
  if (Number.isInteger(value) || !Number.isFinite(value + step)) return `${value}`;
  const shown = exponentOf(value) - Math.min(exponentOf(step), -1) + 1;
  return `${+value.toPrecision(Math.min(Math.max(4, shown), 17))}`;
}

export class Narration {
  /** The name of every value that may change, by its address. */
  readonly names = new Map<number, string>();
  readonly #lists = new Map<number, NameList>();
  /** Those whose names depend on who is at their index. */
  readonly #places = new Map<number, Place>();
  readonly #unrecorded = new Set<number>();
  readonly #loaded: Loaded;
  readonly #compiled: Compiled;

  /** `compiled` is the scenario's traced build. */
  constructor(loaded: Loaded, compiled: Compiled) {
    this.#loaded = loaded;
    this.#compiled = compiled;
    const name = (cell: Cell, index: number): void => {
      this.names.set(addressOf(cell, index).value, cellName(cell, index));
      if (cell.kind.roster) this.#places.set(addressOf(cell, index).value, { cell, index });
      if (cell.isUnrecorded) this.#unrecorded.add(addressOf(cell, index).value);
      if (cell.of) this.#lists.set(addressOf(cell, index).value, cell.of);
    };
    for (const cell of compiled.changing) for (const index of cell.kind.entities.keys()) name(cell, index);
  }

  describe(note: CausedNote, memory: DataView): TraceEvent {
    if (note.kind === Note.Change) return this.#change(note, memory);
    if (note.kind === Note.IncidentRaised || note.kind === Note.IncidentResolved) return this.#incident(note, memory);
    if (note.kind === Note.Said) return this.#said(note, memory);
    if (isMoveNote(note.kind))
      return { ...moveOf(this.#compiled.symbols.piles, note, memory), cause: this.#cause(note) };
    if (isRosterNote(note.kind)) {
      const event = birthOrRemoval(this.#compiled.symbols, note, memory, this.#loaded.language);
      return { ...event, cause: this.#cause(note) };
    }
    if (note.kind === Note.CardDrawn) return this.#card(note);
    if (note.kind === Note.Chosen) return choiceEvent(this.#loaded, this.#compiled, note, memory);
    if (note.kind === Note.DecisionMade) {
      const [id] = sortedEntries(this.#loaded.document.decisions)[note.subject];
      return { type: "decision", id, text: `Decision: ${id}.` };
    }
    return this.#narrator.narrate(note, this.#loaded.language, memory);
  }

  /** The name of the value or pile at this address, as the run now stands. */
  nameAt(address: number, memory: DataView): string {
    const place = this.#places.get(address);
    if (place) return `entities.${idAt(place.cell.kind, place.index, memory)}.${place.cell.name}`;
    return this.names.get(address) ?? pileNameAt(this.#compiled.symbols.piles, address, memory);
  }

  ending(id: string): TraceEvent {
    const { endings } = this.#loaded.document;
    const text = Object.hasOwn(endings, id) ? this.#text(endings[id].text) : undefined;
    return { type: "ending", id, text: text ?? `The run ends in ${id}.` };
  }

  get #narrator(): NonNullable<Compiled["narrator"]> {
    if (!this.#compiled.narrator) throw new Error("a model without a narrator made a note of its own");
    return this.#compiled.narrator;
  }

  #text(text: DisplayText | undefined): string | undefined {
    return inLanguage(text, this.#loaded.language);
  }

  #title(kind: Kind, index: number, memory: DataView): string {
    return titleAt(kind, index, memory, this.#loaded.language);
  }

  #cause({ site, actor }: CausedNote): EventCause {
    const { path, text, owner, list = path.slice(0, -1) } = this.#compiled.sites[site];
    const type = CAUSE_TYPES.get(String(list[0]));
    return {
      type: type ?? "rule",
      id: type ? String(list[1]) : dotted(list),
      ...(owner.parent && { entity: actorId(owner, actor) }),
      key: dotted(path),
      statement: text,
    };
  }

  #change(note: CausedNote, memory: DataView): TraceEvent {
    const { subject, detail, x: from, y: to } = note;
    const name = this.#places.has(subject) ? this.nameAt(subject, memory) : this.names.get(subject);
    const timing = TIMINGS.get(detail);
    const cause: EventCause =
      detail >= FIRST_OF_MODEL
        ? { type: "phase", id: this.#narrator.causeName(detail) }
        : { ...this.#cause(note), ...(timing && { timing }) };
    const list = this.#lists.get(subject);
    const shown = [from, to].map((value) => (list ? `${nameNow(list, value, memory)}` : brief(value, to - from)));
    return {
      type: "change",
      name,
      from,
      to,
      ...(list && { names: shown }),
      cause,
      ...(this.#unrecorded.has(subject) && { routine: true, recorded: false }),
      text: `${name} ${shown.join(" -> ")}`,
    };
  }

  #said({ subject, detail, x: actor }: CausedNote, memory: DataView): TraceEvent {
    const { path, owner, saying } = this.#compiled.sites[subject];
    const { words, lists } = saying as Saying;
    const values = lists.map((list, index) => this.#told(memory.getFloat64(detail + 8 * index, true), list, memory));
    const text = words.map((word, index) => word + (values[index] ?? "")).join("");
    return { type: "say", id: dotted(path), ...(owner.parent && { entity: actorId(owner, actor) }), text };
  }

  /** A value that failed is NaN. */
  #told(value: number, list: NameList | undefined, memory: DataView): string {
    if (Number.isNaN(value)) return "?";
    if (!list) return brief(value, 1);
    const name = nameNow(list, value, memory);
    return list.kind && value >= 0 && typeof name === "string" ? this.#title(list.kind, value, memory) : `${name}`;
  }

  #incident(note: CausedNote, memory: DataView): TraceEvent {
    const { id } = this.#compiled.tallied[note.subject];
    const kind = this.#compiled.symbols.incidents.get(id)?.kind;
    const scope = kind ? idAt(kind, note.detail, memory) : "world";
    const title = kind ? this.#title(kind, note.detail, memory) : scope;
    const place = kind?.parent ? ` (${title})` : "";
    // Site 0 is the engine: the incident's own roll, duration or condition.
    const cause = note.site === 0 ? null : this.#cause(note);
    const incident = this.#loaded.document.incidents[id];
    if (note.kind === Note.IncidentResolved) {
      const lasted = [incident.duration, incident.until, incident.while_active, incident.on_resolve].some(
        (key) => key !== undefined,
      );
      return {
        type: "incident.resolved",
        id,
        scope,
        cause,
        ...(!lasted && { routine: true }),
        text: `${id} ends${place}.`,
      };
    }
    const text = this.#text(incident.text)?.replaceAll("{scope}", () => title);
    return { type: "incident.raised", id, scope, cause, text: text ?? `${id} begins${place}.` };
  }

  #card({ subject, detail }: CausedNote): TraceEvent {
    const { id } = this.#compiled.tallied[subject];
    const option = detail < 0 ? null : this.#compiled.tallied[detail].id;
    const card = this.#loaded.document.cards[id];
    const label = option === null ? undefined : card.options?.[option].label;
    const lead = typeof label === "object" && "fr" in label ? this.#text(ANSWER) : ANSWER.en;
    const answer = option === null ? undefined : `${lead} ${this.#text(label) ?? option}`;
    const sentences = [this.#text(card.title) ?? id, this.#text(card.text), answer].filter(
      (part) => part !== undefined,
    );
    const text = sentences.map((sentence) => (/[\p{L}\p{N}]$/u.test(sentence) ? `${sentence}.` : sentence)).join(" ");
    return { type: "card", id, deck: card.deck, option, text };
  }
}
