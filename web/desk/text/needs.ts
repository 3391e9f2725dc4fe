// The newspaper's story for each incident that shifts a sector's need.

import { both } from "./format.ts";
import { type Story, story } from "./headlines.ts";

export const NEED_EVENTS: Record<string, Story & { isGood: boolean }> = {
  dear_medicines: {
    isGood: false,
    ...story(
      both("A cure for everything but the bill", "On guérit de tout, sauf de la facture"),
      both("Chemists now keep their pills in the safe.", "Les pharmaciens rangent leurs pilules au coffre."),
    ),
  },
  tuberculosis_beaten: {
    isGood: true,
    ...story(
      both("The last cough", "La dernière quinte"),
      both("A fever hospital is to let, with fine views.", "À louer : pavillon de contagieux, belle vue."),
    ),
  },
  veterans_retire: {
    isGood: false,
    ...story(
      both("A generation downs tools", "Une génération pose ses outils"),
      both("The country has run out of presentation clocks.", "Le pays manque de pendules à offrir."),
    ),
  },
  emigrants_send_money: {
    isGood: true,
    ...story(
      both("Money orders from abroad", "Des mandats venus de loin"),
      both("The postman is the best-loved man in the Lismar.", "Le facteur est l’homme le plus aimé du Lismar."),
    ),
  },
  crowded_classrooms: {
    isGood: false,
    ...story(
      both("Three to a desk", "Trois par pupitre"),
      both("Calling the register now takes until break.", "L’appel dure désormais jusqu’à la récréation."),
    ),
  },
  gangs_take_the_docks: {
    isGood: false,
    ...story(
      both("Who runs the waterfront?", "Qui tient les quais ?"),
      both("One crate in five falls off something.", "Une caisse sur cinq tombe du camion."),
    ),
  },
  frontier_thaw: {
    isGood: true,
    ...story(
      both("Vorland’s tanks go home", "Les chars du Vorland rentrent"),
      both("The sentries have begun to swap cigarettes.", "Les sentinelles échangent des cigarettes."),
    ),
  },
  flood_of_lawsuits: {
    isGood: false,
    ...story(
      both("See you in court", "Rendez-vous au tribunal"),
      both("The next free hearing is in nine years.", "Prochaine audience libre : dans neuf ans."),
    ),
  },
  flight_from_the_land: {
    isGood: false,
    ...story(
      both("The villages pack their bags", "Les villages font leurs valises"),
      both("A cupboard in Marchel has had forty offers.", "Quarante candidats pour un placard à Marchel."),
    ),
  },
  coal_runs_thin: {
    isGood: false,
    ...story(
      both("The bottom of the scuttle", "Le fond du seau à charbon"),
      both("There is plenty more, a kilometre down.", "Il en reste beaucoup, à mille mètres de fond."),
    ),
  },
  concrete_crumbles: {
    isGood: false,
    ...story(
      both("Bridges shed their plaster", "Les ponts s’émiettent"),
      both("Lorries are asked to cross gently.", "Les camions sont priés de passer doucement."),
    ),
  },
  suburbs_spread: {
    isGood: false,
    ...story(
      both("An hour’s walk from the terminus", "À une heure du terminus"),
      both("The new estates have everything but a way out.", "Les cités neuves ont tout, sauf de quoi en sortir."),
    ),
  },
  scientists_courted: {
    isGood: false,
    ...story(
      both("Our best brains take the boat", "Nos cerveaux prennent le bateau"),
      both("Belcastre’s physicists are all learning Ismerian.", "À Belcastre, les physiciens apprennent l’ismérien."),
    ),
  },
  television_arrives: {
    isGood: false,
    ...story(
      both("An aerial on every roof", "Une antenne sur chaque toit"),
      both("Viewers are tiring of the test card.", "Le public se lasse de la mire."),
    ),
  },
  new_states: {
    isGood: false,
    ...story(
      both("Twenty new flags", "Vingt drapeaux de plus"),
      both("The Ministry has sent out for an atlas.", "Le ministère a fait acheter un atlas."),
    ),
  },
  rivers_foam: {
    isGood: false,
    ...story(
      both("The Ulne washes whiter", "L’Ulne lave plus blanc"),
      both("Anglers report very clean, dead fish.", "Les pêcheurs signalent des poissons propres, et morts."),
    ),
  },
  punched_cards: {
    isGood: true,
    ...story(
      both("A machine joins the civil service", "Une machine entre dans l’administration"),
      both("It takes no lunch, and has lost only one province.", "Elle ne déjeune pas, et n’a égaré qu’une province."),
    ),
  },
};
