import { list, type Text } from '../../../core/text.js';
import { type Entry, FIRM_YES, levelAt } from '../packs/pack.js';
import { say } from '../phrases.js';

/** Keeps the warning within one message, even if every character of the names needs escaping. */
const MOST_CHARACTERS = 500;
const MOST_LINES = 6;

interface Twin {
  readonly name: string;
  /** The first entry that no question tells it from. */
  readonly like: string;
}

/** A bit for each question, set where the cell leans that way: 1 for yes and -1 for no. */
function bitsOf(cells: string, side: number): bigint {
  const bits = [...cells].map((_, at) => Number(Math.sign(levelAt(cells, at) - FIRM_YES / 2) === side));
  return BigInt(`0b0${bits.join('')}`);
}

function twinsIn(entries: readonly Entry[]): Twin[] {
  const rows = entries.map(({ text, cells }) => ({ text, yes: bitsOf(cells, 1), no: bitsOf(cells, -1) }));
  return rows.flatMap((row) => {
    const first = rows.find(({ yes, no }) => (yes & row.no) === 0n && (no & row.yes) === 0n);
    return first && first !== row ? { name: row.text, like: first.text } : [];
  });
}

/** Names the entries that never have a yes where the other has a no. */
export function twinNotes(entries: readonly Entry[]): Text[] {
  const twins = twinsIn(entries);
  const groups = new Map<string, string[]>();
  let room = MOST_CHARACTERS;
  let named = 0;
  for (const { name, like } of twins) {
    const group = groups.get(like);
    room -= name.length + 2 + (group ? 0 : like.length);
    if (room < 0 || (!group && groups.size === MOST_LINES)) break;
    groups.set(like, [...(group ?? []), name]);
    named++;
  }
  const lines = [...groups].map(([name, others]) => say('csv.twins', { name, others: list(others, 'or') }));
  return named < twins.length ? [...lines, say('csv.moreTwins', { count: twins.length - named })] : lines;
}
