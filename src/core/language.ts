export const LANGUAGES = ['en', 'es', 'pt-BR', 'de', 'fr'] as const;

export type Language = (typeof LANGUAGES)[number];

const baseOf = (locale: string): string | undefined => locale.split('-')[0];

/** The shipped language for a locale such as `es-419`. An unknown locale gets English. */
export function languageOf(locale = 'en'): Language {
  const base = baseOf(locale);
  return LANGUAGES.find((language) => baseOf(language) === base) ?? 'en';
}
