// Turns a roll with plain text around it into notation. Each phrase that names a rule is applied, and what is left
// is a label only if it holds no number, negation or rule word.
import type { Language } from '../../../core/language.js';
import { MOST_CHOICES } from '../notation.js';
import type { Fault } from './dice.js';
import { applyReading, type Draft, draftNotation } from './effects.js';
import { type Token, tokensOf } from './tokens.js';
import {
  folded,
  hasCondition,
  isFillerIn,
  isWordOf,
  meantBy,
  type RuleWord,
  ruleWordAt,
} from './vocabulary.js';

export interface Translation {
  /** The notations that the text may mean, the likeliest first. */
  readonly readings: readonly string[];
  /** Even a single reading is only a guess. */
  readonly unsure?: boolean;
  /** What was not understood. The readings then have it as a label. */
  readonly unread?: { readonly text: string; readonly rule: RuleWord | undefined };
  readonly fault?: Fault;
}

type Rule = Extract<Token, { kind: 'rule' }>;

const isPlain = (token: Token | undefined): boolean => token?.kind === 'word' || token?.kind === 'filler';
const isDice = (token: Token): boolean => token.kind === 'notation' && typeof token.part !== 'string';
const effectOf = ({ phrase }: Rule): string | undefined => phrase.readings[0]?.split(' ')[0];
const textOf = (tokens: readonly Token[]): string =>
  tokens.map((it) => ('text' in it ? it.text : '')).join('');

const asWord = ({ text }: Rule): Token => ({ kind: 'word', text });

