import { ok, type Result, refuse } from '../../../core/result.js';
import type { Form } from '../../../core/screen.js';
import { bold, nameOf, small, type Text } from '../../../core/text.js';
import type { Action } from '../../../kit/index.js';
import { LEAN, leansAgainst } from '../engine/belief.js';
import { findEntry, type Likeness } from '../packs/find-entry.js';
import { type Entry, itemAt, LIMITS, levelAt } from '../packs/pack.js';
import { say } from '../phrases.js';
import type { ThinkMove, ThinkView } from '../rules.js';
import { questionText, withEmoji } from './pack-items.js';

const MOST_SHOWN = 7;

/** A game as one of its packs saw it. */
type Played = Pick<ThinkView, 'pack' | 'answers' | 'rejected' | 'player'>;

/** Asks what stumped the computer. Onlookers may try a name too: the reply is private. */
export function revealForm({ now }: ThinkView): Result<Form<Action<ThinkMove>>> {
  if (now.kind !== 'stumped') return refuse(say('refuse.notStumped'));
  return ok({
    title: say('reveal.title'),
    fields: [
      { kind: 'line', name: 'name', label: say('reveal.label'), maxLength: 2 * LIMITS.name, required: true },
    ],
    action: { aside: 'reveal' },
  });
}

function disagreements({ answers, pack, player }: Played, { cells }: Entry): Text[] {
  const differing = answers.filter(({ question, answer }) => leansAgainst(answer, levelAt(cells, question)));
  if (differing.length === 0) return [say('reveal.agreed')];
  const lines = differing.slice(0, MOST_SHOWN).flatMap(({ question, answer }) => [
    questionText(itemAt(pack.questions, question)),
    small(
      say('reveal.answers', {
        name: nameOf(player),
        theirs: say(`answer.${answer}`),
        mine: say(LEAN[answer] > 0 ? 'answer.no' : 'answer.yes'),
      }),
    ),
  ]);
  const more = differing.length - MOST_SHOWN;
  return [
    say('reveal.disagreed', { count: differing.length }),
    '',
    ...lines,
    ...(more > 0 ? [say('reveal.more', { count: more })] : []),
  ];
}

interface Meant {
  readonly entry: number;
  readonly likeness: Likeness;
}

/** Where several entries have the name, such as the animal and the dish, it is the one that fits the answers best. */
export function meantEntry({ pack, answers }: Played, typed: string): Meant | undefined {
  const clashes = (entry: number): number =>
    answers.filter(({ question, answer }) =>
      leansAgainst(answer, levelAt(itemAt(pack.entries, entry).cells, question)),
    ).length;
  const match = findEntry(pack.entries, typed);
  if (!match) return undefined;
  const entry = match.entries.reduce((best, other) => (clashes(other) < clashes(best) ? other : best));
  return {
    entry,
    likeness: match.likeness === 'plural' || match.likeness === 'slip' ? 'exact' : match.likeness,
  };
}

export function revealLines(view: Played, typed: string, match: Meant | undefined): Text[] {
  if (!match) return [say('reveal.unknown', { typed })];
  const entry = itemAt(view.pack.entries, match.entry);
  const values = { typed, name: bold(withEmoji(entry)) };
  const verdict = view.rejected.includes(match.entry) ? [say('reveal.guessed')] : disagreements(view, entry);
  return [say(match.likeness === 'exact' ? 'reveal.known' : 'reveal.near', values), ...verdict];
}
