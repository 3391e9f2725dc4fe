import { both, type Text } from "./format.ts";
import type { Measure } from "./names.ts";

export interface Story {
  headline: Text;
  /** `{value}` is the measure's figure. */
  lead: Text;
}

export const story = (headline: Text, lead: Text): Story => ({ headline, lead });

export const NEWSPAPER = {
  masthead: both("The Marchel Courier", "Le Courrier de Marchel"),
  price: both("Two pence", "Deux sous"),
  issue: both("No. {number}", "N° {number}"),
  palace: both("From the palace.", "Au palais."),
  decided: both("{title}: “{answer}”.", "{title} : « {answer} »."),
  briefly: both("In brief.", "En bref."),
};

export const INAUGURATION = story(
  both("A new hand on the seals", "Les sceaux changent de main"),
  both(
    "The President took the oath in a light rain. {He has|She has|They have} five years.",
    "{Le président|La présidente|Le·a président·e} a prêté serment sous la bruine. {Il|Elle|Iel} a cinq ans devant {lui|elle|ellui}.",
  ),
);

export const QUIET = [
  story(
    both("A quiet week at the palace", "Semaine calme au palais"),
    both("Ministers were seen leaving before dark.", "Des ministres ont été vus sortant avant la nuit."),
  ),
  story(
    both("Assembly debates its own agenda", "L’Assemblée débat de son ordre du jour"),
    both("The matter was put off to a later sitting.", "La question est renvoyée à une séance ultérieure."),
  ),
  story(
    both("Steady as she goes", "Le pays suit son cours"),
    both("The statistical office has nothing to add.", "L’Office des statistiques n’a rien à ajouter."),
  ),
  story(
    both("Cabinet meets, and lunches", "Le Conseil siège, puis déjeune"),
    both("Talks were frank, and the trout excellent.", "Échanges francs, truite excellente."),
  ),
];

/** For a measure that has moved: its rise, then its fall. */
export const MOVES: Partial<Record<Measure, [Story, Story]>> = {
  opinion: [
    story(
      both("The country warms to its President", "Embellie dans les sondages"),
      both(
        "Approval climbs to {value}. Even the taxi drivers concede a point.",
        "La cote monte à {value}. Même les taxis en conviennent.",
      ),
    ),
    story(
      both("The shine comes off", "Le charme est rompu"),
      both(
        "Approval slips to {value}. The palace says it never reads polls.",
        "La cote glisse à {value}. Le palais assure ne pas lire les sondages.",
      ),
    ),
  ],
  stability: [
    story(
      both("The majority closes ranks", "La majorité serre les rangs"),
      both("Plotters have cancelled their usual table.", "Les conjurés ont décommandé leur table habituelle."),
    ),
    story(
      both("Cracks in the coalition", "La coalition se lézarde"),
      both(
        "Three ministers deny rumours that nobody had heard.",
        "Trois ministres démentent des bruits que nul n’avait entendus.",
      ),
    ),
  ],
  order: [
    story(
      both("Quiet nights in Marchel", "Marchel dort tranquille"),
      both("Locksmiths complain of a slack season.", "Les serruriers déplorent une morte-saison."),
    ),
    story(
      both("Crime wave on the docks", "Les docks livrés à la pègre"),
      both("A police van is among the goods reported missing.", "Un fourgon de police figure parmi les objets volés."),
    ),
  ],
  civil_rights: [
    story(
      both("Tongues are loosening", "Les langues se délient"),
      both(
        "Two new weeklies appear, both against the government.",
        "Deux hebdomadaires paraissent, tous deux d’opposition.",
      ),
    ),
    story(
      both("Lawyers sound the alarm", "Le barreau s’alarme"),
      both("Papers are now checked at the door of the court.", "On contrôle les papiers jusqu’à la porte du tribunal."),
    ),
  ],
  economy: [
    story(
      both("Order books are filling", "Les carnets de commandes se remplissent"),
      both("Dravenne lights another furnace.", "Dravenne rallume un haut fourneau."),
    ),
    story(
      both("Business loses its nerve", "Les affaires marquent le pas"),
      both("Cranes stand idle at Saint-Orvan.", "Les grues de Saint-Orvan restent à l’arrêt."),
    ),
  ],
  hard_power: [
    story(
      both("The army shows its teeth", "L’armée montre les dents"),
      both(
        "Vorland’s attaché took notes throughout the parade.",
        "L’attaché du Vorland a pris des notes pendant tout le défilé.",
      ),
    ),
    story(
      both("Rust in the arsenals", "La rouille gagne les arsenaux"),
      both("The manoeuvres will be held on foot this year.", "Cette année, les manœuvres se feront à pied."),
    ),
  ],
  soft_power: [
    story(
      both("The Republic is in fashion", "La République est à la mode"),
      both("Our films draw queues in Ismery.", "On fait la queue en Ismérie pour voir nos films."),
    ),
    story(
      both("A cold shoulder abroad", "L’étranger nous bat froid"),
      both(
        "Our envoy to the Concord was seated by the door.",
        "À la Concorde, notre délégué a été placé près de la porte.",
      ),
    ),
  ],
  unrest: [
    story(
      both("Tempers rise in the works", "Le ton monte dans les usines"),
      both("Leaflets are changing hands at the gates.", "Les tracts circulent à la sortie des ateliers."),
    ),
    story(
      both("The banners are put away", "On range les banderoles"),
      both("Sunday’s march ended as a picnic.", "Le cortège de dimanche a fini en pique-nique."),
    ),
  ],
  army_loyalty: [
    story(
      both("Toasts in the officers’ mess", "On trinque au mess"),
      both("The President’s portrait is back on its nail.", "Le portrait officiel a retrouvé son clou."),
    ),
    story(
      both("Grumbling in the barracks", "Grogne dans les casernes"),
      both("A general’s memoirs are said to name names.", "Un général, dit-on, rédige des mémoires accablants."),
    ),
  ],
};

