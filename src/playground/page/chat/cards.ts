import type { OptionInput } from '../../protocol.js';
import type { SlashCommand } from '../composer/catalog.js';

/** Something to try, offered in an empty channel. */
export interface Card {
  readonly name: string;
  readonly options: Readonly<Record<string, OptionInput>>;
  readonly description: string;
  /** A required option, which the member has to fill in before the command can be sent. */
  readonly needs: string | undefined;
}

interface Featured {
  readonly name: string;
  readonly options?: Readonly<Record<string, string>>;
  /** By language. Left out, the card has the command's description. */
  readonly blurbs?: Readonly<Record<string, string>>;
}

const FIRST: readonly Featured[] = [{ name: 'daily' }];
const LAST: readonly Featured[] = [
  {
    name: 'hangman',
    options: { mode: 'race' },
    blurbs: {
      en: 'Everyone races to solve the same words',
      es: 'Todos compiten con las mismas palabras',
      pt: 'Todos correm para acertar as mesmas palavras',
      de: 'Alle raten dieselben Wörter um die Wette',
      fr: 'Tout le monde fait la course sur les mêmes mots',
    },
  },
  {
    name: 'dice',
    options: { rules: 'pig' },
    blurbs: {
      en: 'Roll again, or bank what you have',
      es: 'Tira otra vez o guarda lo que llevas',
      pt: 'Role de novo ou guarde o que já tem',
      de: 'Weiterwürfeln oder Punkte sichern',
      fr: 'Relance, ou garde tes points',
    },
  },
  {
    name: 'guess',
    options: { pack: 'anything' },
    blurbs: {
      en: 'Think of anything, and I will guess it',
      es: 'Piensa en lo que sea y lo adivino',
      pt: 'Pense em qualquer coisa, e eu adivinho',
      de: 'Denk an irgendwas, ich errate es',
      fr: 'Pense à ce que tu veux, je le devine',
    },
  },
  { name: 'tournament' },
  { name: 'night' },
  { name: 'wordfreq' },
  { name: 'help' },
];

function offers({ options }: SlashCommand, name: string, value: string): boolean {
  const option = options.find((it) => it.name === name);
  const choices = option && 'choices' in option ? option.choices : undefined;
  return option !== undefined && (choices?.some((choice) => choice.value === value) ?? true);
}

/** A card appears only if the bot has registered its command and options. */
export function cardsFor(commands: readonly SlashCommand[], locale: string): Card[] {
  const { language } = new Intl.Locale(locale);
  const featured = [...FIRST, ...LAST].filter(({ options }) => !options).map(({ name }) => name);
  // Between them come the games, plug-ins too, which the bot registers ahead of `/tournament`.
  const firstOther = commands.findIndex(({ name }) => name === 'tournament');
  const plain: Featured[] = commands
    .slice(0, firstOther < 0 ? undefined : firstOther)
    .filter(({ name }) => !name.includes(' ') && !featured.includes(name))
    .map(({ name }) => ({ name }));
  return [...FIRST, ...plain, ...LAST].flatMap(({ name, options = {}, blurbs }) => {
    const command = commands.find((it) => it.name === name);
    if (!command || !Object.entries(options).every(([option, value]) => offers(command, option, value)))
      return [];
    const needs = command.options.find(({ required }) => required)?.name;
    return { name, options, needs, description: blurbs?.[language] ?? blurbs?.en ?? command.description };
  });
}

export const lineOf = ({ name, options }: Card): string =>
  [`/${name}`, ...Object.entries(options).map((pair) => pair.join(':'))].join(' ');
