export const LANGUAGES = ['en', 'es', 'pt-BR', 'de', 'fr'] as const;

export type Language = (typeof LANGUAGES)[number];

const baseOf = (locale: string): string | undefined => locale.split('-')[0];

/** The shipped language for a locale such as `es-419`. An unknown locale gets English. */
export function languageOf(locale = 'en'): Language {
  const base = baseOf(locale);
  return LANGUAGES.find((language) => baseOf(language) === base) ?? 'en';
}

const ARTICLES: Readonly<Record<Language, string>> = {
  en: 'an?|the|some',
  es: 'el|l[ao]s|la|un[ao]s|una?',
  'pt-BR': '[ao]s?|umas?|um|uns',
  de: "de[rnm]|die|das|ein(?:e[mnr]?)?|'?ne",
  fr: 'l[ae]|les|une?|des|du|de la',
};
const ELIDED_ARTICLE = "(?:de )?l ?['’´`] ?|(?:de )?l ";

const ARTICLE_PATTERNS = LANGUAGES.map((language) => ({
  language,
  pattern: new RegExp(
    `^(?:(?:${ARTICLES[language]}) +${language === 'fr' ? `|${ELIDED_ARTICLE}` : ''})(?=\\S)`,
    'i',
  ),
}));

/** A name without its leading article, and the languages that have that article. */
export function splitArticle(name: string): {
  readonly rest: string;
  readonly languages: readonly Language[];
} {
  const found = ARTICLE_PATTERNS.filter(({ pattern }) => pattern.test(name));
  return {
    rest: found[0] ? name.replace(found[0].pattern, '') : name,
    languages: found.map(({ language }) => language),
  };
}