export interface Alarm extends Story {
  measure: Measure;
  /** The levels at which the press takes notice. They change nothing in the game. */
  above?: number;
  below?: number;
}

/** The gravest first. */
export const ALARMS: Alarm[] = [
  {
    measure: "unrest",
    above: 55,
    ...story(
      both("Crowds at the palace gates", "La foule aux grilles du palais"),
      both(
        "Trams lie across the avenue. Shops are boarded up.",
        "Des tramways barrent l’avenue. Les boutiques se barricadent.",
      ),
    ),
  },
  {
    measure: "army_loyalty",
    below: 35,
    ...story(
      both("Whom does the army obey?", "À qui obéit l’armée ?"),
      both("The General Staff declines to say.", "L’état-major se refuse à tout commentaire."),
    ),
  },
  {
    measure: "civil_rights",
    below: 22,
    ...story(
      both("All is well, says Ministry", "Tout va bien, selon le ministère"),
      both("The rest of this article has been withdrawn.", "La suite de cet article a été retirée."),
    ),
  },
  {
    measure: "debt",
    above: 100,
    ...story(
      both("A mountain of debt", "Une montagne de dettes"),
      both(
        "The Republic owes {value}% of all that it makes in a year.",
        "La République doit {value} % de ce qu’elle produit en un an.",
      ),
    ),
  },
  {
    measure: "opinion",
    below: 30,
    ...story(
      both("“Resign!”", "« Démission ! »"),
      both(
        "Approval stands at {value}. The newsreel was booed.",
        "La cote est à {value}. On siffle les actualités au cinéma.",
      ),
    ),
  },
  {
    measure: "stability",
    below: 32,
    ...story(
      both("Is anyone governing?", "Le pays est-il gouverné ?"),
      both("Prefects no longer wait for orders.", "Les préfets n’attendent plus les ordres."),
    ),
  },
  {
    measure: "growth",
    below: 0,
    ...story(
      both("Recession", "La récession est là"),
      both("Output is shrinking, and so are the shop windows.", "La production recule, les vitrines se vident."),
    ),
  },
  {
    measure: "unemployment",
    above: 10,
    ...story(
      both("The queues grow longer", "Les files s’allongent"),
      both("{value}% are out of work.", "Le chômage atteint {value} %."),
    ),
  },
  {
    measure: "inflation",
    above: 6,
    ...story(
      both("Prices run wild", "La valse des étiquettes"),
      both(
        "Up {value}% in a year. Bakers now write in chalk.",
        "{value} % en un an. Les boulangers affichent à la craie.",
      ),
    ),
  },
  {
    measure: "deficit",
    above: 6,
    ...story(
      both("A hole in the Treasury", "Un trou dans la caisse"),
      both("The deficit reaches {value}% of GDP.", "Le déficit atteint {value} % du PIB."),
    ),
  },
  {
    measure: "growth",
    above: 3.8,
    ...story(
      both("Boom times", "Les belles années"),
      both("Refrigerators are sold before they are built.", "Les réfrigérateurs se vendent avant d’être fabriqués."),
    ),
  },
  {
    measure: "opinion",
    above: 70,
    ...story(
      both("The nation’s darling", "L’état de grâce"),
      both(
        "A rose has been named after the President.",
        "Une rose porte désormais le nom {du président|de la présidente|du·de la président·e}.",
      ),
    ),
  },
];

