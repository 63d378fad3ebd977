import { ComponentType } from 'discord-api-types/v10';
import { pick, type Rng } from '../../../src/core/rng.js';
import type { Interaction, Message } from '../../../src/playground/emulator/index.js';
import { range } from '../../support/tasks.js';
import { madeUpWord } from '../checks/secrets.js';
import { captures } from '../evidence.js';
import { textOf } from '../frame.js';

const ALPHABET = [...'abcdefghijklmnopqrstuvwxyz'];

const ANIMALS = ['sheep', 'horse', 'goat', 'duck', 'rabbit'];

const nonsense = (rng: Rng): string => ['xx', ...range(8).map(() => pick(rng, [...'bcdfgh']))].join('');

const wordSetBy = (name: string): string => madeUpWord(Number(name.slice(1)));

/** A member always sets the same word, so the others can sometimes solve it. Any other try is sure to miss. */
function solution(rng: Rng, board: string): string {
  const [, setter] = /(?:A word set by \*\*|^(?=\w+ is thinking of))(p\d+)/m.exec(board) ?? [];
  return setter !== undefined && rng.int(0, 1) === 0 ? wordSetBy(setter) : nonsense(rng);
}

export function fillForm(
  rng: Rng,
  { modal, member }: Interaction,
  board: Message | undefined,
  knownWord: string | undefined,
): Record<string, string> {
  const id = modal?.custom_id ?? '';
  if (id.startsWith('set-word')) return { word: wordSetBy(member.name), clue: pick(rng, ['', 'Made up']) };
  const shown = board ? textOf(board) : '';
  if (id.startsWith('guess-secret')) return { secret: wordSetBy(member.name) };
  if (id.includes('"report"')) return { question0: '0', reason: 'unclear' };
  if (id.includes('"solve"')) return { word: knownWord ?? solution(rng, shown) };
  if (id.includes('"question"')) return { text: nonsense(rng) };
  if (id.includes('"search"')) return { text: pick(rng, ['fly', 'water', 'legs', 'big']) };
  if (id.includes('"guess"'))
    return { text: shown.includes(' is thinking of') ? solution(rng, shown) : pick(rng, ANIMALS) };
  if (id.includes('"letter"')) {
    const offered = captures(JSON.stringify(modal), /"value":"([a-zñ])"/g);
    const taps = offered.length > 0 && rng.int(0, 1) === 0;
    return taps ? { choice: pick(rng, offered) } : { letter: pick(rng, [...ALPHABET, '7']) };
  }
  const inputs = modal?.components.flatMap((part) =>
    part.type === ComponentType.Label ? part.component : [],
  );
  const lines = inputs?.filter(({ type }) => type === ComponentType.TextInput) ?? [];
  return Object.fromEntries(lines.map(({ custom_id }) => [custom_id, 'sheep']));
}
