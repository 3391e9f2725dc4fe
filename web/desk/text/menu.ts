import { both } from "./format.ts";

export const MENU = {
  title: both("The Desk", "Le Bureau"),
  tagline: both("Five years in office, one signature at a time.", "Cinq ans de pouvoir, signature après signature."),
  secret: both("Top secret", "Très secret"),
  loading: both("The files are being brought up…", "On monte les dossiers…"),
  unloadable: both(
    "The game could not be loaded. Reload the page to try again.",
    "Le jeu n’a pas pu être chargé. Rechargez la page pour réessayer.",
  ),
  continue: both("Continue", "Continuer"),
  resume: both("Resume", "Reprendre"),
  new: both("New game", "Nouvelle partie"),
  save: both("Save game", "Enregistrer"),
  load: both("Load game", "Charger"),
  export: both("Export", "Exporter"),
  import: both("Import", "Importer"),
  telegrams: both("Telegrams", "Télégrammes"),
  scoring: both("The score", "La note"),
  settings: both("Settings", "Réglages"),
  credits: both("Credits", "Générique"),
  licences: both("The fonts’ licences", "Licences des polices"),
  leave: both("Main menu", "Menu principal"),
  workbench: both("See this republic in the workbench", "Étudier cette république dans l’atelier"),
  falls: both("Four ways to fall", "Quatre façons de tomber"),
  back: both("Back", "Retour"),
  sure: both("Sure?", "Confirmer ?"),
  cancel: both("Cancel", "Annuler"),
  dismiss: both("Dismiss", "Fermer"),
};

export const BRIEF = {
  title: both("To my successor", "À qui me succédera"),
  paragraphs: [
    both(
      "Every Monday a paper will land on this desk. Stamp it. Both answers cost something.",
      "Chaque lundi, un dossier atterrira sur ce bureau. Tamponnez-le. Les deux réponses ont un prix.",
    ),
    both(
      "Every quarter they will bring you the ledger. The police feel a cut in a fortnight; the schools, in a year.",
      "Chaque trimestre, on vous portera le grand livre. La police sent une coupe en quinze jours ; l’école, en un an.",
    ),
    both(
      "Build early, and watch the needs: they will not keep still. History counts the deficit that you leave.",
      "Bâtissez tôt et surveillez les besoins : ils ne tiennent pas en place. L’histoire comptera le déficit que vous laisserez.",
    ),
    both(
      "Mind the street, the army, the Assembly and the bankers. Any one of them can show you the door.",
      "Ménagez la rue, l’armée, l’Assemblée et les banquiers : chacun peut vous montrer la porte.",
    ),
  ],
  farewell: both("The left drawer sticks. Good luck.", "Le tiroir de gauche coince. Bon courage."),
};

export const NEW_GAME = {
  country: both("Name of the country", "Nom du pays"),
  usual: both("Ulnavia", "Ulnavie"),
  pronouns: both("The press will call you", "Pour parler de vous, la presse dira"),
  oath: both(
    "{country} has a new President. {He swears|She swears|They swear} to serve for five years, or for as long as {he is|she is|they are} allowed.",
    "{country} : {le nouveau président|la nouvelle présidente|le·a président·e élu·e} jure de servir cinq ans, ou aussi longtemps qu’on {le|la|le·a} laissera faire.",
  ),
  start: both("Take office", "Entrer en fonction"),
};

export const PRONOUN_NAMES = {
  he: both("He / him", "Il"),
  she: both("She / her", "Elle"),
  they: both("They / them", "Iel"),
};

export const SETTINGS = {
  language: both("Language", "Langue"),
  slow: both("Slow time: a day lasts a minute", "Temps lent : un jour dure une minute"),
  adviser: both("An adviser who gives the odds", "Un conseiller qui estime vos chances"),
  shortcuts: both("Keyboard shortcuts", "Raccourcis clavier"),
};

