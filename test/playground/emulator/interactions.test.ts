import type {
  AutocompleteInteraction,
  ButtonInteraction,
  ChatInputCommandInteraction,
  MessageContextMenuCommandInteraction,
  ModalSubmitInteraction,
} from 'discord.js';
import { expect, test } from 'vitest';
import { button, row, stage } from './stage.js';

const picture = (name: string) => ({ attachment: Buffer.from(name), name, description: `Alt ${name}` });
const label = (component: object) => ({ type: 18, label: 'Label', component });
const options = ['a', 'b'].map((value) => ({ label: value, value }));
const modal = {
  custom_id: 'form',
  title: 'Form',
  components: [
    label({ type: 4, custom_id: 'text', style: 1, max_length: 5 }),
    label({ type: 3, custom_id: 'select', options }),
    label({ type: 21, custom_id: 'radio', options, required: false }),
    label({ type: 23, custom_id: 'tick' }),
    label({ type: 19, custom_id: 'file', required: false }),
  ],
};

test('a command carries its options, member and upload', async () => {
  const { discord, ann, bob, channel, receive } = await stage();
  const words = { name: 'my words.txt', data: Buffer.from('one two') };
  const { got } = await receive<ChatInputCommandInteraction>(
    discord.command({ member: ann, channel, name: 'play', options: { goal: 20, opponent: bob, words } }),
  );
  expect(got.options.getInteger('goal')).toBe(20);
  expect(got.options.getMember('opponent')).toMatchObject({ displayName: 'Bob' });
  expect(got.channel?.id).toBe(channel.id);
  expect(got.appPermissions.has('AttachFiles')).toBe(true);
  expect(await (await fetch(got.options.getAttachment('words', true).url)).text()).toBe('one two');
});

test.each([
  ['nope', {}, 'no command called nope'],
  ['admin words', {}, 'no command called admin words'],
  ['admin words add', {}, 'needs its name option'],
  ['play', { gaol: 20 }, 'no option called gaol'],
  ['play', { goal: 9 }, 'from 10 to 500'],
  ['play', { goal: 10.5 }, 'a whole number'],
  ['play', { mask: 'stars' }, 'one of hyphens'],
  ['play', { opponent: 'Bob' }, 'a member'],
])('the client will not send /%s %j', async (name, given, reason) => {
  const { discord, ann, channel } = await stage();
  expect(() => discord.command({ member: ann, channel, name, options: given })).toThrow(reason);
});

test('subcommands, autocomplete and message commands arrive as discord.js expects', async () => {
  const { discord, ann: member, channel, receive } = await stage();
  const nested = await receive<ChatInputCommandInteraction>(
    discord.command({ member, channel, name: 'admin words add', options: { name: 'x' } }),
  );
  expect([nested.got.options.getSubcommandGroup(), nested.got.options.getSubcommand()]).toEqual([
    'words',
    'add',
  ]);

  const typing = await receive<AutocompleteInteraction>(
    discord.autocomplete({ member, channel, name: 'play', options: { pack: 'fa' }, focused: 'pack' }),
  );
  await typing.got.respond([{ name: 'Farm', value: typing.got.options.getFocused() }]);
  expect(typing.sent.choices).toEqual([{ name: 'Farm', value: 'fa' }]);

  const target = discord.say({ member, channel, content: 'to be' });
  const menu = await receive<MessageContextMenuCommandInteraction>(
    discord.messageCommand({ member, channel, name: 'Count words', target }),
  );
  expect(menu.got.targetMessage.content).toBe('to be');
});

test('a click updates the message, and the old snapshot stays as it was', async () => {
  const { discord, bob, play, receive } = await stage();
  const { sent, got } = await play();
  const response = await got.reply({ content: 'one', components: [row(button('a'))], withResponse: true });
  const [message] = sent.messages;
  expect(response.resource?.message?.id).toBe(message.id);
  const click = await receive<ButtonInteraction>(discord.click({ member: bob, message, customId: 'a' }));
  await click.got.update({ content: 'two' });
  expect([message.content, sent.messages[0].content]).toEqual(['one', 'two']);
  expect(sent.messages[0].components).toEqual(message.components);
  expect(click.sent.requests.map((it) => it.status)).toEqual([204]);
  expect(() => discord.click({ member: bob, message, customId: 'b' })).toThrow('no control b');
});

test('a form gives back each kind of field, and cannot be answered with another', async () => {
  const { discord, ann: member, play, receive, callback } = await stage();
  const { sent: interaction } = await play();
  await callback(interaction, { type: 9, data: modal });
  const file = { name: 'a.txt', data: Buffer.from('a') };
  const fields = { text: 'hi', select: ['b'], radio: 'a', tick: true, file };
  expect(() => discord.submit({ member, interaction, fields: { ...fields, text: 'too long' } })).toThrow(
    '1 to 5',
  );
  const { sent, got } = await receive<ModalSubmitInteraction>(
    discord.submit({ member, interaction, fields }),
  );
  expect(got.fields.getTextInputValue('text')).toBe('hi');
  expect(got.fields.getStringSelectValues('select')).toEqual(['b']);
  expect(got.fields.getRadioGroup('radio')).toBe('a');
  expect(got.fields.getCheckbox('tick')).toBe(true);
  expect(got.fields.getUploadedFiles('file')?.first()?.name).toBe('a.txt');
  for (const body of [{ type: 9, data: modal }, { type: 6 }]) {
    await expect(callback(sent, body)).rejects.toMatchObject({ code: 50035 });
  }
});

