import { randomInt } from 'node:crypto';
import { SECOND } from '../core/time.js';
import type { SampleScreen } from '../discord/rest/live-check.js';
import type { Workers } from '../host/api/ports.js';
import type { AnyGame } from '../kit/game.js';
import { flatten, type Member, type Message, type OptionValue } from '../playground/emulator/index.js';
import { onStage, type Stage } from '../stage.js';

/** Enough to finish any game by chance. */
const MOST_CLICKS = 300;
const MOST_GAMES = 8;
const CLICK_GAP_MS = 2 * SECOND;

interface Script {
  readonly command: string;
  /** What tells it from the bare command, in the output. */
  readonly variant?: string;
  readonly options?: Readonly<Record<string, OptionValue>>;
  readonly players?: number;
  /** How often it is played at most, until an ending has a picture. A drawn game may have none. */
  readonly tries?: number;
  /** The label of a button that every player presses first. */
  readonly join?: string;
  /** The labels of those that the first player presses next. After them, all move at random. */
  readonly presses?: readonly string[];
  /** How many moves each player makes at most. */
  readonly moves?: number;
}

/** Either column could hold the words, so it gets a preview. */
const UNCLEAR_LIST = { name: 'pets.csv', data: Buffer.from('gato,cat\nperro,dog') };

/** What is played beside each game's bare command, or in its place if it has no variant. */
const SCRIPTS: readonly Script[] = [
  { command: 'daily' },
  { command: 'hangman', variant: 'race', options: { mode: 'race', rounds: 1 }, players: 2, join: 'Play' },
  { command: 'tournament', players: 3, join: 'Join', presses: ['Start'] },
  {
    command: 'tournament',
    variant: 'swiss',
    options: { rounds: 1 },
    players: 4,
    join: 'Join',
    presses: ['Start'],
  },
  // In a channel it moves on by the clock, which stands still here.
  { command: 'quiz', moves: 1 },
  { command: 'quiz', variant: 'study', options: { questions: 3, private: true } },
  { command: 'night', join: 'Remind me', presses: ['Start now', 'Play now'], moves: 0 },
  { command: 'hangman', variant: 'preview', options: { words: UNCLEAR_LIST }, presses: ['Play'], moves: 0 },
  { command: 'wordfreq', options: { text: 'To be, or not to be' }, presses: ['Chart', 'Cloud'] },
];

export interface SampleGame {
  /** As a member would say it, such as `hangman race`. */
  readonly command: string;
  /** Its first screen, then each that shows a new button emoji or kind of picture, and its last. */
  readonly screens: readonly SampleScreen[];
}

interface Click {
  readonly customId: string;
  readonly values?: readonly string[];
}

/** The clicks that make a move, which leaves out Resign and Play again. */
function movesOn({ components }: Message): Click[] {
  return flatten(components).flatMap((control): Click[] => {
    if (!('custom_id' in control) || control.disabled) return [];
    const customId = control.custom_id;
    if ('options' in control) return control.options.map(({ value }) => ({ customId, values: [value] }));
    return customId.includes('{"move":') ? [{ customId }] : [];
  });
}

function buttonLabelled({ components }: Message, label: string): string | undefined {
  const found = flatten(components).find((control) => 'label' in control && control.label === label);
  return found && 'custom_id' in found ? found.custom_id : undefined;
}

/** Runs a script in a new server. Gives every state of the message that answered its command. */
async function playThrough({ discord, bot, advance }: Stage, script: Script): Promise<Message[]> {
  const { command, options, players = 1, join, presses = [], moves = MOST_CLICKS } = script;
  const channel = discord.addChannel({ guild: discord.addGuild() });
  const starter = discord.addMember({ name: 'Player 1' });
  const others = Array.from({ length: players - 1 }, (_, at) =>
    discord.addMember({ name: `Player ${at + 2}` }),
  );
  const members = [starter, ...others];
  const states: Message[] = [];
  const stopListening = discord.on('message', (message) => states.push(message));
  const started = discord.command({ member: starter, channel, name: command, options });
  await started.answered.then(bot.idle);
  const boardId = started.messages[0]?.id;
  const latest = (): Message[] => [...new Map(states.map((state) => [state.id, state])).values()];

  async function click(member: Member, message: Message, control: Click): Promise<void> {
    advance(CLICK_GAP_MS);
    await discord.click({ member, message, ...control }).answered.then(bot.idle);
  }

  async function press(member: Member, label: string): Promise<void> {
    const board = latest().findLast((each) => buttonLabelled(each, label));
    const customId = board && buttonLabelled(board, label);
    if (!board || !customId) throw new Error(`/${command} showed no ${label} button.`);
    await click(member, board, { customId });
  }

  /** A move on the latest board that the member sees. False if there is none. */
  async function move(member: Member): Promise<boolean> {
    const message = latest().findLast(
      (each) => (each.visibleTo ?? member.id) === member.id && movesOn(each).length > 0,
    );
    const offered = message ? movesOn(message) : [];
    const chosen = offered[randomInt(offered.length || 1)];
    if (message && chosen) await click(member, message, chosen);
    return chosen !== undefined;
  }

  if (join) for (const member of members) await press(member, join);
  for (const label of presses) await press(starter, label);
  for (let rounds = 0, moved = true; moved && rounds < moves; rounds++) {
    moved = false;
    for (const member of members) moved = (await move(member)) || moved;
  }
  stopListening();
  const boards = states.filter(({ id, embeds }) => id === boardId && embeds.length > 0);
  if (boards.length === 0) throw new Error(`/${command} showed no board.`);
  return boards;
}

async function playToPicture(
  stage: Stage,
  script: Script,
  triesLeft = script.tries ?? 1,
): Promise<Message[]> {
  const states = await playThrough(stage, script);
  const hasPicture = states.some(({ files }) => files.length > 0);
  return hasPicture || triesLeft === 1 ? states : playToPicture(stage, script, triesLeft - 1);
}

function mostVaried(states: readonly Message[]): Message[] {
  const seen = new Set<string | undefined>();
  return states.filter(({ components, files }, index) => {
    const before = seen.size;
    for (const control of flatten(components)) if ('emoji' in control) seen.add(control.emoji?.name);
    for (const { contentType } of files) seen.add(contentType);
    return index === 0 || index === states.length - 1 || seen.size > before;
  });
}

/** Gets real screens of every game, by playing each on the emulator with a database in memory. */
export const sampleGames = (games: readonly AnyGame[], workers: Workers): Promise<SampleGame[]> =>
  onStage(games, workers, async (stage) => {
    const samples: SampleGame[] = [];
    const bare = games
      .map(({ rules }) => ({ command: rules.id, tries: MOST_GAMES }))
      .filter(({ command }) => !SCRIPTS.some((script) => script.command === command && !script.variant));
    for (const script of [...bare, ...SCRIPTS]) {
      const { command, variant }: Script = script;
      const name = variant ? `${command} ${variant}` : command;
      samples.push({ command: name, screens: mostVaried(await playToPicture(stage, script)) });
    }
    return samples;
  });
