import type { CommandValues } from '../../core/events/rules.js';
import type { OptionSpec, OptionSpecs } from '../../core/options.js';
import { phrases } from '../../core/phrases.js';
import { ok, type Result, refuse } from '../../core/result.js';
import type { Choice } from '../../core/screen.js';
import { parseDuration } from '../../core/time.js';
import { type Command, defineCommand } from '../../host/api/command.js';
import { gameOf } from '../../host/api/host.js';
import { matchOptions } from '../../host/events/sessions.js';
import type { AnyGame } from '../../kit/game.js';
import { parseTurnTime, suggestTimes, suggestTurnTimes } from '../parlor/turn-time.js';
import { openTournament, USUAL_TURN_SECONDS } from './kind.js';
import { FORMATS } from './rules/state.js';

const say = phrases('tournament');

const STARTS_IN_SECONDS = { min: 30, max: 7 * 24 * 3600 } as const;
const SUGGESTED_STARTS = ['2m', '5m', '15m', '30m', '1h', '24h'];

function parseStartsIn(typed: string): Result<number> {
  const seconds = parseDuration(typed);
  return seconds !== undefined && seconds >= STARTS_IN_SECONDS.min && seconds <= STARTS_IN_SECONDS.max
    ? ok(seconds)
    : refuse(say('refuse.startsIn', { typed }));
}

const suggestStarts = (typed: string): Choice[] =>
  suggestTimes(typed, parseStartsIn, 'mhd', SUGGESTED_STARTS);

const OPTIONS = {
  'starts-in': { type: 'text', maxLength: 40, suggest: true },
  format: { type: 'choice', choices: FORMATS },
  rounds: { type: 'integer', min: 1, max: 12 },
  'turn-time': { type: 'text', maxLength: 40, suggest: true },
} as const;

export const USUAL_GAME = 'rps';

export const hasTournaments = ({ command, players }: AnyGame): boolean =>
  !!command && players.min <= 2 && players.max >= 2;

const offers = ({ command }: AnyGame, name: string): boolean => command?.tournament?.includes(name) ?? false;

/** The options that the games let a tournament set. Each is described by its game. */
function gameOptions(games: readonly AnyGame[]): OptionSpecs {
  const specs: Record<string, OptionSpec> = {};
  for (const { rules, command } of games) {
    for (const name of command?.tournament ?? []) {
      const spec = command?.options?.[name];
      if (!spec || name === 'game' || name in OPTIONS || name in specs)
        throw new Error(`the tournament option ${name} is ${spec ? 'taken' : "not one of the command's"}`);
      specs[name] = { phrase: `${rules.id}:command.options.${name}`, ...spec, required: undefined };
    }
  }
  return specs;
}

export function tournamentCommand(all: readonly AnyGame[]): Command {
  const games = all.filter(hasTournaments);
  const specs = gameOptions(games);
  const ids = games.map(({ rules }) => rules.id);
  return defineCommand({
    name: 'tournament',
    needs: 'server',
    options: { game: { type: 'choice', choices: ids }, ...OPTIONS, ...specs },
    examples: ['game:ttt', 'format:swiss starts-in:10m', 'game:dice rules:pig turn-time:30s'],
    suggest: async (option, typed) =>
      option === 'turn-time' ? suggestTurnTimes(typed) : suggestStarts(typed),

    run(
      { game: asked, format: chosen, rounds, 'turn-time': turnTime, 'starts-in': startsIn, ...rest },
      call,
    ) {
      const format = chosen ?? (rounds === undefined ? 'knockout' : 'swiss');
      if (rounds !== undefined && format !== 'swiss') return call.reply.tell(say('refuse.rounds'));
      const values = rest as CommandValues;
      const ownerOf = (name: string): string | undefined => games.find((one) => offers(one, name))?.rules.id;
      const names = Object.keys(values);
      // Setting one game's option asks for that game.
      const game =
        asked ?? ownerOf(names[0] ?? '') ?? (ids.includes(USUAL_GAME) ? USUAL_GAME : (ids[0] ?? ''));
      const stray = names.find((name) => ownerOf(name) !== game);
      if (stray) return call.reply.tell(say('refuse.option', { option: stray, game: ownerOf(stray) ?? '' }));
      const options = matchOptions(gameOf(call.host, game), values);
      if (!options.ok) return call.reply.tell(options.reason);
      const turn = turnTime === undefined ? ok(null) : parseTurnTime(turnTime);
      if (!turn.ok) return call.reply.tell(turn.reason);
      const wait = startsIn === undefined ? ok(undefined) : parseStartsIn(startsIn);
      if (!wait.ok) return call.reply.tell(wait.reason);
      return openTournament(
        call,
        { game, values, format, rounds, turnSeconds: turn.value ?? USUAL_TURN_SECONDS },
        wait.value,
      );
    },
  });
}
