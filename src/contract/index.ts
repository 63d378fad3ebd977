// `parlor-bot/contract`: the test that every game passes. It plays a game at random, from its bare command and from
// each of its examples, and needs no test runner: it rejects with an assertion's error.
import assert from 'node:assert/strict';
import { LANGUAGES, type Language } from '../core/language.js';
import { expire, stop, withdraw } from '../core/lifecycle/end.js';
import { join, start } from '../core/lifecycle/gather.js';
import { begin, playComputerMove, playMove, waitsOnComputer } from '../core/lifecycle/play.js';
import { type Member, valuesIn } from '../core/options.js';
import type { Result } from '../core/result.js';
import { pick } from '../core/rng.js';
import { COMPUTER, type StepContext } from '../core/rules.js';
import { type Session, sessionSchema } from '../core/session.js';
import { MINUTE } from '../core/time.js';
import { messageOf } from '../fatal.js';
import { builtInGames, withGame } from '../features.js';
import type { Loaded } from '../host/api/loaded.js';
import type { Workers } from '../host/api/ports.js';
import { seededRng } from '../host/runtime/random.js';
import { load, stepContextFor } from '../host/session/load.js';
import type { AnyGame } from '../kit/game.js';
import { flatten } from '../playground/emulator/index.js';
import { flawOf } from '../plugins.js';
import { onStage, type Stage } from '../stage.js';
import { seatsIn } from '../store/sessions/sessions.js';
import { checkScreens, checkSecrets, MEMBERS, STARTER, viaJson } from './checks.js';

const GAMES_EACH = 10;
const MOST_MOVES = 2000;

function accepted<T>(result: Result<T>, what: string): T {
  if (!result.ok) assert.fail(`${what} was refused: ${JSON.stringify(result.reason)}`);
  return result.value;
}

function deepFreeze<T>(value: T): T {
  if (typeof value === 'object' && value !== null) Object.values(Object.freeze(value)).forEach(deepFreeze);
  return value;
}

/** Seats the session that a command made with as many members as it takes, and gives each state up to its start. */
function seat(made: Session, context: StepContext): Session[] {
  const { seating, phase } = made;
  const players = seating.kind === 'computer' ? [STARTER.id, COMPUTER] : [STARTER.id];
  let session: Session = {
    ...made,
    starter: STARTER.id,
    players,
    names: { [STARTER.id]: STARTER.name },
    state: null,
    timer: undefined,
  };
  if (phase !== 'gathering') return [begin(session, context)];
  const states = [session];
  for (const member of MEMBERS.slice(1, seating.kind === 'lobby' ? seating.size : 2)) {
    session = accepted(join(session, member, context), 'Joining');
    states.push(session);
  }
  return session.phase === 'gathering'
    ? [...states, accepted(start(session, STARTER, context), 'Starting')]
    : states;
}

/** Each form on the board that makes a move, filled in with the longest text that it takes. */
function typedMoves({ session, game }: Loaded, view: unknown, member: Member): unknown[] {
  return (game.screen(view, null, session.deadline).rows ?? []).flat().flatMap(({ action }) => {
    const form = 'form' in action ? game.form?.(action.form, view, member) : undefined;
    if (!form?.ok || !('move' in form.value.action)) return [];
    const inputs = form.value.fields.map((field) => [
      field.name,
      field.kind === 'choice' ? field.choices[0]?.value : String(session.moves).padEnd(field.maxLength, '*'),
    ]);
    return [{ ...Object.fromEntries(inputs), ...Object(form.value.action.move) }];
  });
}

function moveAtRandom(loaded: Loaded, context: StepContext): Session {
  const { session } = loaded;
  const { rules, rng, asset } = context;
  const view = rules.view(session.state, false, asset);
  if (waitsOnComputer(rules, session.state))
    return playComputerMove(session, pick(rng, rules.moves(view, COMPUTER)), context);
  const status = rules.status(session.state);
  assert(status.kind === 'waiting');
  const { on, turn } = status;
  const everyone = session.seating.kind === 'channel' ? MEMBERS : [STARTER];
  const waitedOn = on === 'anyone' ? everyone : MEMBERS.filter(({ id }) => on.includes(id));
  const offered = ({ id }: Member): readonly unknown[] => rules.moves(view, id);
  const movesOf = waitedOn.some((member) => offered(member).length > 0)
    ? offered
    : (member: Member): unknown[] => typedMoves(loaded, view, member);
  const able = waitedOn.filter((member) => movesOf(member).length > 0);
  if (session.timer && (able.length === 0 || rng.int(0, 3) === 0)) {
    const next = expire(session, context);
    assert.notEqual(next.timer?.id, session.timer.id, 'The end of a timer starts no other');
    return next;
  }
  assert(able.length > 0, 'The game waits, and offers nobody a move');
  const member = pick(rng, able);
  checkSecrets(context, session.state, member.id);
  const move = viaJson(pick(rng, movesOf(member)));
  const next = accepted(
    playMove(session, member, { turn, move }, context),
    `The move ${JSON.stringify(move)}`,
  );
  const after = rules.status(next.state);
  assert(after.kind === 'over' || after.turn >= turn, 'The turn went back');
  return next;
}

