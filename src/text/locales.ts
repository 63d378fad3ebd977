import { existsSync, readFileSync } from 'node:fs';
import type { Language } from '../core/language.js';
import { packagePath } from '../core/paths.js';

type Tree = Readonly<Record<string, unknown>>;

/** By language and file. */
const shipped = new Map<string, Tree>();
const added = new Map<string, Readonly<Partial<Record<Language, Tree>>>>();
const templates = new Map<string, string>();
const plurals = new Map<Language, Intl.PluralRules>();

const pathOf = (name: string): string => packagePath(`locales/${name}.json`);

/** Whether Parlor ships phrases under this name. */
export const isPhraseFile = (file: string): boolean => existsSync(pathOf(`en/${file}`));

/** Takes in a plug-in's phrases, as if they were a file in each of their languages. */
export function addPhrases(file: string, trees: Readonly<Partial<Record<Language, Tree>>>): void {
  added.set(file, trees);
  templates.clear();
}

/** A file is read on first use, and kept. */
function treeOf(language: Language, file: string): Tree {
  if (added.has(file)) return added.get(file)?.[language] ?? {};
  const name = `${language}/${file}`;
  const tree =
    shipped.get(name) ?? (existsSync(pathOf(name)) ? JSON.parse(readFileSync(pathOf(name), 'utf8')) : {});
  shipped.set(name, tree);
  return tree;
}

/** The endings that a phrase's key may have for this count, best first. */
function endingsFor(language: Language, count: number): string[] {
  const rules = plurals.get(language) ?? new Intl.PluralRules(language);
  plurals.set(language, rules);
  // Spanish, Portuguese and French set whole millions apart as `_many`, which a phrase need not spell out.
  return [...(count === 0 ? ['_zero'] : []), `_${rules.select(count)}`, '', '_other'];
}

function ownTemplate(language: Language, key: string, count: number | undefined): string | undefined {
  const [file = '', path = ''] = key.split(':');
  const tree = treeOf(language, file);
  return (count === undefined ? [''] : endingsFor(language, count))
    .map((ending) =>
      `${path}${ending}`.split('.').reduce<unknown>((branch, name) => Object(branch)[name], tree),
    )
    .find((found) => typeof found === 'string');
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
    const keys = files.flatMap((file) => keyOf(label, treeOf(own, file), `${file}:`) ?? []);
    return (keys[0] && templateOf(language, keys[0])) ?? label;
  });
}
