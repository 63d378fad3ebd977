// The three ways to play, as one game. Options and states without a `mode` are those of the computer guessing.

import { z } from 'zod';
import { refuse } from '../../core/result.js';
import type { Rules } from '../../core/rules.js';
import { type AskOptions, type AskState, type AskView, askRules } from './channel/ask.js';
import { type HostedOptions, type HostedState, type HostedView, hostedRules } from './channel/hosted.js';
import { type ChannelMove, channelMove } from './channel/moves.js';
import type { LoadedPack } from './hand-over.js';
import { loadPack } from './packs/load.js';
import { atOnce } from './packs/pack.js';
import { say } from './phrases.js';
import { type ThinkMove, type ThinkOptions, type ThinkState, type ThinkView, thinkRules } from './rules.js';

export type ModeOptions = ThinkOptions | AskOptions | HostedOptions;
export type ModeState = ThinkState | AskState | HostedState;
export type ModeMove = ThinkMove | ChannelMove;
export type ModeView = ThinkView | AskView | HostedView;

type ModeRules = Rules<ModeOptions, ModeState, ModeMove, ModeView, LoadedPack>;

function rulesFor(data: ModeOptions | ModeState | ModeView): ModeRules {
  if (!('mode' in data)) return thinkRules;
  return data.mode === 'ask' ? askRules : hostedRules;
}

export const guessRules: ModeRules = {
  id: thinkRules.id,
  schemas: {
    options: z.union([askRules.schemas.options, hostedRules.schemas.options, thinkRules.schemas.options]),
    state: z.union([thinkRules.schemas.state, askRules.schemas.state, hostedRules.schemas.state]),
    move: z.union([thinkRules.schemas.move, channelMove]),
  },
  parseAsset: (content, base) => atOnce(loadPack(content, base)),
  parseAssetInSteps: loadPack,
  setup: (options, players, context) => rulesFor(options).setup(options, players, context),
  subject: (state) => rulesFor(state).subject?.(state),
  status: (state) => rulesFor(state).status(state),
  play(state, player, move, context) {
    const rules = rulesFor(state);
    return rules.schemas.move.safeParse(move).success
      ? rules.play(state, player, move, context)
      : refuse(say('refuse.notAsked'));
  },
  view: (state, ended, asset) => rulesFor(state).view(state, ended, asset),
  moves: (view, player) => rulesFor(view).moves(view, player),
};
