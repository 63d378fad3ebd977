import { ok, type Result } from '../../core/result.js';
import type { Game, GameCall, MemberText, Replay } from '../../kit/index.js';
import { DIFFICULTY_SETTING, hangmanCommand } from './command.js';
import { daily } from './daily.js';
import { race, raceHandler } from './race/index.js';
import { racePart } from './race/night.js';
import {
  type HangmanAsset,
  type HangmanMove,
  type HangmanOptions,
  type HangmanState,
  type HangmanView,
  hangmanRules,
} from './rules.js';
import { hangmanForm } from './screen/controls.js';
import { hangmanScreen } from './screen/screen.js';
import { setAgain, setWordHandler } from './set-word.js';
import { isRanked } from './state.js';
import { earlierMenus, wordFiles, wordLists } from './words/files.js';
import { currentList } from './words/sources.js';

async function replay(
  options: HangmanOptions,
  call: GameCall,
  played: string | null,
): Promise<Result<Replay<HangmanOptions>>> {
  const { source } = options;
  if (source.kind === 'set' || source.kind === 'given' || played === null) return ok({ options });
  const asset = await currentList(source, played, call);
  return asset.ok ? ok({ options, asset: asset.value, counts: isRanked(options) }) : asset;
}

function memberTexts({ source, word, meaning, guesses }: HangmanState, supplier: string): MemberText[] {
  const wrong = guesses.flatMap(({ kind, hit, by, text }, at) =>
    kind === 'word' && !hit ? { author: by, text, secret: false, path: ['guesses', at, 'text'] } : [],
  );
  if (source.kind === 'builtIn') return wrong;
  const author = source.kind === 'list' && source.name !== null ? null : supplier;
  const clue = meaning === null ? [] : [{ author, text: meaning, secret: true, path: ['meaning'] }];
  return [{ author, text: word, secret: true }, ...clue, ...wrong];
}

export const hangman: Game<HangmanOptions, HangmanState, HangmanMove, HangmanView, HangmanAsset> = {
  rules: hangmanRules,
  emoji: '🔤',
  players: { min: 1, max: 1 },
  ranking: 'wins',
  commands: [hangmanCommand],
  handlers: [setWordHandler, ...earlierMenus, raceHandler],
  events: [race],
  night: racePart,
  daily,
  files: wordFiles,
  collection: wordLists,
  setting: DIFFICULTY_SETTING,
  screen: hangmanScreen,
  form: hangmanForm,
  again: setAgain,
  replay,
  memberTexts,
};
