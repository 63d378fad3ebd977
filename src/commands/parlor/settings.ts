import { isDeepStrictEqual } from 'node:util';
import { z } from 'zod';
import { LANGUAGES } from '../../core/language.js';
import type { OptionSpecs } from '../../core/options.js';
import { periodOf } from '../../core/period.js';
import { derivedPhrase, phrases } from '../../core/phrases.js';
import { ok } from '../../core/result.js';
import { type Address, button, type Field, type Screen } from '../../core/screen.js';
import { DEFAULT_SETTINGS, type Settings } from '../../core/settings.js';
import { commandLink, roleName, type Text } from '../../core/text.js';
import { confirmed } from '../../host/actions/confirm.js';
import { type Command, defineCommand, defineHandler } from '../../host/api/command.js';
import type { Call } from '../../host/api/host.js';
import { leaderboardsOf, leaderboardTitle } from '../../host/records/leaderboards.js';
import type { AnyGame, GameSetting } from '../../kit/game.js';
import { chosenFor } from '../../kit/game.js';
import { serverOf } from '../../kit/interaction.js';
import { countMembers, readPlacings, removeStandings } from '../../store/records/standings.js';
import { readSettings, saveSettings } from '../../store/servers/servers.js';
import { parseTurnTime, suggestTurnTimes, turnTimeText } from './turn-time.js';

const say = phrases('parlor');

const SETTINGS = 'settings';

/** Earlier releases posted `show` and `reset`, as the no and the yes of a question that named no losses. */
const action = z.enum(['show', 'defaults', 'askReset', 'reset']);

const to = (args: z.infer<typeof action>): Address => ({ to: SETTINGS, args });

const gameSettings = (games: readonly AnyGame[]): { game: string; setting: GameSetting }[] =>
  games.flatMap(({ rules, setting }) => (setting ? [{ game: rules.id, setting }] : []));

const gameOptions = (games: readonly AnyGame[]): OptionSpecs =>
  Object.fromEntries(
    gameSettings(games).map(({ game, setting }) => [
      setting.name,
      { type: 'choice', choices: setting.choices, phrase: `${game}:setting.description` },
    ]),
  );

/** The games' settings with those among `values` changed, or undefined if none is. */
function gameChanges(
  games: readonly AnyGame[],
  values: Readonly<Record<string, unknown>>,
  before: Settings,
): Settings['games'] | undefined {
  const given = Object.keys(gameOptions(games)).filter((name) => values[name] !== undefined);
  if (given.length === 0) return undefined;
  return { ...before.games, ...Object.fromEntries(given.map((name) => [name, String(values[name])])) };
}

function fieldsOf({ host: { games } }: Call, settings: Settings): Field[] {
  const { turnSeconds, language, leaderboards, memberContent: who } = settings;
  return [
    { name: say('settings.turnTime'), value: turnTimeText(turnSeconds) },
    ...gameSettings(games).map(({ game, setting }) => ({
      name: derivedPhrase(`${game}:setting.name`),
      value: derivedPhrase(`${game}:setting.choices.${chosenFor(setting, settings)}`),
    })),
    { name: say('settings.language'), value: say(`language.${language ?? 'default'}`) },
    { name: say('settings.leaderboards'), value: say(leaderboards ? 'settings.on' : 'settings.off') },
    {
      name: say('settings.content'),
      value: who === 'everyone' || who === 'nobody' ? say(`settings.${who}`) : roleName(who),
    },
  ];
}

async function settingsScreen(call: Call, content?: Text): Promise<Screen> {
  const settings = await readSettings(call.host.db, serverOf(call));
  const added = await Promise.all(call.host.features.map((feature) => feature.settingsFields?.(call) ?? []));
  return {
    content,
    title: say('settings.title'),
    lines: [say('settings.hint', { command: commandLink('parlor settings') })],
    fields: [...fieldsOf(call, settings), ...added.flat()],
    rows: [
      [
        button(to('defaults'), { label: say('settings.defaults'), ignoresDoubleTap: true }),
        button(to('askReset'), { label: say('reset.button') }),
      ],
    ],
  };
}

