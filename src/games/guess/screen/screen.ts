import { type Button, button, type Screen } from '../../../core/screen.js';
import type { Ending } from '../../../core/session.js';
import { bold, joined, list, nameOf, small, type Text } from '../../../core/text.js';
import type { Action } from '../../../kit/index.js';
import { type Answer, contradicts } from '../engine/belief.js';
import type { Prompt } from '../engine/choose.js';
import { type Entry, itemAt, levelAt, textOf } from '../packs/pack.js';
import { say } from '../phrases.js';
import { canUndo, guessesIn, isLastGuess, type ThinkMove, type ThinkView } from '../rules.js';
import { askedText, largeEmoji, pictureOf, questionText } from './pack-items.js';
import { namesIn, packName, ROSTER, titleWith } from './roster.js';

const NAMED_UP_TO = 25;
const INVITATIONS = new Map<string, `thinkOf${'Anything' | 'Person' | 'Character'}`>([
  ['anything', 'thinkOfAnything'],
  ['people', 'thinkOfPerson'],
  ['characters', 'thinkOfCharacter'],
]);
const METER = 8;
const MOODS = ['cold', 'cool', 'warm', 'hot'] as const;

type Board = Screen<Action<ThinkMove>>;
type Key = Button<Action<ThinkMove>>;

/** The next prompt's buttons appear under the finger, so a double tap must not reach them. */
const replyKey = (move: ThinkMove, label: Text, style?: Key['style']): Key =>
  button({ move }, { label, style, ignoresDoubleTap: true });

const answerKey = (answer: Answer, style?: Key['style']): Key =>
  replyKey(answer, say(`answer.${answer}`), style);

const toolsFor = ({ past, now }: ThinkView): Key[] => [
  button({ move: 'undo' }, { label: say('button.undo'), emoji: '↩️', disabled: !canUndo({ past, now }) }),
  ROSTER,
];

/** A gate has no number. */
const numbered = ({ past }: ThinkView): number => past.filter(({ kind }) => kind === 'question').length;

const answerRows = (view: ThinkView): Key[][] => [
  [answerKey('yes', 'success'), answerKey('no', 'danger'), answerKey('unknown')],
  [answerKey('probably'), answerKey('probablyNot')],
  toolsFor(view),
];

/** The rules at first, and after that what was last said, so that a mis-tap is noticed. */
function leadIn(view: ThinkView): Text[] {
  const { past, pack, player } = view;
  const last = past.at(-1);
  const name = nameOf(player);
  if (last?.kind === 'guess')
    return [small(say('last.guess', { name: textOf(itemAt(pack.entries, last.entry)) }))];
  if (last) {
    const question =
      last.kind === 'gate' ? say(`gate.${last.gate}`) : askedText(itemAt(pack.questions, last.question));
    return [small(say('last.answer', { question, name, answer: say(`answer.${last.answer}`) }))];
  }
  const count = pack.entries.length;
  const invitation = view.builtIn && INVITATIONS.get(view.name);
  if (invitation) return [say(invitation, { name, count })];
  const choices =
    count <= NAMED_UP_TO
      ? say('thinkOfOne', { name, names: namesIn(view) })
      : say('thinkOfAny', { name, count });
  return [say('thinkRules'), '', choices];
}

function meter(closeness: number): Text {
  const lit = Math.min(METER, Math.round(closeness * METER));
  const mood = MOODS[Math.floor(closeness * MOODS.length)] ?? 'hot';
  return joined(['🟪'.repeat(lit) + '▫️'.repeat(METER - lit), say(`mood.${mood}`)]);
}

function asking(
  view: ThinkView,
  { question, closeness, recheck }: Extract<Prompt, { kind: 'question' }>,
): Board {
  return {
    lines: [
      ...leadIn(view),
      '',
      say(recheck ? 'recheck' : 'question', {
        number: numbered(view) + 1,
      }),
      bold(questionText(itemAt(view.pack.questions, question))),
      '',
      meter(closeness),
    ],
    rows: answerRows(view),
  };
}

const isBlind = ({ answers }: ThinkView): boolean => answers.every(({ answer }) => answer === 'unknown');

function guessing(view: ThinkView, entry: Entry): Board {
  const misfit = view.answers.some(({ question, answer }) =>
    contradicts(answer, levelAt(entry.cells, question)),
  );
  const name = textOf(entry);
  const reasoned = misfit ? 'closest' : 'picked';
  return {
    tone: 'waiting',
    lines: [
      ...leadIn(view),
      '',
      say('guess', { number: view.tried.length + 1, total: guessesIn(view.pack) }),
      say(isBlind(view) ? 'blind' : reasoned, { name }),
      ...largeEmoji(entry),
    ],
    picture: pictureOf(entry),
    rows: [
      [
        replyKey('right', say('button.right'), 'success'),
        replyKey(isLastGuess(view) ? 'lastWrong' : 'wrong', say('button.wrong'), 'danger'),
      ],
      toolsFor(view),
    ],
  };
}

const givingUp = (view: ThinkView, why: 'far' | 'last', entry: Entry): Board => ({
  tone: 'waiting',
  lines: [...(why === 'far' ? [...leadIn(view), ''] : []), say(`givingUp.${why}`, { name: textOf(entry) })],
  rows: [[replyKey('wrong', say('button.claim'), 'success')], toolsFor(view)],
});

function boast(view: ThinkView): Text {
  const { past, tried, player } = view;
  const name = nameOf(player);
  if (isBlind(view)) return say('lucky', { name });
  const values = { name, count: past.length - tried.length, guesses: tried.length + 1 };
  return say(tried.length === 0 ? 'found' : 'foundLater', values);
}

const found = (view: ThinkView, entry: Entry): Board => ({
  // A right guess is the point of the game, so it is not coloured as a defeat.
  tone: 'neutral',
  lines: [say('picked', { name: textOf(entry) }), boast(view), ...largeEmoji(entry)],
  picture: pictureOf(entry),
});

function triedLine(view: ThinkView): Text[] {
  const names = view.tried.map(textOf);
  return names.length > 0 ? [small(say('tried', { names: list(names) }))] : [];
}

const stumped = (view: ThinkView): Board => ({
  lines: [say('stumped', { name: bold(nameOf(view.player)) }), ...triedLine(view)],
  rows: [[button({ form: 'reveal' }, { label: say('button.reveal'), emoji: '✏️' }), ROSTER]],
});

function boardFor(view: ThinkView, ending: Ending | null): Board {
  const { now, pack } = view;
  if (now.kind === 'stumped') return stumped(view);
  if (now.kind === 'found') return found(view, itemAt(pack.entries, now.entry));
  if (ending) return { lines: [say('unfinished', { count: numbered(view) })] };
  if (now.kind === 'question') return asking(view, now);
  if (now.kind === 'gate')
    return {
      lines: [...leadIn(view), '', say('gate.heading'), bold(say(`gate.${now.gate}`))],
      rows: answerRows(view),
    };
  const entry = itemAt(pack.entries, now.entry);
  return now.givingUp ? givingUp(view, now.givingUp, entry) : guessing(view, entry);
}

export const guessScreen = (view: ThinkView, ending: Ending | null): Board => ({
  title: titleWith(packName(view)),
  ...boardFor(view, ending),
});
