import { both } from "./format.ts";

export const DASHBOARD = {
  title: both("State of the nation", "État de la nation"),
  gdp: both("GDP, bn", "PIB, Md"),
  surplus: both("Surplus", "Excédent"),
  balanced: both("In balance", "Équilibre"),
  hold: both("Hold on power", "Assise du pouvoir"),
  legend: both("a year on, with this budget", "dans un an, avec ce budget"),
  lastLegend: both("at the end, with this budget", "à la fin, avec ce budget"),
  ahead: both("heading for {value}", "en route vers {value}"),
  rising: both("rising", "en hausse"),
  falling: both("falling", "en baisse"),
};

export const HOLDS = [both("Secure", "Solide"), both("Shaky", "Fragile"), both("Critical", "Critique")];

export const CALENDAR = {
  title: both("Calendar", "Calendrier"),
  day: both("Day {day} of {days}", "Jour {day} sur {days}"),
  speed: both("Speed", "Vitesse"),
  pause: both("Pause", "Pause"),
  menu: both("Menu", "Menu"),
};

export const FOLDER = {
  label: both("For signature", "À la signature"),
  empty: both("Nothing awaits your signature.", "Rien n’attend votre signature."),
  paused: both("The clock is stopped.", "La pendule est arrêtée."),
  next: both("On to the next paper", "Passer au dossier suivant"),
  ledger: both("Budget", "Budget"),
  enter: both("Enter", "Entrée"),
  yes: both("Y", "O"),
  no: both("N", "N"),
  copy: both("File copy", "Double pour archives"),
  expected: both("Against the other answer, at most:", "Écart maximal avec l’autre réponse :"),
  slight: both("Either answer would have come to much the same.", "L’autre réponse n’aurait pas changé grand-chose."),
  to: both(
    "To {Mr President|Madam President|the President}",
    "À {Monsieur le Président|Madame la Présidente|la Présidence}",
  ),
};

export const STAMPS = { yes: both("Approved", "Approuvé"), no: both("Rejected", "Rejeté") };

export const PAPERS = {
  memo: both("Memorandum", "Note de service"),
  letter: both("By hand", "Par porteur"),
  report: both("Confidential report", "Rapport confidentiel"),
  petition: both("Petition", "Pétition"),
  telegram: both("Telegram", "Télégramme"),
};

export const ADVISER = {
  ask: both("Adviser", "Conseiller"),
  thinking: both("One moment…", "Un instant…"),
  heading: both("Odds of finishing the term", "Chances de finir le mandat"),
  method: both(
    "Give or take {margin}%, from {runs} imagined futures in which you stamp at random and leave the budget alone.",
    "À {margin} % près, sur {runs} avenirs imaginés où vous tamponnez au hasard sans retoucher le budget.",
  ),
  legacy: both(
    "A deficit or a need left standing in them costs points at the end.",
    "Tout déficit ou besoin laissé en l’état y coûte des points à la fin.",
  ),
  failed: both("The line is dead. Ring again.", "La ligne est coupée. Rappelez."),
  score: both("likely score {score}", "note attendue {score}"),
  draft: both("This draft", "Ce projet"),
  unchanged: both("No change", "Sans changement"),
};

export const TELEGRAM = {
  post: both("Posts and Telegraphs", "Postes et Télégraphes"),
  urgent: both("Most urgent", "Extrême urgence"),
  news: both("For information", "Pour information"),
  acknowledge: both("Acknowledge", "Accuser réception"),
  none: both("No telegram has been filed.", "Aucun télégramme n’a été classé."),
};

export const WARNINGS = {
  revolution: both(
    "Barricades in Dravenne and Saint-Orvan. Police cannot hold the squares. Calm the streets or win back the public within weeks.",
    "Barricades à Dravenne et Saint-Orvan. Police débordée. Apaiser la rue ou regagner l’opinion. Question de semaines.",
  ),
  coup: both(
    "Colonels meeting by night. Two armoured regiments no longer answer the Ministry. Regain the army’s loyalty without delay.",
    "Colonels réunis de nuit. Deux régiments blindés ne répondent plus au ministère. Regagner sans délai la loyauté de l’armée.",
  ),
  impeachment: both(
    "Motion of impeachment tabled. Your own deputies are signing. Restore civil rights or public favour before the vote.",
    "Motion de destitution déposée. Vos propres députés la signent. Rétablir les libertés ou la confiance avant le vote.",
  ),
  default: both(
    "Bond auction failed this morning. Foreign banks are closing our credit. Halt the debt or the Treasury stops payment.",
    "Emprunt boudé ce matin. Banques étrangères coupent nos crédits. Enrayer la dette faute de quoi le Trésor cessera de payer.",
  ),
};

