// The stories of what happens in the world, and a second way to tell each movement.

import { both } from "./format.ts";
import { type MOVES, type Story, story } from "./headlines.ts";
import { NEED_EVENTS } from "./needs.ts";

/** By the scenario's incident. */
export const EVENTS: Record<string, Story & { isGood: boolean }> = {
  ...NEED_EVENTS,
  world_slump: {
    isGood: false,
    ...story(
      both("Crash on the world’s exchanges", "Krach sur les places mondiales"),
      both(
        "Our exporters are told to keep their samples.",
        "Nos exportateurs sont priés de garder leurs échantillons.",
      ),
    ),
  },
  world_boom: {
    isGood: true,
    ...story(
      both("The whole world is buying", "Le monde entier achète"),
      both("Saint-Orvan has run out of crates.", "Saint-Orvan n’a plus une caisse vide."),
    ),
  },
  bond_panic: {
    isGood: false,
    ...story(
      both("No takers for the Treasury’s paper", "Le papier du Trésor boudé"),
      both("The auctioneer waited an hour, then went home.", "Le commis a attendu une heure, puis il est rentré."),
    ),
  },
};

export const SEQUELS: typeof MOVES = {
  opinion: [
    story(
      both("Cheers in the provinces", "La province applaudit"),
      both(
        "At {value} in the polls, the President is stopped for autographs.",
        "À {value} dans les sondages, on signe des autographes.",
      ),
    ),
    story(
      both("The country sulks", "Le pays fait la tête"),
      both("Approval is down to {value}. A speech is feared.", "La cote tombe à {value}. On redoute un discours."),
    ),
  ],
  stability: [
    story(
      both("A budget passes before midnight", "Un texte voté avant minuit"),
      both("The ushers cannot remember the like.", "De mémoire d’huissier, c’est du jamais-vu."),
    ),
    story(
      both("Talk of a reshuffle", "Rumeurs de remaniement"),
      both("Nobody in the cabinet dares go on holiday.", "Plus un ministre n’ose partir en vacances."),
    ),
  ],
  order: [
    story(
      both("Burglars out of work", "Les cambrioleurs au chômage"),
      both("A bicycle has stood unlocked since Tuesday.", "Un vélo attend sans antivol depuis mardi."),
    ),
    story(
      both("Shutters come down at dusk", "On baisse le rideau au crépuscule"),
      both("The price of large dogs has doubled.", "Le prix des gros chiens a doublé."),
    ),
  ],
  civil_rights: [
    story(
      both("The censor takes up gardening", "Le censeur se met au jardinage"),
      both("This paragraph appears in full.", "Ce paragraphe paraît en entier."),
    ),
    story(
      both("A click on the line", "Un déclic sur la ligne"),
      both("Subscribers are asked to speak more slowly.", "Les abonnés sont priés de parler moins vite."),
    ),
  ],
  economy: [
    story(
      both("Night shifts are back", "Retour des équipes de nuit"),
      both("Foremen have been heard to say please.", "On a entendu des contremaîtres dire s’il vous plaît."),
    ),
    story(
      both("Sales come early this year", "Des soldes avant l’heure"),
      both("The Grand Bazaar has let its doorman go.", "Le Grand Bazar a remercié son portier."),
    ),
  ],
  hard_power: [
    story(
      both("New steel on the frontier", "De l’acier neuf à la frontière"),
      both("Vorland’s attaché has asked for more film.", "L’attaché du Vorland a redemandé de la pellicule."),
    ),
    story(
      both("The fleet stays in port", "La flotte reste à quai"),
      both("The Admiralty blames the weather, which is fine.", "L’Amirauté accuse le temps, qui est au beau."),
    ),
  ],
  soft_power: [
    story(
      both("The world comes to call", "Le monde nous rend visite"),
      both("The red carpet has had to be relaid.", "Il a fallu changer le tapis rouge."),
    ),
    story(
      both("Left off the guest list", "Rayés de la liste des invités"),
      both("The Ministry says that it was busy that day.", "Le ministère assure qu’il était pris ce jour-là."),
    ),
  ],
  unrest: [
    story(
      both("Strike ballot in Dravenne", "Dravenne vote la grève"),
      both("Paint and bedsheets are in short supply.", "La peinture et les draps commencent à manquer."),
    ),
    story(
      both("Back to work", "Le travail reprend"),
      both("The paving stones have been put back.", "Les pavés ont été remis à leur place."),
    ),
  ],
  army_loyalty: [
    story(
      both("The generals come to dinner", "Les généraux viennent dîner"),
      both("They left their sidearms with their coats.", "Ils ont laissé leurs armes au vestiaire."),
    ),
    story(
      both("A salute is missed", "Un salut oublié"),
      both("The colonel in question pleads a stiff arm.", "Le colonel en cause invoque une crampe."),
    ),
  ],
};
