import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { MIB } from '../../src/core/options.js';
import { readProse } from '../../src/files/prose.js';
import { openTableFile } from '../../src/files/table.js';
import { markdown } from '../support/render.js';
import { makeDocx, makeEpub, makeOdt, makePdf, makeXlsx, makeZip } from './documents.js';

const read = (content, name = 'notes.txt') =>
  readProse({ name, bytes: new Uint8Array(Buffer.from(content)) });
const binary = (text) => Buffer.from(text, 'latin1');

const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
const cell = (text) => `<w:tc><w:p>${run(text)}</w:p></w:tc>`;
const RULE = '='.repeat(62);
const IPHONE = `[04/03/2024, 09:15:01] Club: \u200eMessages and calls are end-to-end encrypted.
[04/03/2024, 09:15:02] Red Fox: tea
and @\u2068Grey Owl\u2069 jam \u200e<This message was edited>
\u200e[04/03/2024, 09:16:00] Grey Owl: \u200eimage omitted`;

test.each([
  [
    'docx',
    makeDocx(
      `<w:p>${run('t')}${run('ea')}<w:del><w:r><w:delText>no</w:delText></w:r></w:del><w:r><w:instrText>PAGE</w:instrText></w:r></w:p>
       <w:p>${run('and')}<mc:Fallback>${run('and')}</mc:Fallback></w:p>`,
      { 'word/footnotes.xml': `<w:p>${run('jam')}</w:p>`, 'word/header1.xml': run('no') },
    ),
  ],
  [
    'odt',
    makeOdt(
      '<text:h>t<text:span>ea</text:span></text:h><text:p>and<office:annotation><text:p>no</text:p></office:annotation><text:s/>jam</text:p>',
    ),
  ],
  [
    'epub',
    makeEpub(['<h1>tea</h1>and', '<p>j<i>am</i></p>'], { 'META-INF/encryption.xml': 'book/font.otf' }),
  ],
  ['pdf', makePdf([['tea', 'and', '1'], ['jam']])],
  ['xlsx', makeXlsx({ One: [['tea', 'and']], Two: [['jam']] })],
  [
    'html',
    '<!-- saved --><html><head><title>no</title><style>p{}</style><body><nav>no</nav><p>t<b>e</b>&#97;<td>and<script>no()</script><br>jam<p hidden>no',
  ],
  [
    'subtitles',
    '1\r00:00:01,000 --> 00:00:02,000\r{\\an8}- MAN 2: <i>tea</i> [sighs]\r2\r0:00:03,0 --> 0:00:04,0\rand jam',
  ],
  [
    'subtitles',
    'WEBVTT\nKind: captions\n\nSTYLE\n::cue { color: red }\n\nNOTE no\n\na1/2-0\n00:01.000 --> 00:02.000 align:start\n<v Red Fox>tea&nbsp;and jam</v>',
  ],
  [
    'subtitles',
    'WEBVTT\n\n00:00:01.000 --> 00:00:02.000\n \ntea<00:00:01.500><c> and</c>\n\n00:00:02.000 --> 00:00:03.000\ntea and\njam',
  ],
  ['whatsapp', IPHONE],
  ['whatsapp', makeZip({ '_chat.txt': IPHONE, 'photo.jpg': 'no' })],
  [
    'whatsapp',
    `04.03.24, 09:14 - Red Fox hat die Gruppe erstellt.
04.03.24, 09:15 - Red Fox: IMG-1.jpg (Datei angehängt)
tea and
04.03.24, 09:16 - +49 170 1234567: Diese Nachricht wurde gelöscht
04.03.24, 09:16 - Grey Owl: <Medien ausgeschlossen>\t
04.03.24, 09:17 - Grey Owl: @491701234567 jam`,
  ],
  ['whatsapp', '3/4/24, 9:15\u202fPM - Red Fox: tea and jam'],
  [
    'discord',
    `${RULE}\nGuild: Club\nChannel: chat\n${RULE}\n\n[3/4/2024 9:15 AM] fox (pinned)\ntea @owl and\n\n{Reactions}\nsmile (2)\n\n[3/4/2024 9:16 AM] owl\nPinned a message.\n\n[3/4/2024 9:17 AM] owl\njam\n\n${RULE}\nExported 3 message(s)\n${RULE}`,
  ],
  ['discord', 'AuthorID,Author,Date,Content,Attachments,Reactions\n"1","fox","2024","tea\nand jam","",""'],
  ['discord', '[{"ID": 1, "Timestamp": "2024", "Contents": "tea and jam", "Attachments": ""}]'],
  [
    'discord',
    JSON.stringify({
      guild: { name: 'Club' },
      messages: [
        { type: 'GuildMemberJoin', content: 'Joined the server.' },
        { content: null },
        {
          type: 'Reply',
          content: '@Grey Owl tea and jam',
          mentions: [{ name: 'owl', nickname: 'Grey Owl' }],
        },
      ],
    }),
  ],
  [
    'discord',
    '<!DOCTYPE html><span class=chatlog__author>fox</span><div class="chatlog__content chatlog__markdown">tea <span class=chatlog__markdown-mention>@owl</span> and jam</div>',
  ],
  ['text', Buffer.from('\ufefftea and jam', 'utf16le')],
  ['text', '\x1b[31mtea\x1b[0m and\u00a0jam'],
])('%s is read by its words alone, whatever the file is called (%#)', async (kind, content) => {
  const { value } = await read(content);
  expect([value.kind, value.text.trim().split(/\s+/)]).toEqual([kind, ['tea', 'and', 'jam']]);
});

