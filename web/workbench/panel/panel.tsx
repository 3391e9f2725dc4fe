// Everything that changes the scenario: beside the results, or on a narrow screen in a sheet below them.
import type { JSX } from "preact";
import { loaded } from "../state/loading.ts";
import { isUnfolded, type Tab, tab } from "../state/panel.ts";
import { draft, visit } from "../state/view.ts";
import { Icon } from "../widgets/icon.tsx";
import { lazily } from "../widgets/lazily.tsx";
import { Tabs } from "../widgets/tabs.tsx";
import { BatchFields } from "./batch-fields.tsx";
import { Overlays } from "./overlays.tsx";
import { Problems } from "./problems.tsx";
import { Sliders } from "./sliders.tsx";
import { Source } from "./source.tsx";
import "./panel.css";

const Editor = lazily("the editor", async () => (await import("../editor/editor.tsx")).Editor);
const Variants = lazily("the variants", async () => (await import("./variants.tsx")).Variants);

const TABS: Record<Tab, string> = { parameters: "Parameters", text: "Text" };

function choose(chosen: Tab): void {
  tab.value = chosen;
  isUnfolded.value = true;
}

function Head(): JSX.Element {
  return (
    <div class="panel-head">
      <Tabs label="Ways to edit" names={TABS} chosen={tab.value} controls="panel-body" onChoose={choose} />
      <Source />
      <button
        type="button"
        class="button quiet panel-fold"
        aria-label="Show the panel"
        aria-expanded={isUnfolded.value}
        onClick={() => (isUnfolded.value = !isUnfolded.value)}
      >
        <Icon name="up" />
      </button>
    </div>
  );
}

export function Panel(): JSX.Element {
  return (
    <aside class="panel" aria-label="Scenario" data-tab={tab.value} data-unfolded={isUnfolded.value}>
      <Head />
      <div id="panel-body" class="panel-body" role="tabpanel" aria-labelledby={`tab-${tab.value}`}>
        {tab.value === "text" ? (
          <Editor />
        ) : (
          <>
            <BatchFields />
            <Overlays />
            {(loaded.value?.document.variants || draft.value.variant) && <Variants />}
            <Sliders key={visit.value} />
          </>
        )}
      </div>
      <Problems />
    </aside>
  );
}