export const LEDGER = {
  title: both("Budget of the Republic", "Budget de la République"),
  emergency: both("Emergency session", "Session d’urgence"),
  closed: both("For reference", "Pour mémoire"),
  spending: both("Spending", "Dépenses"),
  share: both("% of GDP", "% du PIB"),
  quality: both("Quality", "Qualité"),
  need: both("{value} of GDP, for a need of {need}", "{value} du PIB, pour un besoin de {need}"),
  peak: both("{value}; it yields most at {peak}", "{value} ; rendement maximal à {peak}"),
  needHint: both(
    "The red mark is what a service needs, which grows, and shifts with events. Its quality follows in weeks, or in years.",
    "Le trait rouge marque le besoin, qui croît et varie avec l’actualité. La qualité suit en quelques semaines, ou en années.",
  ),
  taxes: both("Taxes", "Impôts"),
  rate: both("Rate", "Taux"),
  yield: both("Yield", "Produit"),
  taxHint: both(
    "Past the red mark, a higher rate yields less. Your legacy, which history will count, is the deficit before interest plus unmet needs.",
    "Passé le trait rouge, l’impôt rapporte moins. L’ardoise, que l’histoire jugera : déficit hors intérêts et besoins non couverts.",
  ),
  revenue: both("Revenue", "Recettes"),
  interest: both("with {interest} of interest", "dont {interest} d’intérêts"),
  debt: both("Debt, % of GDP", "Dette, % du PIB"),
  projection: both("The year ahead", "Prévisions"),
  now: both("Now", "Actuel"),
  ahead: both("{months} mo", "{months} mois"),
  end: both("End", "Fin"),
  year: both("1 year", "1 an"),
  takesDays: both("Takes about {days} days. More money brings:", "Agit en {days} jours environ. À la hausse :"),
  takesMonths: both("Takes about {months} months. More money brings:", "Agit en {months} mois environ. À la hausse :"),
  wasteful: both("Saturates", "Sature vite"),
  legacy: both("Legacy", "Ardoise"),
  raising: both("A higher rate brings:", "Un taux plus élevé entraîne :"),
  meetNeeds: both("Meet every need", "Couvrir les besoins"),
  reset: both("Reset", "Rétablir"),
  sign: both("Sign and file", "Signer et classer"),
  close: both("Close the ledger", "Refermer le livre"),
};

export const OUTLOOKS = {
  plain: both(
    "If nothing else happens. Dotted: without your changes.",
    "Sauf imprévu. En pointillé : sans vos retouches.",
  ),
  ends: both("Your term ends within the year.", "Votre mandat s’achève dans l’année."),
  falls: both("On this course, you fall within the year.", "À ce train, vous tombez dans l’année."),
  critical: both(
    "On this course, your hold is critical, with no end in sight.",
    "À ce train, la situation sera critique, et le restera.",
  ),
  passes: both(
    "On this course, weeks of critical danger: {weeks}.",
    "À ce train, semaines de danger critique : {weeks}.",
  ),
};

/** The placeholders are the keys under `[dangers]`. */
export const DANGER_RULES = {
  revolution: both(
    "Revolution: unrest over {unrest_above} with opinion under {opinion_below}.",
    "Révolution : agitation au-dessus de {unrest_above} et opinion sous {opinion_below}.",
  ),
  coup: both(
    "Coup: army loyalty under {mutiny_below}, or under {loyalty_below} with stability under {stability_below}.",
    "Coup d’État : loyauté de l’armée sous {mutiny_below}, ou sous {loyalty_below} avec une stabilité sous {stability_below}.",
  ),
  impeachment: both(
    "Impeachment: civil rights under {rights_below} with opinion under {opinion_below}, for {days} days.",
    "Destitution : libertés sous {rights_below} et opinion sous {opinion_below}, pendant {days} jours.",
  ),
  default: both("Default: debt over {debt_above}% of GDP.", "Défaut : dette au-dessus de {debt_above} % du PIB."),
};

/** The placeholders are the keys under `[score]`. */
export const SCORE_RULES = {
  term: both(
    "Your score is the mean of the seven indicators, leaning on the last year. Growth adds to it; unemployment and debt take from it.",
    "Votre note est la moyenne des sept indicateurs, où la dernière année pèse davantage. La croissance l’élève ; le chômage et la dette l’abaissent.",
  ),
  legacy: both(
    "Your legacy is the deficit before interest, plus unmet needs. It rises at once and fades over months. Each point left costs {legacy}.",
    "Votre ardoise est le déficit hors intérêts, plus les besoins non couverts. Elle monte d’un coup et met des mois à baisser. Chaque point laissé en coûte {legacy}.",
  ),
  fall: both(
    "A fall scores at most {fall_cap}, and less the sooner it comes.",
    "Une chute vaut au plus {fall_cap}, et d’autant moins qu’elle est précoce.",
  ),
};