export const BRIEFS = [
  both(
    "The Ulne rose ten centimetres, then thought better of it.",
    "L’Ulne est montée de dix centimètres, puis s’est ravisée.",
  ),
  both(
    "Belcastre’s computer has found an error in its own invoice.",
    "Le calculateur de Belcastre a relevé une erreur dans sa facture.",
  ),
  both("Skell reports fog.", "Skell signale du brouillard."),
  both("Found on the night train: one tuba.", "Trouvé dans le train de nuit : un tuba."),
  both(
    "Dravenne beat Saint-Orvan 2–1. The referee is recovering.",
    "Dravenne bat Saint-Orvan 2 à 1. L’arbitre se rétablit.",
  ),
  both("A Lismar marrow has been weighed before a notary.", "Une courge du Lismar a été pesée devant notaire."),
  both("The station clock was right twice on Tuesday.", "Mardi, l’horloge de la gare a donné deux fois l’heure juste."),
  both("The Academy’s dictionary has reached the letter F.", "Le dictionnaire de l’Académie en est à la lettre F."),
  both("The zoo’s pelican has come home of its own accord.", "Le pélican du zoo est rentré de lui-même."),
  both("The Opera regrets last night’s horse.", "L’Opéra présente ses excuses pour le cheval d’hier soir."),
  both("Nerreth sends its greetings, and a cheese.", "Le Nerreth nous adresse ses vœux, et un fromage."),
  both(
    "Yesterday’s crossword had no solution. We apologise.",
    "Nos mots croisés d’hier étaient insolubles. Toutes nos excuses.",
  ),
  both("The Carrow Hills have been measured again. No change.", "On a remesuré les monts Carrow. Rien à signaler."),
  both("The 8.14 from Dravenne is expected shortly.", "Le 8 h 14 de Dravenne ne devrait plus tarder."),
  both("A postcard of 1931 was delivered on Friday.", "Une carte postale de 1931 a été distribuée vendredi."),
  both("The hermit of Upper Varn is receiving visitors.", "L’ermite du Haut-Varn reçoit sur rendez-vous."),
  both("The fire brigade’s ball has been put out.", "Le bal des pompiers a pu être maîtrisé."),
  both("For sale: parrot, retired from the Assembly.", "À vendre : perroquet, ancien de l’Assemblée."),
  both("The mint denies that it is short of change.", "La Monnaie dément manquer de monnaie."),
  both("The chess final enters its third spring.", "La finale d’échecs entame son troisième printemps."),
  both("Our astrologer is away, unexpectedly.", "Notre astrologue est absent pour cause d’imprévu."),
  both("The lighthouse keeper has asked for a lamp.", "Le gardien du phare réclame une lampe de chevet."),
  both("The museum’s Venus was the right way up.", "La Vénus du musée était bien à l’endroit."),
];
