// Makes a part of the bot of what a game declares.
import type { OptionSpecs } from '../../core/options.js';
import { askedForPrivate, PRIVATE } from '../../kit/call.js';
import type { AnyGame, GameCommand } from '../../kit/game.js';
import { againstComputer, startGame } from '../actions/start.js';
import { type Command, defineCommand, type Feature, type Handler } from '../api/command.js';
import { eventFeature } from '../events/feature.js';
import { announceJob } from '../session/show.js';
import { confirmedOf, eventKindOf, gameCall } from './call.js';

const OPPONENT = { type: 'member', phrase: 'session:options.opponent' } as const;
const OPEN = { type: 'boolean', phrase: 'session:options.open' } as const;
const PLAYERS = { type: 'integer', phrase: 'session:options.players' } as const;

/** The options that say who plays. Which of them a command has follows from its game. */
type Seats = {
  opponent: typeof OPPONENT;
  open: typeof OPEN;
  players: typeof PLAYERS;
  private: typeof PRIVATE;
};

function declaredCommand(game: AnyGame, { options, examples, prepare }: GameCommand<unknown>): Command {
  const { rules, players: counts } = game;
  const { min, max } = counts;
  const isForTwo = min <= 2 && max >= 2;
  const hasComputer = isForTwo && !!(rules.computer ?? rules.think ?? rules.openInformation);
  const specs: OptionSpecs = {
    ...(isForTwo && {
      opponent: { ...OPPONENT, phrase: hasComputer ? OPPONENT.phrase : 'session:options.member' },
    }),
    ...options,
    ...(max > 2 && { players: { ...PLAYERS, min: Math.max(2, min), max } }),
    ...(isForTwo && { open: OPEN }),
    ...((hasComputer || min === 1) && { private: PRIVATE }),
  };
  // Discord wants the required options first.
  const ordered = Object.entries(specs).sort(
    ([, one], [, other]) => Number(!one.required) - Number(!other.required),
  );
  return defineCommand({
    name: rules.id,
    options: Object.fromEntries(ordered) as Seats,
    examples,
    isPrivate: askedForPrivate,
    run({ opponent, open, players, private: hidden, ...values }, call): Promise<void> {
      const asked = { opponent, open, players };
      const alone = min === 1 ? 'solo' : isForTwo ? { open: true } : { players: max };
      const opponents = againstComputer(asked) && !hasComputer ? alone : asked;
      const against = opponents === 'solo' ? 'nobody' : againstComputer(opponents) ? 'computer' : 'members';
      const prepared = prepare(values, against);
      if (!prepared.ok) return call.reply.tell(prepared.reason);
      return startGame(call, game, { ...prepared.value, opponents, private: hidden });
    },
  });
}

export function featuresOfGame(game: AnyGame): Feature[] {
  const { command, commands = [], handlers = [], confirmations = [], events = [] } = game;
  const own: Feature = {
    jobs: game.announcement && [announceJob],
    commands: [
      ...(command ? [declaredCommand(game, command)] : []),
      ...commands.map(
        ({ suggest, ...rest }): Command => ({
          ...rest,
          run: (values, call) => rest.run(values, gameCall(game, call)),
          suggest: suggest && ((option, typed, call) => suggest(option, typed, gameCall(game, call))),
        }),
      ),
    ],
    handlers: [
      ...handlers.map(
        (handler): Handler => ({
          ...handler,
          run: (args, inputs, call) => handler.run(args, inputs, gameCall(game, call)),
        }),
      ),
      ...confirmations.map((confirmation) => confirmedOf(game, confirmation).handler),
    ],
  };
  return [own, ...events.map((kind) => eventFeature(eventKindOf(game, kind), { commands: [] }))];
}
