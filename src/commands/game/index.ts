import { gamePhrase, phrases } from '../../core/phrases.js';
import { menu, type Screen } from '../../core/screen.js';
import { isLive, type Session } from '../../core/session.js';
import { commandLink, joined } from '../../core/text.js';
import { moveDown } from '../../host/actions/resume.js';
import { type Command, defineCommand, defineHandler, type Feature } from '../../host/api/command.js';
import type { Call } from '../../host/api/host.js';
import { gameOf } from '../../host/api/host.js';
import { type ListedEvent, liveEventsIn } from '../../host/events/listing.js';
import type { AnyGame } from '../../kit/game.js';
import { readSession } from '../../store/sessions/sessions.js';
import { askToEnd, endAsAgreed, wayToEnd } from './end.js';
import { listScreen } from './list.js';
import { peek, sessionsWithSecrets } from './peek.js';
import { GAME, gameArgs, isOwn, liveSessions, playersOf, sessionsHere, toGame } from './sessions.js';

const say = phrases('game');

const MOST_CHOICES = 25;

type WhichGame = { readonly type: 'choice'; readonly choices: readonly string[] };

function chooser(
  { host }: Call,
  verb: 'show' | 'end' | 'peek',
  sessions: readonly Session[],
  events: readonly ListedEvent[] = [],
): Screen {
  const choices = [
    ...events.map(({ id, title }) => ({ value: id, label: title })),
    ...sessions.map((session) => ({
      value: session.id,
      label: gamePhrase(session.game, 'name'),
      description: playersOf(session),
      emoji: gameOf(host, session.game).emoji,
    })),
  ];
  const more = choices.length > MOST_CHOICES ? [say('tooMany', { limit: MOST_CHOICES })] : [];
  return {
    content: joined([say(`${verb}.which`), ...more]),
    rows: [[menu(toGame(verb), say('pick'), choices.slice(0, MOST_CHOICES))]],
  };
}

const listCommand = defineCommand({
  name: 'game list',
  options: {},
  isPrivate: () => true,
  async run(_values, call): Promise<void> {
    await call.reply.post(await listScreen(call, 0), 'private');
  },
});

const showCommand = (whichGame: WhichGame): Command =>
  defineCommand({
    name: 'game show',
    options: { game: whichGame },
    async run({ game }, call): Promise<void> {
      const sessions = (await sessionsHere(call, game)).filter(
        (session) => isOwn(session, call.member) || session.seating.kind === 'channel',
      );
      const [first, second] = sessions;
      if (!first) return call.reply.tell(say('show.none', { list: commandLink('game list') }));
      await (second ? call.reply.post(chooser(call, 'show', sessions), 'private') : moveDown(call, first.id));
    },
  });

const endCommand = (whichGame: WhichGame): Command =>
  defineCommand({
    name: 'game end',
    options: { game: whichGame, member: { type: 'member' } },
    isPrivate: () => true,
    async run({ game, member }, call): Promise<void> {
      const running = (await liveEventsIn(call)).filter((event) => !game || event.game === game);
      // An event's matches may be in its thread.
      const matches = await liveSessions(
        call,
        running.flatMap(({ sessionIds }) => sessionIds),
      );
      const meant = [
        ...matches.filter(
          (match) => match.channelId !== call.place.channelId && isOwn(match, member ?? call.member),
        ),
        ...(await sessionsHere(call, game)).filter((session) => !member || isOwn(session, member)),
      ];
      const sessions = meant.filter((session) => wayToEnd(session, call.member));
      const events = member ? [] : running.filter(({ cancelQuestion }) => cancelQuestion);
      const count = sessions.length + events.length;
      const [event] = member ? [] : running;
      if (count === 0 && event)
        return call.reply.tell(say('end.eventOnly', { title: event.title, link: event.link }));
      if (count === 0) return call.reply.tell(say(meant.length > 0 ? 'end.notYours' : 'end.none'));
      const screen =
        count > 1
          ? chooser(call, 'end', sessions, events)
          : (events[0]?.cancelQuestion ?? (await askToEnd(call, sessions[0])));
      await call.reply.post(screen, 'private');
    },
  });

const peekCommand = defineCommand({
  name: 'game peek',
  options: {},
  needs: 'manageMessages',
  isPrivate: () => true,
  async run(_values, call): Promise<void> {
    const sessions = await sessionsWithSecrets(call);
    const events = (await liveEventsIn(call)).filter((event) => event.peek);
    const [first, second] = [...events, ...sessions];
    if (second) await call.reply.post(chooser(call, 'peek', sessions, events), 'private');
    else await call.reply.tell(first ? await peek(call, first.id) : say('peek.none'));
  },
});

const gameHandler = defineHandler({
  name: GAME,
  args: gameArgs,
  async run(args, { choice = '' }, call): Promise<void> {
    const { host, reply } = call;
    if (args[0] === 'list') return reply.update(await listScreen(call, args[1]));
    if (args[0] === 'confirm') return endAsAgreed(call, args[1], args[2]);
    if (args[0] === 'peek') return reply.update({ content: await peek(call, choice) });
    const session = await readSession(host.db, choice);
    if (args[0] === 'end') {
      const event = session ? undefined : (await liveEventsIn(call)).find(({ id }) => id === choice);
      return reply.update(event?.cancelQuestion ?? (await askToEnd(call, session)));
    }
    const live = session && isLive(session);
    await reply.update({ content: phrases('session')(live ? 'prompt.resumed' : 'refuse.over') });
    if (live) await moveDown(call, choice);
  },
});

export function gameCommands(games: readonly AnyGame[]): Feature {
  const whichGame: WhichGame = { type: 'choice', choices: games.map(({ rules }) => rules.id) };
  return {
    commands: [listCommand, showCommand(whichGame), endCommand(whichGame), peekCommand],
    handlers: [gameHandler],
  };
}
