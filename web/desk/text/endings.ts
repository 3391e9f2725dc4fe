import { both } from "./format.ts";

/** The document that announces each way to finish. */
export const ENDINGS = {
  term_complete: {
    issuer: both("The Marchel Courier", "Le Courrier de Marchel"),
    headline: both("Five years, to the day", "Cinq ans, jour pour jour"),
    text: both(
      "At noon the President blotted a last signature, returned the seals and left the palace by the front door, which few had predicted. {He was|She was|They were} seen to wait for the tram. The desk has been cleared; the argument over what was done at it has barely begun.",
      "À midi, {le président|la présidente|le·a président·e} a séché sa dernière signature, rendu les sceaux et quitté le palais par la grande porte, ce que peu avaient prédit. On l’a {vu|vue|vu·e} attendre le tramway. Le bureau est vide ; la querelle sur ce qui s’y est décidé ne fait que commencer.",
    ),
    signature: both("From our correspondent at the palace", "De notre correspondant au palais"),
    stamp: both("Term served", "Mandat accompli"),
  },
  revolution: {
    issuer: both("The Committee of the Streets", "Le Comité des faubourgs"),
    headline: both("The palace is ours!", "Le palais est à nous !"),
    text: both(
      "Citizens! The gates gave way at dawn, and the guard has laid down its rifles. The President would not hear us from {his|her|their} window; {he has|she has|they have} now left by the kitchens. Every decree is void. Bread will be handed out in the ballroom.",
      "Citoyennes, citoyens ! Les grilles ont cédé à l’aube et la garde a mis crosse en l’air. {Le président|La présidente|Le·a président·e} refusait de nous entendre de sa fenêtre : {il est parti|elle est partie|iel est parti·e} par les cuisines. Tous les décrets sont abolis. Le pain sera distribué dans la salle de bal.",
    ),
    signature: both("Read this, and pass it on", "Lisez, et faites circuler"),
    stamp: both("Overthrown", "{Renversé|Renversée|Renversé·e}"),
  },
  coup: {
    issuer: both("Military Council of National Safety", "Conseil militaire de salut national"),
    headline: both("Communiqué No. 1", "Communiqué numéro 1"),
    text: both(
      "At 0400 the armed forces took up the duties that the government had let fall. The former President is resting in the country, for {his|her|their} own protection. The Assembly is adjourned. Curfew is at eight. The radio will play marches until further notice.",
      "À 4 heures, les forces armées ont assumé les devoirs que le gouvernement avait désertés. {L’ancien président|L’ancienne présidente|L’ancien·ne président·e} se repose à la campagne, pour sa propre sécurité. L’Assemblée est ajournée. Couvre-feu à 20 heures. La radio diffusera des marches jusqu’à nouvel ordre.",
    ),
    signature: both("By order of the General Staff", "Par ordre de l’état-major"),
    stamp: both("Deposed", "{Déposé|Déposée|Déposé·e}"),
  },
  default: {
    issuer: both("Stabilisation Fund of the Concord", "Fonds de stabilisation de la Concorde"),
    headline: both("Notice of default", "Constat de défaut"),
    text: both(
      "The Republic having failed to honour the coupon due this day, its customs, railways and gold pass to the Fund’s commissioners. The President’s resignation has been typed for {him|her|them}. The furniture, including one desk, will be sold on Thursday.",
      "La République n’ayant pas honoré le coupon échu ce jour, ses douanes, ses chemins de fer et son or passent aux commissaires du Fonds. La démission {du président|de la présidente|du·de la président·e} est déjà dactylographiée. Le mobilier, dont un bureau, sera vendu jeudi.",
    ),
    signature: both("For the creditors", "Pour les créanciers"),
    stamp: both("Insolvent", "Insolvable"),
  },
  impeachment: {
    issuer: both("The National Assembly", "L’Assemblée nationale"),
    headline: both("Act of impeachment", "Acte de destitution"),
    text: both(
      "Whereas the President swore to guard the liberties of the people, and has kept them under lock and key; and whereas {he has|she has|they have} lost the nation’s confidence; the Assembly removes {him|her|them} from office. The seals shall be returned by nightfall.",
      "Considérant que {le président|la présidente|le·a président·e} avait juré de garder les libertés, et qu’{il|elle|iel} les a gardées sous clef ; considérant qu’{il|elle|iel} a perdu la confiance de la nation ; l’Assemblée {le|la|le·a} démet de ses fonctions. Les sceaux seront rendus avant la nuit.",
    ),
    signature: both("Carried in public session", "Adopté en séance publique"),
    stamp: both("Removed", "{Destitué|Destituée|Destitué·e}"),
  },
};

export const REVIEW = {
  open: both("Read history’s verdict", "Lire le jugement de l’histoire"),
  edition: both("Special edition: the reckoning", "Édition spéciale : le bilan"),
  known: both("History will know {him|her|them} as", "Le nom que l’histoire lui gardera"),
  score: both("{score} of 100", "{score} sur 100"),
  legacy: both(
    "Legacy: a deficit of {deficit} of GDP before interest, unmet needs included. Each point of it cost {cost}.",
    "Ardoise : un déficit de {deficit} du PIB hors intérêts, besoins non couverts compris. Chaque point en a coûté {cost}.",
  ),
  served: both("{days} days in office", "{days} jours au pouvoir"),
  change: both("from {from} to {to}", "de {from} à {to}"),
  weightiest: both("The five weightiest decisions", "Les cinq décisions qui ont le plus pesé"),
  method: both(
    "Each against the other answer, at its widest over the next year.",
    "Écart maximal avec l’autre réponse, dans l’année qui suit.",
  ),
  none: both("No paper was ever stamped.", "Aucun dossier n’a été tamponné."),
  reread: both("The last day", "Le dernier jour"),
  again: both("Play again", "Rejouer"),
  fault: both(
    "The simulation met an error and cannot go on.",
    "La simulation a rencontré une erreur et ne peut pas continuer.",
  ),
};
