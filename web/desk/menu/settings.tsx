import type { JSX } from "preact";
import { t } from "../locale.ts";
import { isStorageFailing } from "../saves/slots.ts";
import { changeSettings, settings } from "../settings.ts";
import { both, LANGUAGES } from "../text/format.ts";
import { SAVES, SETTINGS } from "../text/menu.ts";
import { keysOf } from "../text/names.ts";

const OWN_NAMES = both("English", "Français");
const SWITCHES = { isSlow: SETTINGS.slow, hasAdviser: SETTINGS.adviser, hasShortcuts: SETTINGS.shortcuts };

export function LanguageSwitch(): JSX.Element {
  return (
    <fieldset class="languages" aria-label={t(SETTINGS.language)}>
      {LANGUAGES.map((language) => (
        <button
          key={language}
          type="button"
          lang={language}
          aria-pressed={language === settings.value.language}
          onClick={() => changeSettings({ language })}
        >
          {OWN_NAMES[language]}
        </button>
      ))}
    </fieldset>
  );
}

export function SettingsForm(): JSX.Element {
  return (
    <>
      <fieldset class="ticks">
        <legend>{t(SETTINGS.language)}</legend>
        {LANGUAGES.map((language) => (
          <label key={language} lang={language}>
            <input
              type="radio"
              name="language"
              checked={language === settings.value.language}
              onChange={() => changeSettings({ language })}
            />
            {OWN_NAMES[language]}
          </label>
        ))}
      </fieldset>
      <div class="ticks stacked">
        {keysOf(SWITCHES).map((key) => (
          <label key={key}>
            <input
              type="checkbox"
              checked={settings.value[key]}
              onChange={() => changeSettings({ [key]: !settings.value[key] })}
            />
            {t(SWITCHES[key])}
          </label>
        ))}
      </div>
      {isStorageFailing.value && <p class="outcome bad">{t(SAVES.unstored)}</p>}
    </>
  );
}
