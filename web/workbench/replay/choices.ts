// What the reader has chosen to see in a replay. It lives in the address, so a reload and a link show the same.
import { computed } from "@preact/signals";
import { createContext } from "preact";
import { useContext, useMemo } from "preact/hooks";
import type { ReplayKind, ReplayView } from "../draft/address.ts";
import { changeReplayView, replayViews } from "../state/view.ts";

/** Both sides of a pair share their choices. */
export const WhichReplay = createContext<ReplayKind>("run");

type Choice<Key extends keyof ReplayView> = [ReplayView[Key], (value: ReplayView[Key]) => void];

/** As `useState`. The value is undefined until it is chosen, and may name something that this run lacks. */
export function useChoice<Key extends keyof ReplayView>(key: Key): Choice<Key> {
  const kind = useContext(WhichReplay);
  const chosen = useMemo(() => computed(() => replayViews.value[kind]?.[key]), [kind, key]);
  return [chosen.value, (value) => changeReplayView(kind, { [key]: value })];
}
