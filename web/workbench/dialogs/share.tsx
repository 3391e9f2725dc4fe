import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { counted } from "../../../src/page/helpers.ts";
import { useAnswer } from "../hooks.ts";
import { messageOf } from "../state/notices.ts";
import { shareLink } from "../state/sharing.ts";
import { view } from "../state/view.ts";
import type { DialogContents } from "../widgets/dialog.tsx";
import "./forms.css";

/** What mail and chat programs can be trusted to carry whole. */
const SAFE_LENGTH = 2000;

export function Share(_: DialogContents): JSX.Element {
  const { value: link, failure } = useAnswer(shareLink, [], messageOf);
  const [status, setStatus] = useState("");
  const field = useRef<HTMLInputElement>(null);

  async function copy(): Promise<void> {
    field.current?.select();
    try {
      await navigator.clipboard.writeText(link ?? "");
      setStatus("Copied.");
    } catch {
      setStatus("The browser would not copy it. It is selected, so copy it by hand.");
    }
  }

  if (failure) return <p class="notice error">There is no link: {failure}</p>;
  if (!link) return <p class="placeholder">Making the link…</p>;
  return (
    <div class="dialog-form">
      <p>
        This link reproduces the batch{view.value.run !== undefined && " and the replay"}, with your edits and your own
        files. They are in the link itself: nothing is uploaded.
      </p>
      <div class="dialog-row">
        <input ref={field} readOnly aria-label="Link" value={link} onFocus={() => field.current?.select()} />
        <button type="button" class="button primary" onClick={copy}>
          Copy
        </button>
      </div>
      <p class="muted" role="status">
        {counted(link.length, "character")}. {status}
      </p>
      {link.length > SAFE_LENGTH && (
        <p class="notice warning">Some programs cut a link this long. Sending the files is safer.</p>
      )}
      {["127.0.0.1", "localhost"].includes(location.hostname) && (
        <p class="muted">
          This address is your own machine's. The part from <code>#</code> on works in any other workbench.
        </p>
      )}
    </div>
  );
}
