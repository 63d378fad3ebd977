import { describe, expect, test } from 'vitest';
import { z } from 'zod';
import { drawn } from '../../../src/core/picture.js';
import { button } from '../../../src/core/screen.js';
import { workerJob } from '../../../src/core/worker-job.js';
import { MOST_IN_FLIGHT } from '../../../src/discord/interactions/router.js';
import { ttt } from '../../../src/games/ttt/index.js';
import { askedForPrivate, PRIVATE } from '../../../src/kit/call.js';
import { startParlor } from '../../support/parlor.js';
import { duel, squares } from '../../support/ttt.js';

/** A door that holds whoever comes to it until the test opens it. */
function makeGate() {
  const gate = {};
  const opened = new Promise((resolve) => Object.assign(gate, { open: resolve }));
  const reached = new Promise((resolve) => Object.assign(gate, { arrive: resolve }));
  return { ...gate, reached, pass: (value) => gate.arrive() ?? opened.then(() => value) };
}

/** A bot whose `/ttt` is `run`, and whose `probe` buttons are `onClick`. */
function startProbe(run, onClick, more = {}) {
  const command = {
    name: 'ttt',
    options: { private: PRIVATE },
    isPrivate: askedForPrivate,
    run: (_, call) => run(call),
  };
  const handler = { name: 'probe', args: z.string(), run: (name, _, call) => onClick(name, call) };
  return startParlor({ games: [], features: [{ commands: [command], handlers: [handler] }], ...more });
}

const row = (...names) => [names.map((name) => button({ to: 'probe', args: name }, { label: name }))];
const calls = ({ interaction }) =>
  interaction.requests.map(({ route, body }) => (route === 'callback' ? body.type : route));

async function slowly(parlor, gate, action) {
  await gate.reached;
  parlor.clock.advance(1500);
  await action.pending.interaction.answered;
  gate.open();
  return action;
}

describe('an answer that takes 1.5 seconds', () => {
  test.each([
    [false, 'public', [5, 'webhook-edit']],
    [true, 'private', [5, 'webhook-edit']],
    [false, 'private', [5, 'webhook-delete', 'followup']],
  ])('to a command that declared private %s and posts in %s', async (declared, visibility, expected) => {
    const gate = makeGate();
    const parlor = await startProbe(async ({ reply }) =>
      reply.post(await gate.pass({ content: 'late' }), visibility),
    );
    const answer = await slowly(parlor, gate, parlor.ann.command('ttt', { private: declared }));
    expect(calls(answer)).toEqual(expected);
    expect(answer.messages.map((message) => [message.text, message.private])).toEqual([
      ['late', visibility === 'private'],
    ]);
  });

  test('cannot be a form, so the member is asked to try again', async () => {
    const gate = makeGate();
    const form = {
      title: 'T',
      fields: [{ kind: 'line', name: 'a', label: 'A', maxLength: 9 }],
      action: { to: 'probe', args: '' },
    };
    const parlor = await startProbe(async ({ reply }) => reply.open(await gate.pass(form)));
    expect((await slowly(parlor, gate, parlor.ann.command('ttt'))).told).toContain('too slow to open');
  });

  test('to a click is deferred as an update', async () => {
    const gate = makeGate();
    const post = ({ reply }) => reply.post({ content: 'start', rows: row('go') }, 'public');
    const parlor = await startProbe(post, async (_, { reply }) =>
      reply.update(await gate.pass({ content: 'done' })),
    );
    const { board } = await parlor.ann.command('ttt');
    expect(calls(await slowly(parlor, gate, parlor.ann.click(board, 'go')))).toEqual([6, 'webhook-edit']);
    expect(board.text).toBe('done');
  });
});

test('an interaction that Discord replays after a cut is deferred sooner, though it is the first to be heard', async () => {
  const gate = makeGate();
  const post = ({ reply }) => reply.post({ content: 'start', rows: row('go') }, 'public');
  const parlor = await startProbe(post, async (_, { reply }) =>
    reply.update(await gate.pass({ content: 'done' })),
  );
  const { board } = await parlor.ann.command('ttt');
  await parlor.restart();
  parlor.discord.dropGateway({ how: 'silence' });
  const click = parlor.ann.click(board, 'go');
  parlor.clock.advance(2000);
  parlor.discord.dropGateway();
  await gate.reached;
  parlor.clock.advance(200);
  await click.pending.interaction.answered;
  gate.open();
  expect([calls(await click), board.text]).toEqual([[6, 'webhook-edit'], 'done']);
});

test('an answer with a file to download is deferred first', async () => {
  const download = { name: 'a.csv', data: Buffer.from('a') };
  const { ann } = await startProbe(({ reply }) => reply.post({ content: 'here', download }, 'private'));
  const answer = await ann.command('ttt');
  expect(calls(answer)).toEqual([5, 'webhook-edit']);
  expect([answer.board.private, answer.board.files.length]).toEqual([true, 1]);
});