/** One game, with a look at every screen on its way, and at each way to end it early. */
function playOut(made: Loaded, seed: number, language: Language): void {
  const { game, asset } = made;
  const { rules, players } = game;
  let context: StepContext = { rules, asset, rng: seededRng(seed), now: 0, recent: [] };
  function check(session: Session): Session {
    const { state } = session;
    assert.deepEqual(viaJson(sessionSchema.parse(viaJson(session))), viaJson(session));
    if (state !== null)
      assert.deepEqual(
        rules.schemas.state.parse(viaJson(state)),
        viaJson(state),
        'The schema drops a part of the state',
      );
    checkScreens({ ...made, session }, language);
    return deepFreeze(session);
  }
  function checkEarlyEndings(session: Session): void {
    if (session.phase === 'over') return;
    check(expire(session, context));
    check(accepted(withdraw(session, STARTER, context), 'Resigning'));
    check(accepted(stop(session, MEMBERS.at(-1), context), 'Stopping'));
  }

  const opening = seat(made.session, context).map(check);
  opening.forEach(checkEarlyEndings);
  let session = opening.at(-1) ?? made.session;
  const seated = Math.max(1, session.players.length);
  assert(seated >= players.min && seated <= players.max, `${seated} players are not as many as it declares`);
  for (let count = 0; session.phase !== 'over'; count++) {
    assert(count < MOST_MOVES, `Random play has not ended after ${MOST_MOVES} moves`);
    if (count % 5 === 1) checkEarlyEndings(session);
    context = { ...context, now: context.now + MINUTE };
    session = check(moveAtRandom({ ...made, session }, context));
  }
  assert.equal(session.ending?.reason, 'finished');
}

/**
 * Types an example in a new channel, and takes a menu's first choice or fills in a form on the way to its board.
 * Undefined means that it opens an event, which is no one session.
 */
async function sessionOf(
  { discord, bot, errors }: Stage,
  game: AnyGame,
  example: string,
): Promise<Loaded | undefined> {
  const { host, idle } = bot;
  const member = discord.addMember({ name: 'Player' });
  const channel = discord.addChannel({ guild: discord.addGuild() });
  const typed = discord.command({ member, channel, name: game.rules.id, options: valuesIn(example) });
  await typed.answered.then(idle);
  const [first] = typed.modal?.components ?? [];
  const field = first && 'component' in first ? first.component : undefined;
  if (field)
    await discord
      .submit({ member, interaction: typed, fields: { [field.custom_id]: 'parlour game' } })
      .answered.then(idle);
  const [message] = typed.messages;
  const [control] = flatten(message?.components ?? []).filter((part) => 'custom_id' in part);
  if (message && control && 'options' in control && (await seatsIn(host.db, channel.id)).length === 0) {
    const values = control.options.slice(0, 1).map(({ value }) => value);
    await discord.click({ member, message, customId: control.custom_id, values }).answered.then(idle);
  }
  assert.deepEqual(errors, [], 'The bot logged an error');
  const [taken] = await seatsIn(host.db, channel.id);
  const loaded = taken && (await load(host, taken.sessionId));
  assert(loaded || (game.events && !message?.visibleTo), `No game started: ${message?.content}`);
  if (!loaded) return undefined;
  const asset = await host.assets.parsed(game.rules, loaded.session.asset);
  const unbegun = { ...loaded, asset, session: { ...loaded.session, state: null } };
  return { ...loaded, asset: (await stepContextFor(host, unbegun)).asset };
}

/** No picture is drawn, and a computer that would think on a worker takes its first legal move. */
const workersFor = ({ rules }: AnyGame): Workers => ({
  run: async <Output>() => new Uint8Array(1) as Output,
  think: async <Output>(_job: unknown, input: object) =>
    rules.moves(Reflect.get(input, 'view') ?? Reflect.get(input, 'state'), COMPUTER)[0] as Output,
});

/**
 * Checks that a game always ends, survives JSON, changes no state in place, hides its secrets, and fits Discord's
 * limits in every language.
 */
export async function checkGame(game: AnyGame): Promise<void> {
  const isBuiltIn = builtInGames.includes(game);
  if (!isBuiltIn) assert.equal(flawOf(game), undefined);
  const { examples = [] } = game.command ?? game.commands?.[0] ?? {};
  await onStage(isBuiltIn ? builtInGames : withGame(builtInGames, game), workersFor(game), async (stage) => {
    for (const example of ['', ...examples]) {
      try {
        const made = await sessionOf(stage, game, example);
        for (let seed = 0; made && seed < GAMES_EACH; seed++)
          playOut(made, seed, LANGUAGES[seed % LANGUAGES.length] ?? 'en');
      } catch (cause) {
        throw new Error(`${`/${game.rules.id} ${example}`.trim()}: ${messageOf(cause)}`, { cause });
      }
    }
  });
}
