// From the address to the view. An address that cannot be followed changes nothing.
import { own } from "../../../src/page/helpers.ts";
import { InputError, PRESETS, unknown } from "../../../src/page/scenario.ts";
import { type Address, type Choices, readAddress } from "../draft/address.ts";
import { type Draft, presetDraft } from "../draft/draft.ts";
import { recall } from "../draft/storage.ts";
import { storedDraft } from "../draft/stored-drafts.ts";
import { diskDraft } from "./disk.ts";
import { settled } from "./loading.ts";
import { notify, reportAs } from "./notices.ts";
import { open, type View, viewOfStored, visit } from "./view.ts";

const FIRST_SCENARIO = "journey/classic-balanced";

function homeDraft(): Draft {
  return diskDraft() ?? presetDraft(FIRST_SCENARIO);
}

/** The scenario on disk, or else the draft last worked on, or else the first preset. */
function homeView(): View {
  const last = diskDraft() ? undefined : storedDraft(`${recall("last")}`);
  return last ? viewOfStored(last) : { draft: homeDraft() };
}

function withNames(base: Draft, { scenario, with: overlays = [], variant }: Address): Draft {
  const draft = { ...base, main: scenario ?? base.main, overlays, variant };
  const strays = [draft.main, ...overlays].filter((name) => !PRESETS.has(name) && own(draft.files, name) === undefined);
  if (strays.length === 0) return draft;
  throw new InputError(strays.map((name) => ({ message: unknown("preset", name, PRESETS.keys()) })));
}

function choicesIn({ scenario, with: overlays, variant, draft, share, ...choices }: Address): Choices {
  return choices;
}

function viewAt(address: Address): View {
  if (address.draft === undefined) {
    const base = address.scenario === undefined ? homeDraft() : presetDraft(address.scenario);
    return { draft: withNames(base, address), ...choicesIn(address) };
  }
  const kept = storedDraft(address.draft);
  if (kept) return { ...viewOfStored(kept), ...choicesIn(address) };
  throw new InputError({
    message: "it names a draft that this browser does not have; Share makes a link that works anywhere",
  });
}

async function followLink(share: string, address: Address): Promise<void> {
  const { hash } = location;
  const { driftOf, unpackLink } = await import("../draft/link.ts");
  const shared = await unpackLink(share, { main: address.scenario ?? FIRST_SCENARIO, overlays: address.with ?? [] });
  if (hash !== location.hash) return;
  const draft = withNames(shared.draft, address);
  open({ draft, ...choicesIn(address) });

  const { errors, loaded } = await settled();
  const drift = driftOf(shared, errors.length > 0 ? undefined : loaded?.hash);
  if (drift.length > 0 && hash === location.hash) notify({ topic: "link", tone: "warning", text: drift.join("\n") });
}

async function followAddress(): Promise<void> {
  try {
    const address = readAddress(location.hash);
    if (address.share !== undefined) await followLink(address.share, address);
    else if (location.hash === "") open(homeView(), "replace");
    else open(viewAt(address));
  } catch (error) {
    if (visit.peek() === 0) open(homeView());
    reportAs("This address was not opened", "address")(error);
  }
}

export function startNavigation(): void {
  addEventListener("hashchange", followAddress);
  void followAddress();
}