describe('a picture', () => {
  const picture = drawn(workerJob(new URL('file:///unused.js'), 'paint'), { data: 1, alt: 'A picture' });
  const show = (name, { reply }) =>
    reply.update({ title: name, picture: name === 'art' ? picture : undefined, rows: row('art', 'text') });
  const post = ({ reply }) => reply.post({ title: 'start', rows: row('art', 'text') }, 'public');

  async function startDrawing() {
    const gate = makeGate();
    const parlor = await startProbe(post, show, { workers: { run: () => gate.pass(Buffer.from('png')) } });
    const { board } = await parlor.ann.command('ttt');
    const art = parlor.ann.click(board, 'art');
    await gate.reached;
    return { parlor, gate, board, art };
  }

  async function drawnLate() {
    const { parlor, gate, board, art } = await startDrawing();
    parlor.clock.advance(150);
    await parlor.until(() => gate.open() ?? true);
    return { parlor, board, art: await art };
  }

  test('that is ready within 150 ms goes out with its message', async () => {
    const { parlor, gate, board, art } = await startDrawing();
    parlor.clock.advance(149);
    gate.open();
    expect(calls(await art)).toEqual([7]);
    expect(board.files).toMatchObject([{ description: 'A picture' }]);
  });

  test('that is later waits for a second after the edit, and goes with the answer next time', async () => {
    const { parlor, board, art } = await drawnLate();
    await parlor.advance(999);
    expect([calls(art), board.files]).toEqual([[7], []]);
    await parlor.advance(1);
    expect([calls(art), board.files.length]).toEqual([[7, 'webhook-edit'], 1]);
    await parlor.ann.click(board, 'text');
    expect(board.files).toEqual([]);
    expect([calls(await parlor.ann.click(board, 'art')), board.files.length]).toEqual([[7], 1]);
  });

  test('that cannot be drawn leaves the text, and a line in the log', async () => {
    const parlor = await startProbe(post, show, {
      workers: { run: () => Promise.reject(new Error('crashed')) },
    });
    const { board } = await parlor.ann.command('ttt');
    await parlor.ann.click(board, 'art');
    expect([board.text, board.files]).toEqual(['art', []]);
    expect(parlor.takeErrors()).toMatchObject([{ err: { message: 'crashed' } }]);
  });

  test('is dropped if the message has moved on', async () => {
    const { parlor, board, art } = await drawnLate();
    await parlor.ann.click(board, 'text');
    await parlor.advance(2000);
    expect([calls(art), board.text]).toEqual([[7], 'text']);
  });
});

describe('a bug', () => {
  test.each([
    [
      'six rows',
      (rows) => [
        ...rows,
        ...[9, 10].map((move) => [button({ move }, { label: 'x' })]),
        [button({ move: 11 }, { label: 'x' })],
      ],
    ],
    [
      'five full rows, with no room for Resign',
      () =>
        [0, 5, 10, 15, 20].map((first) =>
          [0, 1, 2, 3, 4].map((at) => button({ move: first + at }, { label: 'x' })),
        ),
    ],
    ['one id twice', (rows) => [...rows, rows[0]]],
    ['an id that is too long', (rows) => [...rows, [button({ aside: 'x'.repeat(100) }, { label: 'x' })]]],
  ])('that gives a board %s is found before the move is saved', async (_, spoil) => {
    const screen = (view, ending) => {
      const sound = ttt.screen(view, ending);
      return view.last === 8 ? { ...sound, rows: spoil(sound.rows) } : sound;
    };
    const parlor = await startParlor({ games: [{ ...ttt, screen }] });
    const board = await duel(parlor);
    expect((await parlor.ann.click(board, 8)).told).toContain('Nothing is lost');
    expect(parlor.takeErrors()).toHaveLength(1);
    await parlor.ann.click(board, 0);
    expect(squares(board)).toBe('❌⬜⬜⬜⬜⬜⬜⬜⬜');
  });

  test.each([
    ['throws', () => Promise.reject(new Error('oops'))],
    ['forgets to answer', async () => {}],
  ])('in a handler that %s gets an apology whose reference is in the log', async (_, run) => {
    const parlor = await startProbe(run);
    const { told } = await parlor.ann.command('ttt');
    const [{ reference }] = parlor.takeErrors();
    expect(told).toMatch(new RegExp(`^Sorry.*\`${reference}\``));
  });

  test('in a screen leaves the game as it was', async () => {
    const screen = (view, ending) => (view.last === 8 ? view.no.such : ttt.screen(view, ending));
    const parlor = await startParlor({ games: [{ ...ttt, screen }] });
    const board = await duel(parlor);
    expect((await parlor.ann.click(board, 8)).told).toContain('Sorry');
    expect(parlor.takeErrors()).toHaveLength(1);
    await parlor.ann.click(board, 0);
    expect(squares(board)).toBe('❌⬜⬜⬜⬜⬜⬜⬜⬜');
  });
});

test('under overload the bot says that it is busy, and recovers', async () => {
  const gate = makeGate();
  let waiting = 0;
  const parlor = await startProbe(
    ({ reply }) => reply.post({ content: 'start', rows: row('go') }, 'public'),
    async (_, { reply }) => {
      waiting++;
      await gate.pass();
      reply.ignore();
    },
  );
  const { board } = await parlor.ann.command('ttt');
  for (let click = 0; click < MOST_IN_FLIGHT; click++) parlor.ann.click(board, 'go');
  const { pending } = parlor.bob.command('ttt');
  await pending.interaction.answered;
  expect(pending.told).toContain('very busy');
  expect(waiting).toBe(MOST_IN_FLIGHT);
  gate.open();
  await parlor.idle();
  expect((await parlor.bob.command('ttt')).board.text).toBe('start');
});

test('stopping finishes what is in flight, and tells newcomers to try again', async () => {
  const gate = makeGate();
  const parlor = await startProbe(async ({ reply }) =>
    reply.post(await gate.pass({ content: 'done' }), 'public'),
  );
  const inFlight = parlor.ann.command('ttt').pending;
  await gate.reached;
  const restarted = parlor.restart();
  const { pending } = parlor.bob.command('ttt');
  await pending.interaction.answered;
  gate.open();
  await restarted;
  expect(inFlight.board.text).toBe('done');
  expect(pending.told).toContain('try again');
});
