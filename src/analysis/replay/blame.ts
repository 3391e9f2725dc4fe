import type { EventCause } from "../../engine/events.ts";
import { printable } from "../../scenario/problem.ts";

/** Where a change came from, and the statement that made it. */
export function blame({ type, id, entity, statement, timing }: EventCause): string {
  if (type === "phase") return id;
  const source = `${type === "rule" ? id : `${type} ${id}`}${entity ? ` (${entity})` : ""}`;
  const lead = timing === "share" ? "a share of " : timing === "expiry" ? "the end of " : "";
  return printable(`${source}: ${lead}${statement}`);
}
