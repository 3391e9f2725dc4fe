import type { JSX } from "preact";
import { Ending } from "./ending/ending.tsx";
import { MainMenu, PauseMenu } from "./menu/menu.tsx";
import { Desk } from "./papers/desk.tsx";
import { Notices } from "./papers/notices.tsx";
import { isMenuOpen, session } from "./state/session.ts";

function Scene(): JSX.Element {
  if (!session.value) return <MainMenu />;
  const { term, sitting } = session.value;
  return (
    <>
      {term.game.ending ? <Ending key={sitting} term={term} /> : <Desk key={sitting} />}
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
