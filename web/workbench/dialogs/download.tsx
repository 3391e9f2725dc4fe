import type { ComponentChildren, JSX } from "preact";
import { useEffect, useMemo } from "preact/hooks";
import { shellWord } from "../../../src/page/helpers.ts";
import { problemsOf } from "../../../src/page/scenario.ts";
import { type Choices, precisionRequest } from "../draft/address.ts";
import { bundleFile, bundleOf, mergedFile } from "../draft/bundle.ts";
import { useAnswer } from "../hooks.ts";
import { settled } from "../state/loading.ts";
import { messageOf } from "../state/notices.ts";
import { view } from "../state/view.ts";
import type { DialogContents } from "../widgets/dialog.tsx";
import { Icon } from "../widgets/icon.tsx";
import "./forms.css";

/** The page's choices, which no file holds. */
function flagsOf(choices: Choices): string[] {
  const { runs, seed } = choices;
  return Object.entries({ runs, ...precisionRequest(choices), seed }).flatMap(([flag, value]) =>
    value === undefined ? [] : [`--${flag}`, ...(value === true ? [] : [`${value}`])],
  );
}

async function prepare(): Promise<{ written: File; entry: string; paths: string[]; merged?: File }> {
  const { draft, names } = await settled();
  const bundle = await bundleOf(draft, names);
  const merged = await mergedFile(draft).catch((error) => void problemsOf(error));
  return { written: bundleFile(bundle), entry: bundle.entry, paths: [...bundle.files.keys()], merged };
}

function Command({ file, variant }: { file: string; variant?: string }): JSX.Element {
  const words = [file.replace(/^-/, "./-"), ...(variant ? ["--variant", variant] : []), ...flagsOf(view.value)];
  return <code>tickwright run {words.map(shellWord).join(" ")}</code>;
}

function Choice({ title, file, children }: { title: string; file: File; children: ComponentChildren }): JSX.Element {
  const url = useMemo(() => URL.createObjectURL(file), [file]);
  useEffect(() => () => URL.revokeObjectURL(url), [url]);
  return (
    <section class="dialog-choice">
      <h3>{title}</h3>
      <p class="muted">{children}</p>
      <a class="button" href={url} download={file.name}>
        <Icon name="download" /> {file.name}
      </a>
    </section>
  );
}

export function Download(_: DialogContents): JSX.Element {
  const { value, failure } = useAnswer(prepare, [], messageOf);
  if (failure) return <p class="notice error">There is nothing to download: {failure}</p>;
  if (!value) return <p class="placeholder">Gathering the files…</p>;
  const { written, entry, paths, merged } = value;
  return (
    <div class="dialog-form">
      <Choice title="As written" file={written}>
        {paths.length > 1 ? `With their comments: ${paths.join(", ")}.` : "With its comments."} Play it with{" "}
        <Command file={entry} variant={view.value.draft.variant} />.
      </Choice>
      {merged && (
        <Choice title="Merged" file={merged}>
          Every value in one file that extends nothing, without comments. Play it with <Command file={merged.name} />.
        </Choice>
      )}
    </div>
  );
}
