import { readFileSync } from 'node:fs';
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
const styled = (properties, text) => `<w:r><w:rPr>${properties}</w:rPr><w:t>${text}</w:t></w:r>`;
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
  [
    'docx',
    makeDocx(
      `<w:p><w:pPr><w:rPr><w:vanish/></w:rPr></w:pPr>${styled('<w:vanish w:val="0"/>', 'tea')}${styled('<w:vertAlign w:val="superscript"/>', '1')}${styled('<w:rStyle w:val="Key"/>', 'no')}${run(' and jam')}</w:p>
       <w:p><w:pPr><w:pStyle w:val="Answer"/></w:pPr>${run('no')}</w:p>`,
      {
        'word/styles.xml':
          '<w:style w:styleId="Key"><w:rPr><w:vanish/></w:rPr></w:style><w:style w:styleId="Answer"><w:basedOn w:val="Key"/></w:style>',
      },
    ),
  ],
  ['docx', makeZip({ 'word/document.xml': `<w:p>${run('tea and jam')}</w:p>` })],
  [
    'odt',
    makeOdt(
      `<style:style style:name="T1"><style:text-properties text:display="none"/></style:style>
       <text:p>tea <text:span text:style-name="T1">no</text:span>and jam</text:p>
       <text:section text:display="none"><text:p>no</text:p></text:section>`,
    ),
  ],
  [
    'epub',
    makeEpub(['tea<a role="doc-noteref">i</a> and<span class="n">*2</span> <b class="x">no</b>jam'], {
      'book/a.css': '/* notes */ span.n { vertical-align: super } .x { display: none }',
    }),
  ],
  ['pdf', makePdf(['(tea) Tj /F 6 Tf 4 Ts (12) Tj /F 10 Tf 0 Ts ( and jam) Tj'])],
  ['xlsx', makeXlsx({ A: [['no']], B: [['tea and jam']], C: [['no']] }, { A: 'hidden', C: 'veryHidden' })],
  [
    'html',
    `<html><style>.key, #b { display: none } @media print { .a { display: none } }</style>
     <p class="a">tea<sup><a href="#n">[a]</a></sup> <i style="DISPLAY:none">no</i>and<sup>b</sup> <i class="key">no</i>jam<p id="b">no`,
  ],
  [
    'markdown',
    '---\ntitle: no\n---\n# t*e*a\n\n1. [and][no] ![no](no.png)\n2. jam[^1]\n\n[no]: docs/no.md "no"',
  ],
  ['markdown', 'tea [and] jam\n\n  [and]: docs/no.md'],
  ['whatsapp', '3/4/24, 09:14 - You were added\n3/4/24, 09:15 - Fox: tea and\n3/4/24, 09:16 - Owl: jam'],
  ['markdown', '<p align="center">tea</p>\n\n# and\n```js\njam\n```'],
  [
    'xml',
    '<menu><dish>t<b>ea</b><with>and</with></dish><!-- no --><dish no="no"><![CDATA[jam]]></dish></menu>',
  ],
  ['xml', '<?xml version="1.0"?><rss><title>tea</title><text>&lt;p&gt;and jam&lt;/p&gt;</text></rss>'],
  [
    'subtitles',
    '<tt xmlns="http://www.w3.org/ns/ttml"><head><ttm:title>no</ttm:title></head><body><p begin="1s">[sighs] t<span>ea</span><br/>and</p><p>jam</p></body></tt>',
  ],
  [
    'subtitles',
    `[Script Info]\nTitle: no\n[Events]\nFormat: Marked, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text
${['Comment: no', 'Dialogue: {no}tea\\hand', 'Dialogue: {\\p1}m 0 0 l 1 1{\\p0}jam', 'Dialogue: {\\blur2}jam'].join('\n').replaceAll(': ', ': Marked=0,0:00:01.00,0:00:02.00,no,no,0,0,0,,')}`,
  ],
  [
    'whatsapp',
    '[4/3/24, 09:15:01] Fox: \u200eENCUESTA: \ntea\n\u200eOPCIÓN: and (1 voto)\n\u200eOPCIÓN: jam (0 votos)',
  ],
  ['whatsapp', '2024-03-04 09:15 - mum: tea\n2024-03-04 09:16 - Owl: and\n2024-03-04 09:17 - mum: jam'],
  ['whatsapp', makeZip({ 'Club.txt': IPHONE })],
  [
    'telegram',
    JSON.stringify({
      about: 'no',
      chats: {
        list: [
          { messages: [{ type: 'service', date: '2024', action: 'pin_message', text: '' }] },
          {
            messages: [
              { type: 'message', date: '2024', text: [{ type: 'mention', text: '@owl' }, 'tea'] },
              { type: 'message', date: '2024', poll: { question: 'and', answers: [{ text: 'jam' }] } },
            ],
          },
        ],
      },
    }),
  ],
  [
    'telegram',
    '<!DOCTYPE html><div class="text bold">no</div><div class="message default clearfix"><div class="from_name">no</div><div class="text">tea and jam</div></div>',
  ],
  [
    'messenger',
    JSON.stringify({
      participants: [{ name: 'Fox' }],
      messages: [
        { sender_name: 'Fox', content: 'tea\u00c2\u00a0and jam', reactions: [{ actor: 'no' }] },
        { sender_name: 'Fox', content: 'Fox sent an attachment.' },
        { sender_name: 'Fox', content: 'The call ended.', call_duration: 5 },
        { sender_name: 'Fox', photos: [] },
      ],
    }),
  ],
  ['messenger', '{"threadName": "no", "messages": [{"senderName": "Fox", "text": "tea and jam"}]}'],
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
  '[2024-03-04 09:15:01] INFO: started\n[2024-03-04 09:15:02] production.ERROR: stopped',
  '2024-03-04 09:15:01 - Backup: started',
  '3/4/24, 09:15 - Pump stalled: valve stuck\n3/4/24, 09:20 - Valve opened: by hand',
  '# A comment\nuse Vec<String> and table[0](x.y) here',
  '<fox> hello\n<owl> hello',
])('%j is plain text', async (text) => {
  expect((await read(text, 'list.doc')).value).toEqual({ kind: 'text', text });
});

