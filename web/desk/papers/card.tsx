// The paper in the decision folder, and the two stamps.
import type { JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import type { DisplayText, WaitingCard } from "../../../src/index.ts";
import { Emblem, RubberStamp, Seal } from "../art/objects.tsx";
import { type CardDetails, cardDetailsOf } from "../game/republic.ts";
import { date, t } from "../locale.ts";
import { currentTerm, isStamping, updateTerm } from "../state/current.ts";
import { useKeys } from "../state/keys.ts";
import { FOLDER, PAPERS, STAMPS } from "../text/desk.ts";
import { Adviser } from "./adviser.tsx";
import { Key, useFocusOnMount } from "./parts.tsx";
import "./card.css";
import "./stamps.css";
import "./stationery.css";

type StampId = keyof typeof STAMPS;

const STAMPING_MILLISECONDS = 750;

export function Imprint({ option }: { option: string }): JSX.Element {
  return <strong class={`imprint ${option === "yes" ? "good" : "bad"}`}>{t(STAMPS[option as StampId])}</strong>;
}

export function Letterhead({ paper, subject }: { paper: CardDetails["paper"]; subject?: DisplayText }): JSX.Element {
  return (
    <header>
      <Emblem />
      <p>
        <b>{t(PAPERS[paper])}</b>
        {t(FOLDER.to)}
      </p>
      <p>
        <span>{t(subject)}</span>
        {date(currentTerm().day)}
      </p>
    </header>
  );
}

function Signature({ sender }: Pick<CardDetails, "sender">): JSX.Element {
  const name = t(sender?.name);
  return (
    <footer>
      <p>
        <i>{name}</i>
        {t(sender?.role)}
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
  const { paper, category, title, text, sender, options } = cardDetailsOf(nation, card.id);
  const open = (["yes", "no"] as const).filter((option) => card.options.some(({ id }) => id === option));
  const [stamped, setStamped] = useState<StampId>();
  const stamp = (option: StampId) => () => open.includes(option) && setStamped((earlier) => earlier ?? option);
  useKeys({ y: stamp("yes"), o: stamp("yes"), n: stamp("no") });
  useLayoutEffect(() => {
    if (!stamped) return;
    isStamping.value = true;
    const timer = setTimeout(updateTerm, STAMPING_MILLISECONDS, (term) => term.answer(stamped));
    return () => {
      clearTimeout(timer);
      isStamping.value = false;
    };
  }, [stamped]);

  const button = (option: StampId): JSX.Element => (
    <button
      type="button"
      class={`stamp ${option} ${stamped === option ? "in-use" : ""}`}
      disabled={!open.includes(option)}
      onClick={stamp(option)}
    >
      <RubberStamp>{t(STAMPS[option])}</RubberStamp>
      <span class="paper stamp-label">
        {t(options[option]?.label)} <Key name={t(FOLDER[option])} />
      </span>
    </button>
  );

  return (
    <>
      <div class="folder" data-label={t(FOLDER.label)}>
        <article
          ref={useFocusOnMount()}
          class={`paper card ${paper} ${stamped ? "stamped" : ""}`}
          tabIndex={-1}
          aria-labelledby="card-title"
        >
          <Letterhead paper={paper} subject={category} />
          <h2 id="card-title">{t(title)}</h2>
          <p class="card-text">
            <span>{t(text)}</span>
          </p>
          <Signature sender={sender} />
          {stamped && <Imprint option={stamped} />}
        </article>
      </div>
      <div class="stamps">
        {button("yes")}
        <Adviser choices={open.map((option) => ({ name: STAMPS[option], answer: option }))} />
        {button("no")}
      </div>
    </>
  );
}
