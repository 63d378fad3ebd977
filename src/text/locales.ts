import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { createInstance, type i18n } from 'i18next';
import type { Language } from '../core/language.js';
import { packagePath } from '../core/paths.js';

const translators = new Map<Language, i18n>();
const templates = new Map<string, string>();

type Tree = Readonly<Record<string, unknown>>;

const added = new Map<string, Readonly<Partial<Record<Language, Tree>>>>();

/** Whether Parlor ships phrases under this name. */
export const isPhraseFile = (file: string): boolean => existsSync(packagePath(`locales/en/${file}.json`));

/** Takes in a plug-in's phrases, as if they were a file in each of their languages. */
export function addPhrases(file: string, trees: Readonly<Partial<Record<Language, Tree>>>): void {
  added.set(file, trees);
  translators.clear();
  templates.clear();
}

function readLocale(language: Language): Record<string, Record<string, unknown>> {
  const folder = packagePath(`locales/${language}`);
  const files = readdirSync(folder).filter((file) => file.endsWith('.json'));
  return Object.fromEntries(
    files.map((file) => [basename(file, '.json'), JSON.parse(readFileSync(join(folder, file), 'utf8'))]),
  );
}

function translatorFor(language: Language): i18n {
  const known = translators.get(language);
  if (known) return known;
  const resources = {
    [language]: {
      ...readLocale(language),
      ...Object.fromEntries([...added].map(([file, trees]) => [file, trees[language] ?? {}])),
    },
  };
  const translator = createInstance({ lng: language, fallbackLng: false, resources, initAsync: false });
  void translator.init();
  translators.set(language, translator);
  return translator;
}

function ownTemplate(language: Language, key: string, count: number | undefined): string | undefined {
  const translator = translatorFor(language);
  if (count === undefined) {
    const [file = '', path = ''] = key.split(':');
    const found: unknown = translator.getResource(language, file, path);
    return typeof found === 'string' ? found : undefined;
  }
  // Spanish, Portuguese and French set whole millions apart as `_many`, which a phrase need not spell out.
  const keys = [key, `${key}_other`];
  return translator.exists(keys, { count })
    ? translator.t(keys, { count, skipInterpolation: true })
    : undefined;
}

const COUNTS_CACHED = 100;

/** A phrase with its `{{placeholders}}` still in it. One that a language lacks comes in English. */
export function templateOf(language: Language, key: string, count?: number): string | undefined {
  const id = `${language} ${key} ${count}`;
  const known = templates.get(id);
  if (known !== undefined) return known;
  const own = ownTemplate(language, key, count);
  const template = own ?? (language === 'en' ? undefined : templateOf('en', key, count));
  const common = count === undefined || (Number.isInteger(count) && count >= 0 && count <= COUNTS_CACHED);
  if (template !== undefined && common) templates.set(id, template);
  return template;
}

function keyOf(phrase: string, tree: unknown, path: string): string | undefined {
  if (typeof tree !== 'object' || tree === null) return tree === phrase ? path : undefined;
  const inner = (name: string): string => (path.endsWith(':') ? path + name : `${path}.${name}`);
  return Object.entries(tree)
    .map(([name, branch]) => keyOf(phrase, branch, inner(name)))
    .find((key) => key !== undefined);
}

/** Puts into `language` each label that a template has in bold, from the template's own file or the session's. */
export function withLabelsOf(language: Language, template: string, own: Language, key: string): string {
  const files = [key.slice(0, key.indexOf(':')), 'session'];
  return template.replace(/(?<=\*\*)[^*]+(?=\*\*)/g, (label) => {
    const keys = files.flatMap(
      (file) => keyOf(label, translatorFor(own).getResourceBundle(own, file), `${file}:`) ?? [],
    );
    return (keys[0] && templateOf(language, keys[0])) ?? label;
  });
}