const restoring = confirmed({
  name: 'restore-defaults',
  request: z.null(),
  home: settingsScreen,
  async plan(_request, call) {
    const { db } = call.host;
    const defaults = fieldsOf(call, DEFAULT_SETTINGS);
    const losses = fieldsOf(call, await readSettings(db, serverOf(call))).flatMap(({ name, value }, at) => {
      const usual = defaults[at]?.value ?? value;
      return isDeepStrictEqual(value, usual) ? [] : [say('confirm.defaults.loss', { name, value, usual })];
    });
    return ok({
      question: say('confirm.defaults.ask'),
      losses,
      yes: say('confirm.defaults.yes'),
      no: say('confirm.defaults.no'),
      async apply() {
        // The filter's words are a list that someone typed, and have a command of their own.
        await saveSettings(db, serverOf(call), { ...DEFAULT_SETTINGS, filter: undefined });
        return settingsScreen(call, say('settings.restored'));
      },
    });
  },
});

/** A reset is asked again if these places have changed. Were it every place, a busy server could never say yes. */
const WATCHED_PLACES = 25;

const resetting = confirmed({
  name: 'reset-leaderboards',
  request: z.null(),
  home: settingsScreen,
  async plan(_request, call) {
    const { db, games, clock } = call.host;
    const losses: Text[] = [];
    const state: unknown[] = [];
    for (const leaderboard of leaderboardsOf(games)) {
      const key = {
        scope: serverOf(call),
        game: leaderboard.id,
        period: periodOf(leaderboard.usualSpan, clock.now()).key,
      };
      const count = await countMembers(db, key);
      if (count > 0) losses.push(say('reset.loss', { name: leaderboardTitle(leaderboard), count }));
      state.push(await readPlacings(db, key, 0, WATCHED_PLACES));
    }
    return ok({
      question: say('reset.ask'),
      losses,
      yes: say('reset.yes'),
      no: say('reset.no'),
      state,
      async apply() {
        await removeStandings(db, serverOf(call));
        return { content: say('reset.done') };
      },
    });
  },
});

export const settingsCommand = (games: readonly AnyGame[]): Command =>
  defineCommand({
    name: 'parlor settings',
    options: {
      'turn-time': { type: 'text', maxLength: 40, suggest: true },
      ...gameOptions(games),
      language: { type: 'choice', choices: ['default', ...LANGUAGES] },
      leaderboards: { type: 'boolean' },
      'own-content': { type: 'choice', choices: ['everyone', 'nobody'] },
      'own-content-role': { type: 'role' },
      'reset-leaderboards': { type: 'boolean' },
    },
    examples: ['turn-time:2m language:de'],
    needs: 'manageServer',
    isPrivate: () => true,
    async run(values, call): Promise<void> {
      const { 'turn-time': typed, language, leaderboards, 'reset-leaderboards': reset } = values;
      const { 'own-content': audience, 'own-content-role': role } = values;
      if (audience && role)
        return call.reply.tell(
          phrases('session')('refuse.eitherOr', { one: 'own-content', other: 'own-content-role' }),
        );
      const turnTime = typed === undefined ? ok(undefined) : parseTurnTime(typed);
      if (!turnTime.ok) return call.reply.tell(turnTime.reason);
      const changes: Partial<Settings> = {
        turnSeconds: turnTime.value,
        games: gameChanges(games, values, await call.settings()),
        language: language === 'default' ? null : language,
        leaderboards,
        memberContent: role ?? audience,
      };
      const changed = Object.values(changes).some((value) => value !== undefined);
      if (changed) await saveSettings(call.host.db, serverOf(call), changes);
      if (changed || !reset) {
        await call.reply.post(
          await settingsScreen(call, changed ? say('settings.saved') : undefined),
          'private',
        );
      }
      if (reset) await resetting.ask(null, call);
    },
    suggest: async (_option, typed) => suggestTurnTimes(typed),
  });

const settingsHandler = defineHandler({
  name: SETTINGS,
  args: action,
  needs: 'manageServer',
  async run(args, _inputs, call): Promise<void> {
    if (args === 'show') return call.reply.update(await settingsScreen(call));
    return (args === 'defaults' ? restoring : resetting).ask(null, call);
  },
});

export const settingsHandlers = [settingsHandler, restoring.handler, resetting.handler];
