// The ways in which a user changes the draft.
import { effect, signal } from "@preact/signals";
import { type Draft, withText } from "../draft/draft.ts";
import { type Parameter, withParameter } from "../draft/parameters.ts";
import { checked, editsUnderWay, markAsTyped, settled } from "./loading.ts";
import { reportAs } from "./notices.ts";
import { change, draft, visit } from "./view.ts";

let queue: Promise<void> = Promise.resolve();

/** One at a time, each on the draft that the last one left. If typing overtakes one, it is made again. */
export function editDraft(edit: (draft: Draft) => Promise<Draft>): Promise<void> {
  const askedIn = visit.peek();
  async function apply(): Promise<void> {
    if (visit.peek() !== askedIn) return;
    const before = draft.peek();
    const after = await edit(before);
    if (draft.peek() !== before) return apply();
    if (after !== before) change({ draft: after });
  }
  editsUnderWay.value = editsUnderWay.peek() + 1;
  queue = queue
    .then(apply)
    .catch(reportAs("Nothing was changed"))
    .finally(() => editsUnderWay.value--);
  return queue;
}

export function typeText(name: string, text: string): void {
  const typed = withText(draft.peek(), name, text);
  markAsTyped(typed);
  change({ draft: typed });
}

/** Where sliders have been put, until a loaded scenario says so itself. A value that is an error stays here. */
export const moved = signal<ReadonlyMap<string, number>>(new Map());

let writing = 0;

// Once the text loads again, it alone says where each slider is.
effect(() => {
  const { errors, visit: checkedVisit } = checked.value ?? {};
  if (checkedVisit !== visit.value || (errors?.length === 0 && writing === 0)) forgetMoves();
});

function forgetMoves(): void {
  if (moved.peek().size > 0) moved.value = new Map();
}

export async function moveParameter(parameter: Parameter, value: number): Promise<void> {
  // Until another scenario has loaded, the sliders are still those of the one before.
  if (checked.peek()?.visit !== visit.peek()) return;
  moved.value = new Map(moved.peek()).set(parameter.name, value);
  writing++;
  // Only the latest position is written, however many came while the last edit was being made.
  await editDraft((now) =>
    withParameter(now, parameter, moved.peek().get(parameter.name) ?? value).catch((error) => {
      forgetMoves();
      throw error;
    }),
  );
  const { errors } = await settled();
  if (--writing === 0 && errors.length === 0) forgetMoves();
}

export function takeFiles(files: readonly File[], how: "openFiles" | "addOverlays" = "openFiles"): void {
  if (files.length === 0) return;
  import("./opening.ts").then((opening) => opening[how](files)).catch(reportAs("Nothing was opened"));
}
