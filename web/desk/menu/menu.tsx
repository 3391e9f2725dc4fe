// The menu: a folder with its choices on the cover, and the chosen form on a sheet beside it.
import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Emblem, Pen } from "../art/objects.tsx";
import { PRESET } from "../game/republic.ts";
import { t } from "../locale.ts";
import { useFocusOnMount } from "../papers/parts.tsx";
import { autosaveToContinue } from "../saves/autosaves.ts";
import { isMenuOpen, quitToMenu, resumeTerm } from "../state/current.ts";
import { MENU } from "../text/menu.ts";
import { useTask } from "./controls.tsx";
import { NewGame } from "./new-game.tsx";
import { Brief, Credits, Help, Scoring, Telegrams } from "./notes.tsx";
import { LanguageSwitch, SettingsForm } from "./settings.tsx";
import { LoadSlots, SaveSlots, Summary } from "./slots.tsx";
import { Export, Import } from "./transfer.tsx";
import "./menu.css";
import "./sheet.css";

const FORMS = {
  new: NewGame,
  telegrams: Telegrams,
  scoring: Scoring,
  save: SaveSlots,
  load: LoadSlots,
  export: Export,
  import: Import,
  settings: SettingsForm,
  credits: Credits,
};
type Form = keyof typeof FORMS;

function Sheet({ form, onBack }: { form: Form; onBack(): void }): JSX.Element {
  const Contents = FORMS[form];
  return (
    <section ref={useFocusOnMount()} class="paper sheet" tabIndex={-1} aria-labelledby="sheet-title">
      <header>
        <h2 id="sheet-title">{t(MENU[form])}</h2>
        <button type="button" class="typed" onClick={onBack}>
          {t(MENU.back)}
        </button>
      </header>
      <Contents />
    </section>
  );
}

interface FolderProps {
  forms: Form[];
  first?: JSX.Element | false;
  last: JSX.Element;
  /** What lies beside the folder until a form is chosen. */
  children: JSX.Element;
}

const STEPS: Record<string, number> = { ArrowUp: -1, ArrowDown: 1 };

function onArrow(event: KeyboardEvent): void {
  if (!(event.key in STEPS)) return;
  event.preventDefault();
  const items = [...(event.currentTarget as Element).querySelectorAll<HTMLElement>("button, a")];
  items.at((items.indexOf(event.target as HTMLElement) + STEPS[event.key]) % items.length)?.focus();
}

function Folder({ forms, first, last, children }: FolderProps): JSX.Element {
  const [form, setForm] = useState<Form>();
  const choices = useRef<HTMLElement>(null);
  const lastChosen = useRef<HTMLElement>(null);
  // After the sheet has gone, since on a small screen it hides the cover.
  useLayoutEffect(() => {
    if (!form) (lastChosen.current ?? choices.current?.querySelector("button"))?.focus();
  }, [form]);
  const back = (): void => {
    lastChosen.current = choices.current?.querySelector("[aria-expanded=true]") ?? null;
    setForm(undefined);
  };
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent): void => {
      if (event.key !== "Escape" || !form) return;
      event.preventDefault();
      back();
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  });
  return (
    <>
      <div class={`cover ${form ? "opened" : ""}`}>
        <strong class="imprint bad">{t(MENU.secret)}</strong>
        <Emblem />
        <h1 id="menu-title">{t(MENU.title)}</h1>
        <p>{t(MENU.tagline)}</p>
        <nav ref={choices} class="paper choices" onKeyDown={onArrow}>
          {first}
          {forms.map((one) => (
            <button key={one} type="button" aria-expanded={one === form} onClick={() => setForm(one)}>
              {t(MENU[one])}
            </button>
          ))}
          {last}
        </nav>
        <LanguageSwitch />
      </div>
      {form ? <Sheet key={form} form={form} onBack={back} /> : children}
    </>
  );
}

function Continue({ text }: { text: string }): JSX.Element {
  const { run, outcome } = useTask();
  return (
    <>
      <button type="button" onClick={() => run(() => resumeTerm(text))}>
        {t(MENU.continue)} <Summary text={text} />
      </button>
      {outcome}
    </>
  );
}

export function MainMenu(): JSX.Element {
  const autosave = autosaveToContinue();
  return (
    <main class="stage centred">
      <div class="leather menu">
        <Folder
          forms={["new", "load", "import", "settings", "credits"]}
          first={autosave !== undefined && <Continue text={autosave.text} />}
          last={<a href={`../#scenario=${PRESET}`}>{t(MENU.workbench)}</a>}
        >
          <Brief />
        </Folder>
        <Pen />
      </div>
    </main>
  );
}

export function PauseMenu(): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="menu" aria-labelledby="menu-title" onClose={() => (isMenuOpen.value = false)}>
      <Folder
        forms={["save", "load", "export", "import", "telegrams", "scoring", "settings"]}
        first={
          <button type="button" onClick={() => dialog.current?.close()}>
            {t(MENU.resume)}
          </button>
        }
        last={
          <button type="button" onClick={quitToMenu}>
            {t(MENU.leave)}
          </button>
        }
      >
        <Help />
      </Folder>
    </dialog>
  );
}
