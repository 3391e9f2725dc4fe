// Lets a worker do a run's searches, so that the thread that traces the run only has to follow them.
import { Candidate, Choosing, NO_ENDING, Reply } from "../generated/layout.ts";
import type { Instance } from "./instance.ts";

/** For each search in turn, the bytes of its reply and of its candidates. */
export type SearchLog = Uint8Array[][];

function outcomeIn(instance: Instance, candidates: number): Uint8Array[] {
  const list = instance.field(Choosing, instance.programField("choosing"), "candidates");
  const { buffer } = instance.view;
  return [
    new Uint8Array(buffer, instance.core.lastReply(), Reply.size),
    new Uint8Array(buffer, instance.item(Candidate, list, 0), candidates * Candidate.size),
  ];
}

const offerCountOf = (instance: Instance): number =>
  instance.field(Choosing, instance.programField("choosing"), "offerCount");

/** Of the run's first `ticks` ticks. */
export function logSearches(instance: Instance, run: number, ticks: number): SearchLog {
  const log: SearchLog = [];
  instance.aroundSearch = (search) => {
    const count = offerCountOf(instance);
    search();
    log.push(outcomeIn(instance, count).map((bytes) => bytes.slice()));
  };
  instance.attempt(() => {
    instance.core.startTraced(run);
    for (let tick = 0; tick < ticks && instance.runField("ending") === NO_ENDING; tick++) instance.core.tickTraced();
  });
  return log;
}

/** The instance must be of the same job, and about to start the same run. */
export function followSearches(instance: Instance, log: SearchLog): void {
  let next = 0;
  instance.aroundSearch = (search) => {
    const known = log[next++];
    if (!known) return search();
    for (const [part, bytes] of outcomeIn(instance, offerCountOf(instance)).entries()) bytes.set(known[part]);
  };
}