test.each([
  ['an update', { type: 7, data: { content: 'x' } }],
  ['choices', { type: 8, data: { choices: [] } }],
  ['a deferral with another flag', { type: 5, data: { flags: 32768 } }],
  [
    'a form of six parts',
    { type: 9, data: { ...modal, components: [...modal.components, { type: 10, content: 'x' }] } },
  ],
  ['a form with a long title', { type: 9, data: { ...modal, title: 'x'.repeat(46) } }],
  [
    'a form with a repeated id',
    { type: 9, data: { ...modal, components: [modal.components[0], modal.components[0]] } },
  ],
  [
    'a lone radio button',
    { type: 9, data: { ...modal, components: [label({ type: 21, custom_id: 'r', options: [options[0]] })] } },
  ],
])('a command cannot be answered with %s', async (_, body) => {
  const { play, callback } = await stage();
  const { sent } = await play();
  await expect(callback(sent, body)).rejects.toMatchObject({ code: 50035 });
  expect(sent.callback).toBeUndefined();
});

test('there is one first response, within 3 seconds, and the token then lasts 15 minutes', async () => {
  const { clock, play, callback } = await stage();
  const [prompt, late] = [await play(), await play()];
  clock.now += 3000;
  await prompt.got.deferReply();
  await expect(callback(prompt.sent, { type: 5 })).rejects.toMatchObject({ code: 40060 });
  clock.now += 1;
  await expect(late.got.reply('late')).rejects.toMatchObject({ code: 10062 });
  clock.now = prompt.sent.createdAt + 15 * 60_000;
  await prompt.got.editReply('in time');
  clock.now += 1;
  await expect(prompt.got.editReply('too late')).rejects.toMatchObject({ code: 50027 });
});

test('a follow-up straight after a deferral fills the placeholder, in public', async () => {
  const { discord, channel, ann, play } = await stage();
  const { got } = await play();
  await got.deferReply();
  await got.followUp({ content: 'first', flags: 64 });
  await got.followUp({ content: 'second', flags: 64 });
  expect(discord.messages(channel).map((it) => it.content)).toEqual(['first']);
  expect(discord.messages(channel, ann).map((it) => it.content)).toEqual(['first', 'second']);
});

test('an edit keeps, replaces or clears files', async () => {
  const { play } = await stage();
  const { sent, got } = await play();
  const names = () => sent.messages[0].files.map((it) => it.name);
  await got.reply({ embeds: [{ image: { url: 'attachment://a.png' } }], files: [picture('a.png')] });
  expect(sent.messages[0].files[0]).toMatchObject({ data: Buffer.from('a.png'), description: 'Alt a.png' });
  const kept = await got.editReply({ content: 'kept' });
  expect([names(), kept.attachments.size]).toEqual([['a.png'], 0]);
  await got.editReply({ embeds: [], files: [picture('b.png')] });
  expect(names()).toEqual(['b.png']);
  await got.editReply({ attachments: [] });
  expect(names()).toEqual([]);
  const huge = { attachment: Buffer.alloc(10 * 1024 * 1024 + 1), name: 'big.txt' };
  await expect(got.editReply({ files: [huge] })).rejects.toMatchObject({ code: 50045 });
});

test('mentions ping as allowed, and never on an edit', async () => {
  const { ann, bob, play } = await stage();
  const { sent, got } = await play();
  const content = `<@${ann.id}> <@${bob.id}> @everyone`;
  await got.reply({ content, allowedMentions: { parse: [] } });
  await got.followUp({ content });
  await got.followUp({ content, allowedMentions: { users: [bob.id] } });
  await got.editReply({ content });
  expect(sent.messages.map((it) => it.pinged)).toEqual([[], [ann.id, bob.id], [bob.id]]);
  expect(sent.messages[0].mentioned).toEqual([ann.id, bob.id]);
});

test('a user install has five follow-ups, no channel access, and may be forced private', async () => {
  const { discord, ann, bob, play, send } = await stage();
  const away = discord.addChannel({ guild: discord.addGuild({ installed: false }) });
  const { sent, got } = await play(away);
  expect([got.authorizingIntegrationOwners[0], got.authorizingIntegrationOwners[1]]).toEqual([
    undefined,
    ann.id,
  ]);
  await got.reply('board');
  for (let count = 0; count < 5; count++) await got.followUp('more');
  await expect(got.followUp('more')).rejects.toMatchObject({ code: 40094 });
  await expect(send({ content: 'x' }, away)).rejects.toMatchObject({ code: 50001 });
  expect(sent.messages[0].visibleTo).toBeUndefined();
  bob.permissions = 0n;
  const muted = await play(away, bob);
  await muted.got.reply('board');
  expect(muted.sent.messages[0]).toMatchObject({ visibleTo: bob.id, flags: 64 });
});
