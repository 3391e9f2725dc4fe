import type { JSX } from "preact";
import { Ending } from "./ending/ending.tsx";
import { MainMenu, PauseMenu } from "./menu/menu.tsx";
import { Notices } from "./papers/notices.tsx";
import { Desk } from "./screen/desk.tsx";
import { current, isMenuOpen } from "./state/current.ts";

function Scene(): JSX.Element {
  if (!current.value) return <MainMenu />;
  const { term, key } = current.value;
  return (
    <>
      {term.game.ending ? <Ending key={key} term={term} /> : <Desk key={key} />}
      {isMenuOpen.value && <PauseMenu />}
    </>
  );
}

export function App(): JSX.Element {
  return (
    <>
      <div class="wood" />
      <Scene />
      <Notices />
    </>
  );
}