test.each([
  'BMW Audi Fiat',
  'OTTO',
  'PK is a penalty kick',
  'GIF89a is a format',
  'ID3 tags',
  '{"name": "not a chat"}',
  '{"line": "one"}\n{"line": "two"}',
  '[{"title": "A post", "content": "of a blog"}]',
  '<3 you, a <b> c',
  '3/4/24, 09:15 - Woke early\n3/4/24, 10:15 - Had tea',
  '2024-03-04 09:15:01 INFO: started',
  '<p align="center">Logo</p>\n\n# Title\nuse Vec<String> here',
])('%j is plain text', async (text) => {
  expect((await read(text, 'list.doc')).value).toEqual({ kind: 'text', text });
});

const OLD_OFFICE = binary('\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1\0\0\0\0');
const KEY = `<${'ab'.repeat(32)}>`;
const PASSWORD = `/ID [<00> <00>] /Encrypt << /Filter /Standard /V 1 /R 2 /P -4 /O ${KEY} /U ${KEY} >>`;

test.each([
  ['is a Word or similar', OLD_OFFICE, 'a.doc'],
  ['is a spreadsheet', OLD_OFFICE, 'a.xls'],
  ['is a Word or similar', makeZip({ 'Index/Document.iwa': 'x' }), 'a.pages'],
  ['is a presentation', makeZip({ mimetype: 'application/vnd.oasis.opendocument.presentation' })],
  ['is rich text', '{\\rtf1\\ansi cat dog}'],
  ['is an image', binary('\xff\xd8\xff\xe0\0\x10JFIF\0')],
  ['is an image', 'GIF89a\x01\0\x01\0\0\0\0'],
  ['is audio or video', '\0\0\0\x18ftypmp42'],
  ['is an archive', makeZip({ 'words.txt': 'cat' })],
  ['is an archive', gzipSync('cat dog')],
  ['is not a text file', '\x7fELF\x02\x01\x01\0\0\0\0\0'],
  ['is empty', ''],
  ['is empty', '\ufeff \r\n\t'],
  ['may be a scan', makePdf([[], ['2']])],
  ['only pictures', makeDocx('<w:p><w:drawing/></w:p>')],
  ['password', makePdf([['tea']], PASSWORD)],
  ['password', makeOdt('', { 'META-INF/manifest.xml': '<manifest:encryption-data/>' })],
  [
    'password',
    makeEpub(['tea'], { 'META-INF/encryption.xml': '<CipherReference URI="book/text/page%200.xhtml"/>' }),
  ],
  ['is damaged', '%PDF-1.4 and no more'],
  ['cut short', '{\n  "guild": {"name": "Club"},\n  "messages": [{"content": "tea'],
  ['cut short', '[{"ID": 1, "Timestamp": "2024", "Contents": "tea"}, {"ID": 2'],
  ['cut short', 'AuthorID,Author,Date,Content\n"1","fox","2024","tea'],
  ['limit of 16 MiB', makePdf([[' '.repeat(17 * MIB)]])],
  ['accents stacked', `<p>a${'&#x301;'.repeat(300)}</p>`],
])('a refusal names the file and says "%s" (%#)', async (cause, content, name = 'notes.txt') => {
  const reason = markdown((await read(content, name)).reason);
  expect(reason).toContain(`\`${name}\``);
  expect(reason).toContain(cause);
});

test("as a list, a document has a paragraph or a table's row on each line", async () => {
  const rows = `<w:tr>${cell('ant')}${cell('is small')}</w:tr><w:tr>${cell('bee')}${cell('stings')}</w:tr>`;
  const bytes = makeDocx(`<w:p>${run('Words')}</w:p><w:tbl>${rows}</w:tbl>`);
  expect((await openTableFile({ name: 'a.docx', bytes })).value.text).toBe(
    'Words\nant\tis small\nbee\tstings',
  );
});
