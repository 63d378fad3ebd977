import type { Game, MemberText } from '../../kit/index.js';
import { foundQuestionHandler, search, secretHandler, TO_SECRET_FORM } from './channel/handlers.js';
import { askForm, askScreen, hostedForm, hostedScreen } from './channel/screens.js';
import { askHandler, guessCommand, menuHandler, packFiles, replay } from './command.js';
import type { LoadedPack } from './hand-over.js';
import { exportCommand, resetCommand, resetting, reveal, sheetHandler } from './learning/commands.js';
import { editCommand, editHandler, takingBack } from './learning/editor.js';
import { reviewCommand, reviewHandler } from './learning/proposals.js';
import { teach } from './learning/server-copy.js';
import { guessRules, type ModeMove, type ModeOptions, type ModeState, type ModeView } from './modes.js';
import { packCollection } from './packs/collection.js';
import type { Wording } from './packs/pack.js';
import { revealForm } from './screen/reveal.js';
import { EMOJI, rosterScreen } from './screen/roster.js';
import { guessScreen } from './screen/screen.js';

const textIn = (items: readonly Wording[]): string => items.map(({ text }) => text).join(' · ');

function memberTexts(state: ModeState, supplier: string, asset: LoadedPack): MemberText[] {
  if ('host' in state) {
    return [
      { author: state.host, text: state.secret, secret: true, path: ['secret'] },
      ...state.items.map(({ by, text }, at) => ({
        author: by,
        text,
        secret: false,
        path: ['items', at, 'text'],
      })),
    ];
  }
  if (state.builtIn) return [];
  const { pack } = asset;
  const author = state.saved ? null : supplier;
  return [
    { author, text: textIn(pack.questions), secret: false },
    { author, text: textIn(pack.entries), secret: false },
    { author, text: state.name, secret: false, path: ['name'] },
  ];
}

export const guess: Game<ModeOptions, ModeState, ModeMove, ModeView, LoadedPack> = {
  rules: guessRules,
  emoji: EMOJI,
  players: { min: 1, max: 1 },
  files: packFiles,
  collection: packCollection,
  commands: [guessCommand, reviewCommand, editCommand, exportCommand, resetCommand],
  handlers: [
    menuHandler,
    askHandler,
    secretHandler,
    foundQuestionHandler,
    reviewHandler,
    editHandler,
    sheetHandler,
  ],
  confirmations: [resetting, takingBack],
  async ended(state, session, data) {
    if ('lesson' in state && state.lesson) await teach(data, session, state.lesson);
  },
  screen(view, ending) {
    if (!('mode' in view)) return guessScreen(view, ending);
    return view.mode === 'ask' ? askScreen(view) : hostedScreen(view);
  },
  form(name, view, member) {
    if (!('mode' in view)) return revealForm(view);
    return view.mode === 'ask' ? askForm(name, view) : hostedForm(name, view, member);
  },
  aside: (_name, view, _inputs, { language }) => ('pack' in view ? rosterScreen(view, language) : {}),
  asideHandlers: { reveal, search },
  again: (options) => ('secret' in options ? TO_SECRET_FORM : undefined),
  replay,
  memberTexts,
  mustShowTyped: (state) => 'host' in state,
};
