import { createHash } from 'node:crypto';
import { LRUCache } from 'lru-cache';
import { compile } from 'zod';
import type { StepContext } from '../../core/rules.js';
import { type AnyRules, type StoredGame, versionOf } from '../../core/rules.js';
import type { Session } from '../../core/session.js';
import type { AnyGame } from '../../kit/game.js';
import { loadFilter } from '../../moderation/filter.js';
import { Unreadable, Unsupported } from '../../store/db/unreadable.js';
import { readSettings } from '../../store/servers/servers.js';
import { readSession, recentSubjects, setAside } from '../../store/sessions/sessions.js';
import { dataOf, gameOf, type Host, parentKindOf } from '../api/host.js';
import { type Loaded, memberTextsOf } from '../api/loaded.js';
import { secureRng, seededRng } from '../runtime/random.js';

/** By a hash of the filter and the text. Every move asks again about the same texts, which may be a whole pack. */
const verdicts = new LRUCache<string, boolean>({ max: 5000 });

/** Whether a server's filter, as it is now, blocks a text on a board in this language. */
export async function blocksIn(
  host: Host,
  { guildId, language }: Pick<Session, 'guildId' | 'language'>,
): Promise<(text: string) => boolean> {
  const { filter } = await readSettings(host.db, guildId).catch(host.outages.note);
  const settings = { ...filter, language };
  const blocked = await loadFilter(settings);
  const hashed = createHash('sha256').update(JSON.stringify(settings));
  return (text) => {
    const key = hashed.copy().update(text).digest('base64');
    const verdict = verdicts.get(key) ?? blocked(text) !== undefined;
    verdicts.set(key, verdict);
    return verdict;
  };
}

export async function withGame(host: Host, session: Session): Promise<Loaded> {
  const game = gameOf(host, session.game);
  const needed = session.state === null || !game.rules.assetForSetupOnly;
  const asset = needed ? await host.assets.parsed(game.rules, session.asset) : undefined;
  const loaded = {
    session,
    game,
    games: host.games,
    asset,
    parent: session.parent ? parentKindOf(host, session.parent) : undefined,
  };
  // Only a server that added the bot can have changed its filter since a text was typed. An event shows one member's
  // words to many, on private boards too.
  const isShown = session.parent !== null || (!session.private && session.board?.inChannel !== false);
  const filtered = isShown && session.guildId !== null;
  return filtered && memberTextsOf(loaded).length > 0
    ? { ...loaded, blocks: await blocksIn(host, session) }
    : loaded;
}

type Schemas = Pick<AnyGame['rules']['schemas'], 'options' | 'state'>;

const compiled = new WeakMap<AnyGame, Schemas>();

/** Every click parses these, so it pays to compile them. */
function schemasOf(game: AnyGame): Schemas {
  const { options, state } = game.rules.schemas;
  const schemas = compiled.get(game) ?? { options: compile(options), state: compile(state) };
  compiled.set(game, schemas);
  return schemas;
}

function upgraded({ id, gameVersion, options, state }: Session, rules: AnyRules): StoredGame {
  if (gameVersion > versionOf(rules))
    throw new Unsupported(`Session ${id} is of a later version of its game`);
  const steps = rules.upgrades?.slice(gameVersion - 1) ?? [];
  return steps.reduce<StoredGame>((stored, upgrade) => upgrade(stored), { options, state });
}

async function read(host: Host, id: string): Promise<Loaded | undefined> {
  const session = await readSession(host.db, id).catch(host.outages.note);
  if (!session) return undefined;
  const game = gameOf(host, session.game);
  const stored = upgraded(session, game.rules);
  const schemas = schemasOf(game);
  const options = schemas.options.safeParse(stored.options);
  const state = stored.state === null ? undefined : schemas.state.safeParse(stored.state);
  if (!options.success || state?.error) throw new Unreadable(`Session ${id} does not fit its game`);
  const gameVersion = versionOf(game.rules);
  return withGame(host, { ...session, gameVersion, options: options.data, state: state?.data ?? null });
}

/** A session that can never be read is set aside before the error goes on, so that it blocks nobody's seat. */
export async function load(host: Host, id: string): Promise<Loaded | undefined> {
  try {
    return await read(host, id);
  } catch (error) {
    if (error instanceof Unreadable) await setAside(host.db, id, host.clock.now());
    throw error;
  }
}

export async function stepContextFor(
  host: Host,
  { session, game, asset }: Loaded,
): Promise<StepContext & { randomWords(): number }> {
  const { rules } = game;
  const seeded = session.seed === null ? undefined : seededRng(session.seed, session.randomWords);
  const mayBegin = rules.subject && session.state === null;
  const recent = mayBegin ? await recentSubjects(host.db, session.channelId, session.game) : [];
  const rng = seeded ?? secureRng;
  const dealt =
    session.state === null &&
    (await game.deal?.(session.options, asset, session, dataOf(host, host.db, game, session.guildId), rng));
  return {
    rules,
    asset: dealt || asset,
    recent,
    now: host.clock.now(),
    rng,
    randomWords: () => seeded?.wordsUsed() ?? 0,
  };
}