/** Each stretch of plain words, less the small words that only lead to or from a rule or the dice. */
function labelsIn(tokens: readonly Token[]): { readonly at: number; readonly text: string }[] {
  return tokens.flatMap((token, at) => {
    if (!isPlain(token) || isPlain(tokens[at - 1])) return [];
    const end = tokens.findIndex((it, index) => index > at && !isPlain(it));
    const run = tokens.slice(at, end < 0 ? undefined : end);
    const [first, last] = [
      run.findIndex(({ kind }) => kind === 'word'),
      run.findLastIndex(({ kind }) => kind === 'word'),
    ];
    // Small words alone after the dice are a label all the same, as `con` is.
    const standsAlone = tokens[at - 1]?.kind === 'notation' && end < 0 && /\p{L}/u.test(textOf(run));
    if (first < 0 && !standsAlone) return [];
    const text = textOf(
      run.slice(tokens[at - 1]?.kind === 'notation' ? 0 : first, end < 0 ? undefined : last + 1),
    );
    const bare = text.replace(/^[\s,:.–—-]+|[\s,:]+$/g, '');
    return { at, text: /^[^(].*\(.*\)$/.test(bare) ? bare : bare.replace(/[()]/g, '') };
  });
}

/** A word such as "double" may belong to the words beside it, as in "double strike", or be undone by them: "advantage ended". */
function isDoubtful(tokens: readonly Token[], rule: Rule): boolean {
  const at = tokens.indexOf(rule);
  const beside = [tokens.slice(0, at).reverse(), tokens.slice(at + 1)].map((side, after) =>
    side.find(
      (it) =>
        it.kind !== 'filler' ||
        /[,:()]/.test(it.text) ||
        isWordOf(after ? 'purpose' : 'with', folded(it.text.trim())),
    ),
  );
  const besideLabel = beside.some((it) => it?.kind === 'word' && !it.harmless);
  return rule.phrase.doubt === 'always' || (rule.phrase.doubt !== undefined && besideLabel);
}

/** Gives the rule that does not fit the dice, if one does not. */
function notationsOf(tokens: readonly Token[], comment: string): string[] | Rule {
  const labels = labelsIn(tokens);
  const firstDice = tokens.findIndex(isDice);
  // Words between the terms of a sum label those terms, as in `2d6 fire + 1d6 cold`.
  const after = labels.filter(({ at }) => at > firstDice);
  const between = tokens.slice(after[0]?.at, after.at(-1)?.at).some(({ kind }) => kind === 'notation');
  const byTerm = between || after.some(({ at }) => tokens.slice(at).some(isDice)) ? after : [];
  const waits = (it: Token, at: number): boolean =>
    it.kind === 'rule' && (at < firstDice || effectOf(it) === 'advantage');
  const steps = tokens.flatMap((it, at): Token | [] => {
    const label = byTerm.find((found) => found.at === at);
    if (label) return { kind: 'notation', part: `[${label.text}]` };
    return waits(it, at) ? [] : it;
  });
  let drafts: Draft[] = [{ parts: [] }];
  const isTarget = (it: Token): boolean => it.kind === 'rule' && effectOf(it) === 'target';
  const ordered = [...steps, ...tokens.filter(waits)];
  const target = ordered.find(isTarget);
  // In `d20 vs 10+3` the 3 may be the target's.
  const afterTarget = tokens.slice(
    target && !waits(target, tokens.indexOf(target)) ? tokens.indexOf(target) : tokens.length,
  );
  const adds = afterTarget.some(
    (it) => it.kind === 'notation' && (typeof it.part !== 'string' || !it.part.startsWith('[')),
  );
  if (adds && target?.kind === 'rule') return target;
  for (const step of [...ordered.filter((it) => !isTarget(it)), ...ordered.filter(isTarget)]) {
    if (step.kind === 'notation') drafts = drafts.map((it) => ({ ...it, parts: [...it.parts, step.part] }));
    if (step.kind !== 'rule') continue;
    const { readings, numbers } = step.phrase;
    drafts = drafts.flatMap((draft) => readings.flatMap((it) => applyReading(draft, it, numbers)));
    drafts = [...new Map(drafts.map((it) => [draftNotation(it), it])).values()].slice(0, MOST_CHOICES);
    if (drafts.length === 0) return step;
  }
  const label = [...labels.filter((it) => !byTerm.includes(it)).map(({ text }) => text), comment]
    .join(' ')
    .trim();
  return drafts.map((draft) => draftNotation(draft) + (label ? ` # ${label}` : ''));
}

function translateTokens(tokens: readonly Token[], comment: string): Translation {
  const rules = tokens.filter((it) => it.kind === 'rule');
  const without = (dropped: readonly Token[]): Translation =>
    translateTokens(
      tokens.map((it) => (it.kind === 'rule' && dropped.includes(it) ? asWord(it) : it)),
      comment,
    );
  const notations = notationsOf(tokens, comment);
  const doubtful = rules.filter((rule) => isDoubtful(tokens, rule));
  // An unknown word beside "lowest" may mean to drop it as well as to keep it.
  const unfit = Array.isArray(notations)
    ? (doubtful.find((it) => it.phrase.doubt === 'needsKnownWords') ??
      (hasCondition(folded(textOf(tokens.filter(isPlain))))
        ? rules.find((it) => effectOf(it) !== 'none')
        : undefined))
    : notations;
  if (unfit?.phrase.doubt === 'always') return without([unfit]);
  if (unfit || !Array.isArray(notations)) {
    const text = unfit?.text.trim() ?? '';
    return { ...without(unfit ? [unfit] : []), unread: { text, rule: ruleWordAt(folded(text)) } };
  }
  const left = tokens.flatMap((it) =>
    it.kind === 'word' && it.rule ? { text: it.text.trim(), rule: it.rule } : [],
  );
  const unread = left.find(({ rule }) => rule.example) ?? left[0];
  // In `d20+7 longsword +1` the 1 may be part of the name.
  const endsName =
    tokens.at(-3)?.kind === 'word' && tokens.at(-1)?.kind === 'notation' && tokens[1]?.kind === 'notation';
  if (doubtful.length === 0)
    return { readings: notations, unread, unsure: endsName && !tokens.slice(-1).some(isDice) };
  // Such a word at the end of a label, as in "fiery explosion", is the label's.
  const labelled = doubtful.filter(
    (it) => it.phrase.doubt === 'always' && tokens[tokens.indexOf(it) - 1]?.kind === 'word',
  );
  if (labelled.length > 0) return without(labelled);
  return { readings: [...notations, ...without(doubtful).readings], unread };
}

/** Two sets of dice with nothing to join them are two rolls, or else a sum, unless one is an attack. */
function translateHalves(
  halves: readonly [string, string],
  comment: string,
  language?: Language,
): Translation {
  const [first, second] = halves.map((half) => half.trim()) as [string, string];
  const [left, right] = [translate(first, '', language), translate(second, comment, language)];
  const failed = [left, right].find(({ fault, unread }) => fault ?? unread);
  if (failed || hasCondition(folded(first)))
    return failed ?? { readings: [], fault: { at: first.length, text: halves.join('') } };
  const apart = left.readings.flatMap((one) => right.readings.map((other) => `${one}; ${other}`));
  // With three sets or more, trying every way to join them would take too long.
  const mayAdd = !right.unsure && !first.endsWith(',') && !(/[dw]20/i.test(first) && /#/.test(apart.join()));
  const sum =
    mayAdd && /^\d*[dw]/i.test(second) ? translate(`${first} + ${second}`, comment, language) : undefined;
  return {
    readings: [...apart, ...(sum?.unread ? [] : (sum?.readings ?? []))].slice(0, MOST_CHOICES),
    unsure: true,
  };
}

/** `text` is one roll's, up to its `#`, and `comment` is what follows that. */
export function translate(
  text: string,
  comment: string,
  language?: Language,
  mendsSlips = true,
): Translation {
  const { tokens: cut, fault, halves } = tokensOf(text);
  if (halves) return translateHalves(halves, comment, language);
  if (fault) return { readings: [], fault };
  const tokens = cut.map(
    (it): Token =>
      it.kind === 'word' && isFillerIn(language, folded(it.text.trim()))
        ? { kind: 'filler', text: it.text }
        : it,
  );
  const typed = translateTokens(tokens, comment);
  const suspect = typed.unread !== undefined || typed.readings.length > 1;
  const words = tokens.flatMap((it) =>
    it.kind === 'word' && !it.harmless && !it.rule ? it.text.trim() : [],
  );
  const mended = text.replace(/\[.*?\]|\p{L}+/gu, (word) =>
    mendsSlips && words.includes(word) ? (meantBy(folded(word), suspect) ?? word) : word,
  );
  const meant = mended === text ? undefined : translate(mended, comment, language, false);
  if (!meant || meant.fault || meant.unread) return typed;
  // A word that would only be doubtful when spelled right is most likely spelled right already.
  if (meant.readings.length > typed.readings.length && !suspect) return typed;
  return { readings: [...meant.readings, ...(typed.unread ? [] : typed.readings)], unsure: true };
}