test.each([
  ['<p>1<sup>st</sup> M<sup>me</sup> H<sub>2</sub>O <b>T</b>ea', '1st Mme H2O Tea'],
  [
    makePdf(['[(caf) (\\302) 444 (e fa) (c) 416 (\\313) -83 (ade na) (\\310) 305 (\\365ve)] TJ']),
    'café façade naïve',
  ],
  [makePdf([['\\301quoted\\301 don\\302t']]), '`quoted` don´t'],
])('what is seen as one word is one, and no other (%#)', async (content, text) => {
  expect((await read(content)).value.text.normalize()).toBe(text);
});

test('a link and a block of code may reach across a long Markdown text', async () => {
  const { value } = await read(`[tea][far]\n\n\`\`\`\n${'<b>\n\n'.repeat(9000)}\`\`\`\n\n[far]: /away`);
  expect(value.text.split(/\s+/)).toEqual(['tea', ...Array(9000).fill('<b>')]);
});

test('a workbook with a chart sheet is read by its other sheets', async () => {
  const { value } = await read(
    readFileSync(new URL('../fixtures/documents/chart-sheet.xlsx', import.meta.url)),
  );
  expect(value.text).toContain('trout');
});

/** A document whose directory understates its text, which would otherwise pass the limit unseen. */
function understated() {
  const zip = Buffer.from(makeDocx(run('tea '.repeat(1000))));
  zip.writeUInt32LE(10, zip.lastIndexOf('PK\x01\x02') + 24);
  return zip;
}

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
  ['is damaged', understated()],
  ['cut short', makeDocx(run('tea')).subarray(0, -40)],
  ['limit of 16 MiB', makeDocx(' '.repeat(17 * MIB))],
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
