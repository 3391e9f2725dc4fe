// A run's trace. It loads after the first view.

export { nameIn, placeIn } from "../compiler/ir/lists.ts";
export { isReused } from "../compiler/ir/rosters.ts";
export { type EntitySymbol, entityPath, type NameList, ownerOf } from "../compiler/ir/symbols.ts";
export type { WeighedOption } from "../engine/choice-events.ts";
export { decidingWords } from "../engine/deciding.ts";
export type { EventCause } from "../engine/events.ts";
export type { RunError } from "../engine/faults.ts";
export { listsOfColumns } from "../engine/lists.ts";
export type { LinkMap } from "../engine/maps.ts";
export { type Cards, type PileHistory, sizeOf } from "../engine/piles.ts";
export { type ReplayEvent, type Trace, traceRun } from "../engine/replay.ts";
export type { Journey } from "../models/journey/schema.ts";
export { Values } from "../play/values.ts";
export { describeRunError } from "../report/errors.ts";
