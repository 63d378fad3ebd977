// Puts the games and the host's own commands together.
import { activity } from './commands/activity/index.js';
import { daily } from './commands/daily/index.js';
import { gameCommands } from './commands/game/index.js';
import { help } from './commands/help.js';
import { leaderboard } from './commands/leaderboard/index.js';
import { hasNights, night } from './commands/night/index.js';
import { parlor } from './commands/parlor/index.js';
import { privacy } from './commands/privacy/index.js';
import { roll } from './commands/roll/index.js';
import { stats } from './commands/stats.js';
import { hasTournaments } from './commands/tournament/command.js';
import { tournament } from './commands/tournament/index.js';
import { wordfreq } from './commands/wordfreq/index.js';
import { defineCommands } from './discord/commands/definitions.js';
import { Fatal, messageOf } from './fatal.js';
import * as builtIn from './games/index.js';
import type { Feature } from './host/api/command.js';
import { BOARD, PROMPT } from './host/api/custom-ids.js';
import { featuresOfGame } from './host/games/feature.js';
import type { AnyGame } from './kit/game.js';
import { addPhrases, isPhraseFile } from './text/locales.js';

export const builtInGames: readonly AnyGame[] = Object.values(builtIn);

/** An option of Discord's has 25 choices at most, and `/leaderboard` has some beside the games. */
const MOST_GAMES = 22;

export const featuresOf = (games: readonly AnyGame[]): Feature[] => [
  ...games.flatMap((game) => [...featuresOfGame(game), ...(game.daily ? [daily] : [])]),
  ...(games.some(hasTournaments) ? [tournament(games)] : []),
  ...(hasNights(games) ? [night(games)] : []),
  wordfreq,
  roll,
  stats,
  leaderboard(games),
  gameCommands(games),
  help,
  privacy,
  parlor(games),
  activity,
];

/** The first name that two features share, or that one has for a command and another for its subcommands. */
function clashIn(features: readonly Feature[]): string | undefined {
  const commands = features.flatMap((feature) => feature.commands.map(({ name }) => `/${name}`));
  const handlers = [
    BOARD,
    PROMPT,
    ...features.flatMap(({ handlers = [] }) => handlers.map(({ name }) => name)),
  ];
  const groups = commands.flatMap((name) => (name.includes(' ') ? name.slice(0, name.indexOf(' ')) : []));
  return [...new Set(groups), ...commands, ...handlers].find((name, at, all) => all.indexOf(name) < at);
}

/** The games with one more. Throws the reason if it cannot stand beside them. */
export function withGame(games: readonly AnyGame[], game: AnyGame): AnyGame[] {
  const { id } = game.rules;
  if (isPhraseFile(id) || games.some(({ rules }) => rules.id === id))
    throw new Error(`the name ${id} is taken`);
  if (games.length >= MOST_GAMES) throw new Error(`Discord's menus have room for ${MOST_GAMES} games`);
  addPhrases(id, game.phrases ?? {});
  const all = [...games, game];
  const features = featuresOf(all);
  const clash = clashIn(features);
  if (clash) throw new Error(`the name ${clash} is taken`);
  // This finds a description that is missing or too long.
  defineCommands(features);
  return all;
}

/** These games and these plug-ins. Rejects with a `Fatal` that names a plug-in that fails, and the cause. */
export async function loadGames(
  plugins: readonly string[],
  chosen = builtInGames,
): Promise<readonly AnyGame[]> {
  let games = chosen;
  for (const name of plugins) {
    const { loadPlugin } = await import('./plugins.js');
    try {
      games = withGame(games, await loadPlugin(name));
    } catch (error) {
      const cause = messageOf(error).replace(/\.$/, '');
      throw new Fatal(
        `The plug-in ${name} cannot be loaded (${cause}): mend it, or take it out of PARLOR_PLUGINS.`,
      );
    }
  }
  return games;
}

/** What a bot offers, and the games that it must be able to run for that. */
export interface Offer {
  readonly features: readonly Feature[];
  readonly games: readonly AnyGame[];
}

/** These are chosen like games. Every other command serves the games. */
const TOOLS: Readonly<Record<string, Feature>> = { roll, wordfreq };

/** The built-in games and tools with these names, or all of them, and the plug-ins. */
export async function chooseFeatures(
  names: readonly string[] | undefined,
  plugins: readonly string[],
): Promise<Offer> {
  const known = [...builtInGames.map(({ rules }) => rules.id), ...Object.keys(TOOLS)];
  const chosen = names ?? known;
  const unknown = chosen.find((name) => !known.includes(name));
  if (unknown !== undefined)
    throw new Fatal(`There is no game "${unknown}": choose from ${known.join(', ')}.`);
  const games = await loadGames(
    plugins,
    builtInGames.filter(({ rules }) => chosen.includes(rules.id)),
  );
  const leftOut = Object.entries(TOOLS).flatMap(([name, tool]) => (chosen.includes(name) ? [] : tool));
  // Rock paper scissors decides a knockout's drawn matches, even where it has no command.
  const needsDecider = games.some(hasTournaments) && !games.includes(builtIn.rps);
  return {
    features: featuresOf(games).filter((feature) => !leftOut.includes(feature)),
    games: needsDecider ? [...games, builtIn.rps] : games,
  };
}
