// The parts that a night can have, which come from what the games declare, and how members name them.
import { z } from 'zod';
import { LANGUAGES } from '../../core/language.js';
import { gamePhrase, phrases } from '../../core/phrases.js';
import { ok, type Result, refuse } from '../../core/result.js';
import type { Choice } from '../../core/screen.js';
import { code, joined, list, type Text } from '../../core/text.js';
import type { NightPart } from '../../kit/event.js';
import type { AnyGame } from '../../kit/game.js';
import { templateOf } from '../../text/locales.js';
import { searchable } from '../../text/time-zones.js';
import { hasTournaments, USUAL_GAME } from '../tournament/command.js';
import { FORMATS } from '../tournament/rules/state.js';
import { nightWords } from './when.js';

const say = phrases('night');

const MOST_PARTS = 6;
const TOURNAMENT_MINUTES = 20;

/** With a `format` it is a tournament in the game, and else the game's own `night`. */
export const partSchema = z.object({ game: z.string(), format: z.enum(FORMATS).optional() });

export type Part = Readonly<z.infer<typeof partSchema>>;

export const gameOfPart = (games: readonly AnyGame[], { game }: Part): AnyGame | undefined =>
  games.find(({ rules }) => rules.id === game);

export const declarationOf = (
  games: readonly AnyGame[],
  part: Part,
): NightPart<unknown, unknown> | undefined => (part.format ? undefined : gameOfPart(games, part)?.night);

export function partTitle(games: readonly AnyGame[], part: Part): Text {
  const game = gameOfPart(games, part);
  // Its plug-in has been taken out.
  if (!game) return part.game;
  const name = gamePhrase(part.game, 'name');
  return (
    declarationOf(games, part)?.title ??
    joined([game.emoji, part.format ? say(`format.${part.format}`, { game: name }) : name])
  );
}

/** With a minute for each break, to the nearest five. */
export function minutesOf(games: readonly AnyGame[], parts: readonly Part[]): number {
  const lengths = parts.map((part) => 1 + (declarationOf(games, part)?.minutes ?? TOURNAMENT_MINUTES));
  return Math.ceil(lengths.reduce((sum, minutes) => sum + minutes, 0) / 5) * 5;
}

export const playable = (games: readonly AnyGame[]): AnyGame[] =>
  games.filter((it) => it.night ?? hasTournaments(it));

function usualTournament(games: readonly AnyGame[], format: Part['format']): Part[] {
  const ids = games.filter(hasTournaments).map(({ rules }) => rules.id);
  const game = ids.includes(USUAL_GAME) ? USUAL_GAME : ids[0];
  return game === undefined ? [] : [{ game, format }];
}

/** The parts that games declare as usual, those that anyone can drop into first, and then a Swiss. */
function usualProgramme(games: readonly AnyGame[]): Part[] {
  const isEvent = ({ night }: AnyGame): number => Number(!!night && 'event' in night);
  const usual = games.filter(({ night }) => night?.usual).sort((one, other) => isEvent(one) - isEvent(other));
  const own = (usual.length > 0 || games.some(hasTournaments) ? usual : playable(games))
    .slice(0, MOST_PARTS - 1)
    .map(({ rules }) => ({ game: rules.id }));
  return [...own, ...usualTournament(games, 'swiss')];
}

/** A part for this many members, and if there is a choice, the one that the programme has least often. */
export function substituteFor(
  games: readonly AnyGame[],
  parts: readonly Part[],
  present: number,
): Part | undefined {
  const uses = (game: string): number => parts.filter((part) => part.game === game).length;
  return games
    .filter(({ night }) => night && night.fewest <= present)
    .map(({ rules }) => ({ game: rules.id }))
    .sort((one, other) => uses(one.game) - uses(other.game))[0];
}

