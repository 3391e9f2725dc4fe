// The paper in the decision folder, and the two stamps.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { DisplayText, WaitingCard } from "../../../src/index.ts";
import { Emblem, RubberStamp, Seal } from "../art/objects.tsx";
import { type Dossier, dossierOf } from "../game/republic.ts";
import { useKeys } from "../state/keys.ts";
import { act, currentTerm, isInkWet } from "../state/session.ts";
import { FOLDER, PAPERS, STAMPS } from "../text/desk.ts";
import { date, say } from "../text/say.ts";
import { Adviser } from "./adviser.tsx";
import { Key, useArrival } from "./parts.tsx";
import "./card.css";
import "./stamps.css";
import "./stationery.css";

type Verdict = keyof typeof STAMPS;

const INK_DRIES_MILLISECONDS = 750;

export function Imprint({ option }: { option: string }): JSX.Element {
  return <strong class={`imprint ${option === "yes" ? "good" : "bad"}`}>{say(STAMPS[option as Verdict])}</strong>;
}

export function Letterhead({ paper, subject }: { paper: Dossier["paper"]; subject?: DisplayText }): JSX.Element {
  return (
    <header>
      <Emblem />
      <p>
        <b>{say(PAPERS[paper])}</b>
        {say(FOLDER.to)}
      </p>
      <p>
        <span>{say(subject)}</span>
        {date(currentTerm().day)}
      </p>
    </header>
  );
}

function Signature({ sender }: Pick<Dossier, "sender">): JSX.Element {
  const name = say(sender?.name);
  return (
    <footer>
      <p>
        <i>{name}</i>
        {say(sender?.role)}
      </p>
      <Seal
        initials={
          name
            .match(/\p{Lu}/gu)
            ?.slice(0, 2)
            .join("") ?? ""
        }
      />
    </footer>
  );
}

export function Card({ card }: { card: WaitingCard }): JSX.Element {
  const { nation } = currentTerm();
  const { paper, category, title, text, sender, options } = dossierOf(nation, card.id);
  const open = (["yes", "no"] as const).filter((verdict) => card.options.some(({ id }) => id === verdict));
  const [stamped, setStamped] = useState<Verdict>();
  const stamp = (verdict: Verdict) => () => open.includes(verdict) && setStamped((earlier) => earlier ?? verdict);
  useKeys({ y: stamp("yes"), o: stamp("yes"), n: stamp("no") });
  useLayoutEffect(() => {
    if (!stamped) return;
    isInkWet.value = true;
    const timer = setTimeout(act, INK_DRIES_MILLISECONDS, (term) => term.answer(stamped));
    return () => {
      clearTimeout(timer);
      isInkWet.value = false;
    };
  }, [stamped]);

  const button = (verdict: Verdict): JSX.Element => (
    <button
      type="button"
      class={`stamp ${verdict} ${stamped === verdict ? "in-use" : ""}`}
      disabled={!open.includes(verdict)}
      onClick={stamp(verdict)}
    >
      <RubberStamp>{say(STAMPS[verdict])}</RubberStamp>
      <span class="paper stamp-label">
        {say(options[verdict]?.label)} <Key name={say(FOLDER[verdict])} />
      </span>
    </button>
  );

  return (
    <>
      <div class="folder" data-label={say(FOLDER.label)}>
        <article
          ref={useArrival()}
          class={`paper card ${paper} ${stamped ? "stamped" : ""}`}
          tabIndex={-1}
          aria-labelledby="card-title"
        >
          <Letterhead paper={paper} subject={category} />
          <h2 id="card-title">{say(title)}</h2>
          <p class="card-text">
            <span>{say(text)}</span>
          </p>
          <Signature sender={sender} />
          {stamped && <Imprint option={stamped} />}
        </article>
      </div>
      <div class="stamps">
        {button("yes")}
        <Adviser choices={open.map((verdict) => ({ name: STAMPS[verdict], answer: verdict }))} />
        {button("no")}
      </div>
    </>
  );
}