export const KEYS = [
  [both("Y, N", "O, N"), both("Approve, reject", "Approuver, rejeter")],
  [both("Enter", "Entrée"), both("Next paper", "Dossier suivant")],
  [both("R", "R"), both("Acknowledge a telegram", "Accuser réception")],
  [both("Space", "Espace"), both("Pause", "Pause")],
  [both("1, 2, 3", "1, 2, 3"), both("Speed", "Vitesse")],
  [both("B, S", "B, S"), both("Open the ledger, sign it", "Ouvrir le budget, le signer")],
  [both("A", "A"), both("Ring the adviser", "Appeler le conseiller")],
  [both("Esc", "Échap"), both("Menu", "Menu")],
];

export const CREDITS = [
  both(
    "The Desk is part of Tickwright, a what-if lab for tick-based games. Each of its days is the very tick that the workbench plays by the thousand.",
    "Le Bureau fait partie de Tickwright, un laboratoire pour jeux au tour par tour. Chaque journée y suit le calcul même que l’atelier répète par milliers.",
  ),
  both("The country and all its people are invented.", "Le pays et ses habitants sont imaginaires."),
  both(
    "Set in Special Elite (Apache License 2.0), IM Fell English and Courier Prime (SIL Open Font License 1.1).",
    "Composé en Special Elite (licence Apache 2.0), IM Fell English et Courier Prime (licence SIL Open Font 1.1).",
  ),
];

export const SLOT_NAMES = {
  first: both("Slot 1", "Casier 1"),
  second: both("Slot 2", "Casier 2"),
  third: both("Slot 3", "Casier 3"),
};

export const SAVES = {
  autosave: both("Autosave", "Sauvegarde auto"),
  finished: both("(term over)", "(mandat terminé)"),
  empty: both("Empty", "Vide"),
  unreadable: both("Unreadable", "Illisible"),
  write: both("Save", "Enregistrer"),
  read: both("Load", "Charger"),
  erase: both("Delete", "Effacer"),
  saved: both("Saved.", "Partie enregistrée."),
  text: both("The saved game, as text", "La partie, sous forme de texte"),
  exportHint: both(
    "Keep this text, or the file, to go on in any browser.",
    "Gardez ce texte, ou le fichier, pour reprendre dans n’importe quel navigateur.",
  ),
  importHint: both("Paste an exported game, or open its file.", "Collez une partie exportée, ou ouvrez son fichier."),
  copy: both("Copy", "Copier"),
  copied: both("Copied.", "Texte copié."),
  copyByHand: both(
    "The browser would not copy it. It is selected, so copy it by hand.",
    "Le navigateur refuse de copier. Le texte est sélectionné : copiez-le vous-même.",
  ),
  download: both("Download", "Télécharger"),
  file: both("Open a file", "Ouvrir un fichier"),
  unstored: both(
    "This browser’s storage is blocked or full, so saves will not outlast this visit. Delete old games under Load game, or export this one before you leave.",
    "Le stockage du navigateur est bloqué ou plein : les sauvegardes ne survivront pas à cette visite. Effacez d’anciennes parties sous « Charger », ou exportez celle-ci avant de partir.",
  ),
  repaired: both(
    "The game has changed since this save was made. What no longer exists was taken out of it.",
    "Le jeu a changé depuis cette sauvegarde. Ce qui n’existe plus en a été retiré.",
  ),
};

export const SAVE_ERRORS = {
  empty: both("There is nothing to load.", "Il n’y a rien à charger."),
  foreign: both("This is not a saved game of The Desk.", "Ce n’est pas une sauvegarde du Bureau."),
  large: both("This is far too large to be a saved game.", "C’est bien trop volumineux pour être une sauvegarde."),
  checksum: both(
    "This save is damaged: it was cut short or altered, and its checksum does not match.",
    "Cette sauvegarde est abîmée : tronquée ou modifiée, elle ne correspond plus à sa somme de contrôle.",
  ),
  newer: both(
    "This save comes from a newer version of the game.",
    "Cette sauvegarde vient d’une version plus récente du jeu.",
  ),
  invalid: both(
    "This save holds something that the game cannot use.",
    "Cette sauvegarde contient des données inutilisables.",
  ),
};
