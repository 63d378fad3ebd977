// What is said in subtitles, without timings, tags, sounds or speakers. Sentences run on from cue to cue.
import { HTML, textOfMarkup, XML } from './markup.js';

const TIMING = /^[ \t]*(?:\d+:)?\d+:\d+[,.:]\d+(?: *--> *\d|,\d+:\d+:\d)/;
const CUE_MARKUP = /<\/?[a-z\d][^<>\n]{0,200}>|\{\\[^{}\n]{0,200}\}|\[[^[\]\n]{0,80}\]/gi;
const SPEAKER = /^[-> ]*\p{Lu}[\p{Lu}\d .'#-]{1,30}:(?= |$)/u;

const saidIn = (line: string): string =>
  line
    .replace(CUE_MARKUP, '')
    .trim()
    .replace(SPEAKER, '')
    .replace(/\\[Nnh]/g, ' ')
    .trim();

/** SubRip, SubViewer and WebVTT. A cue runs from its timing to a blank line. */
export function textOfCues(text: string): string {
  // YouTube's automatic captions time each word, and show each line again above the next.
  const rolling = /<\d\d:\d\d:\d\d\.\d+><c>/.test(text);
  const lines = text.split('\n');
  const said: string[] = [];
  let inCue = false;
  for (const [at, line] of lines.entries()) {
    if (TIMING.test(line)) inCue = true;
    else if (line === '') inCue = false;
    else if (inCue && !(/^[\d\s]+$/.test(line) && TIMING.test(lines[at + 1] ?? ''))) {
      const words = saidIn(line);
      if (words && !(rolling && words === said.at(-1))) said.push(words);
    }
  }
  return textOfMarkup(said.join('\n').replaceAll('<', '&lt;'), HTML);
}

export const textOfTtml = (text: string): string =>
  textOfMarkup(text, { ...XML, holdsText: (name) => /(^|:)body$/.test(name) })
    .replace(/.+/g, saidIn)
    .replace(/\n+/g, '\n');

/** SSA and ASS. The events are parsed one at a time, since the tree of a whole file is many times its size. */
export async function textOfSubStation(text: string): Promise<string> {
  const { parse } = await import('ass-compiler');
  const format =
    /^Format *:.*\bText *$/im.exec(text)?.[0] ??
    'Format: Layer, Start, End, Style, Name, MarginL, MarginR, MarginV, Effect, Text';
  const said: string[] = [];
  let last = '';
  for (const [line] of text.matchAll(/^ *Dialogue *:(?:[^,\n]*,){2}.*/gim)) {
    const [event] = parse(`[Events]\n${format}\n${line}`).events.dialogue;
    const words = event?.Text?.combined.split('\\N').map(saidIn).join(' ') ?? '';
    // A sign is drawn in several layers, which are seen as one.
    const shown = `${event?.Start} ${words}`;
    if (shown !== last) said.push(words);
    last = shown;
  }
  return said.join('\n');
}
