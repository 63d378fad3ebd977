import { spelling } from './letters.js';

const RUN = /[\p{L}\p{M}]+/gu;
const UNSPACED = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Thai}]/u;
const BLANK = '▢▢▢';

/** Blanks out the word, its longer forms and each word of a phrase. Short ones go only when they stand alone. */
export function withoutWord(hint: string, word: string): string {
  const whole = spelling(word);
  const parts = [whole, ...(word.match(RUN) ?? []).map(spelling)];
  const telling = parts.filter((part) => part.length >= (part === whole ? 3 : 4));
  return (UNSPACED.test(word) ? hint.replaceAll(word, BLANK) : hint).replace(RUN, (run) => {
    const spelled = spelling(run);
    return parts.includes(spelled) || telling.some((part) => spelled.includes(part)) ? BLANK : run;
  });
}