/** What a word or a few may name. A word that names nothing, such as "then", has an empty meaning. */
function meanings(games: readonly AnyGame[]): Map<string, Partial<Part>> {
  const { formats, fillers } = nightWords().programme;
  const namesOf = ({ rules: { id }, night }: AnyGame): string[] => {
    const title = typeof night?.title === 'object' && night.title.kind === 'phrase' ? [night.title.key] : [];
    const keys = [`${id}:name`, ...title];
    return [id, ...LANGUAGES.flatMap((language) => keys.flatMap((key) => templateOf(language, key) ?? []))];
  };
  const entries: (readonly [string, Partial<Part>])[] = [
    ...fillers.map((word) => [word, {}] as const),
    ...FORMATS.flatMap((format) => formats[format].map((word) => [word, { format }] as const)),
    ...playable(games).flatMap((game) =>
      namesOf(game).map((name) => [name, { game: game.rules.id }] as const),
    ),
  ];
  return new Map(entries.map(([name, meaning]) => [searchable(name), meaning]));
}

/** The parts named between two commas. A format goes with the game beside it, or by itself means the usual game. */
function partsIn(item: string, games: readonly AnyGame[], known: Map<string, Partial<Part>>): Result<Part[]> {
  const words = item.split(/\s+/).filter((word) => searchable(word) !== '');
  const found: Partial<Part>[] = [];
  while (words.length > 0) {
    const runs = words.map((_, at) => known.get(searchable(words.slice(0, at + 1).join(''))));
    const length = runs.findLastIndex(Boolean) + 1;
    const meaning = runs[length - 1];
    if (!meaning) {
      const names = list(
        playable(games).map(({ rules }) => code(rules.id)),
        'or',
      );
      return refuse(say('refuse.unknownGame', { typed: words.join(' '), games: names }));
    }
    words.splice(0, length);
    const last = found.at(-1);
    const isForTwo = (game: string): boolean =>
      games.some((it) => it.rules.id === game && hasTournaments(it));
    if (last && meaning.format && (last.game === undefined || isForTwo(last.game)))
      // "Tournament" is a Swiss only if no other format is named.
      found.splice(-1, 1, {
        ...last,
        format: meaning.format === 'swiss' ? (last.format ?? 'swiss') : meaning.format,
      });
    else if (last && meaning.game && last.game === undefined && isForTwo(meaning.game))
      found.splice(-1, 1, { ...last, ...meaning });
    else if (meaning.game ?? meaning.format) found.push(meaning);
  }
  return ok(
    found.flatMap(({ game, format }) =>
      game === undefined
        ? usualTournament(games, format)
        : [{ game, format: format ?? (declarationOf(games, { game }) ? undefined : 'swiss') }],
    ),
  );
}

export function readProgramme(typed: string | undefined, games: readonly AnyGame[]): Result<Part[]> {
  const known = meanings(games);
  const parts: Part[] = [];
  for (const item of typed?.split(/[,;+&/>]/) ?? []) {
    const named = partsIn(item, games, known);
    if (!named.ok) return named;
    parts.push(...named.value);
  }
  if (parts.length > MOST_PARTS) return refuse(say('refuse.tooMany', { most: MOST_PARTS }));
  return ok(parts.length > 0 ? parts : usualProgramme(games));
}

/** A programme as it can be typed. */
export const writeProgramme = (parts: readonly Part[]): string =>
  parts.map(({ game, format }) => (format ? `${game} ${format}` : game)).join(', ');

/** What has been typed, with each game that its last item may become. */
export function suggestProgrammes(typed: string, games: readonly AnyGame[]): Choice[] {
  const start = typed.slice(0, typed.lastIndexOf(',') + 1);
  const last = searchable(typed.slice(start.length));
  const begun = [...meanings(games)].flatMap(([name, { game }]) =>
    game && name.startsWith(last) ? game : [],
  );
  const whole = typed.trim() === '' ? writeProgramme(usualProgramme(games)) : typed.trim();
  return [...new Set([whole, ...begun.map((game) => `${start} ${game}`.trim())])]
    .filter((value) => value.length <= 100 && readProgramme(value, games).ok)
    .map((value) => ({ value, label: value }));
}
