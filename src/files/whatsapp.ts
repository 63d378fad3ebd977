// What was written in an exported WhatsApp chat, without dates, senders, notices or placeholders.
import { parseString } from 'whatsapp-chat-parser';
import { joinMessages, stretchesOf } from './chat.js';

/** An iPhone starts each placeholder with a direction mark. Android puts most of them in angle brackets. */
const PLACEHOLDERS = [
  /^\u200e.*|\u200e[^\u200e\n]{0,80}$/gm,
  /<\p{L}[^<>\n]{1,80}>/gu,
  /^\S[^\n]{0,200}\.\w{2,5} \([^()\n]{1,40}\)$/gm,
  /@\u2068[^\u2069\n]{0,80}\u2069|@\d{7,}/g,
  /^(?:null|(?:live )?location(?: shared|:)|Missed (?:voice|video) call)(?= https|$)/gm,
  /^(?:This message was deleted|You deleted this message|Se eliminó este mensaje|Eliminaste este mensaje)\.?$/g,
  /^(?:Mensagem apagada|Es[st]a mensagem foi apagada|Você apagou es[st]a mensagem)\.?$/g,
  /^(?:Diese Nachricht wurde gelöscht|Du hast diese Nachricht gelöscht)\.?$/g,
  /^(?:Ce message a été supprimé|Vous avez supprimé ce message)\.?$/g,
];

/** In any language: a label alone on the first line, the question, and options with a label and their votes. */
const POLL = /^\u200e?[^\s:]{2,20}\s?:\n/;
const OPTION = /^\u200e?[^\s:]{2,20}\s?: (.*) \([^()\n\d]{0,20}\d[^()\n]{0,20}\)$/gm;

function writtenIn(message: string): string {
  const options = POLL.test(message) ? message.replace(OPTION, '\t$1') : message;
  const text = options === message ? message : options.replace(POLL, '');
  return PLACEHOLDERS.reduce((rest, placeholder) => rest.replace(placeholder, ''), text);
}

/** What WhatsApp writes and no log does: its direction marks, placeholders, notice of encryption and phone numbers. */
const OWN_SIGN =
  /\u200e|\u202f[AP]M|: <\p{L}+ [\p{L} ]{3,30}>$|-WA\d{4}\.|[\]-] \+\d[\d ()-]{7,20}:|end-to-end|extremo a extremo|ponta a ponta|Ende-zu-Ende|bout en bout/mu;
const LOG_SOURCE =
  /\b(?:TRACE|DEBUG|INFO|NOTICE|WARN(?:ING)?|ERROR|FATAL|CRITICAL|SEVERE)\b|^(?:debug|info|warn(?:ing)?|error)$|\[\w+\]|\w[_=/]\w/i;
const NAME = /^(?!\p{Ll})(?:\S+|.* (?!\p{Ll})\S+)$/u;

/** Whether most messages have a sender who is written like a person, or is one of several who write again. */
function hasPeople(senders: readonly string[], entries: number): boolean {
  const times = new Map<string, number>();
  for (const sender of senders) times.set(sender, (times.get(sender) ?? 0) + 1);
  let byPeople = 0;
  for (const [sender, count] of times)
    if (!LOG_SOURCE.test(sender) && (NAME.test(sender) || (count > 1 && times.size > 1))) byPeople += count;
  return 2 * byPeople > entries;
}

/** Undefined for a text that only starts its lines with dates, such as a diary or a log. */
export function textOfWhatsApp(text: string): string | undefined {
  const senders: string[] = [];
  const messages: string[] = [];
  let entries = 0;
  // The parser keeps several objects for each message, so it is given a stretch at a time.
  for (const stretch of stretchesOf(
    text,
    /\n(?=\u200e?\[?\d{1,4}[-/.] ?\d{1,4}[-/.] ?\d{1,4}\D{1,4}\d\d?[:.]\d\d)/g,
  )) {
    for (const { author, message } of parseString(stretch)) {
      entries++;
      if (author === null) continue;
      senders.push(author);
      messages.push(writtenIn(message.trim().replace(/.+/g, (line) => line.trimEnd())));
    }
  }
  const isChat = senders.length > 0 && (OWN_SIGN.test(text) || hasPeople(senders, entries));
  return isChat ? joinMessages(messages) : undefined;
}
