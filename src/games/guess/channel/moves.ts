// What the two games for a whole channel share: their moves, and their twenty questions.

import { z } from 'zod';
import type { Text } from '../../../core/text.js';
import { QUESTIONS } from '../engine/choose.js';
import { say } from '../phrases.js';

/** A wrong guess uses up a question. When the questions are gone, the channel has these guesses more. */
const LAST_GUESSES = 3;
export const MOST_TRIES = QUESTIONS + LAST_GUESSES;

export const TYPED_CHARACTERS = 100;

export const HOST_ANSWERS = ['yes', 'no', 'sortOf', 'right', 'skip'] as const;

export type HostAnswer = (typeof HOST_ANSWERS)[number];

export const channelMove = z.union([
  z.object({ kind: z.enum(['question', 'guess']), text: z.string().max(2 * TYPED_CHARACTERS) }),
  /** One of the pack's questions, by its place. */
  z.object({ kind: z.literal('pick'), choice: z.string() }),
  /** It names the item, so that the host never answers one that they have not seen. */
  z.object({ kind: z.literal('answer'), item: z.int(), answer: z.enum(HOST_ANSWERS) }),
  z.object({ kind: z.literal('undo') }),
]);

export type ChannelMove = Readonly<z.infer<typeof channelMove>>;

export const oneLine = (text: string): string => text.replace(/[\s\p{Cc}]+/gu, ' ').trim();

/** "12 questions left", or the last guesses. */
export const triesLeft = (used: number): Text =>
  used < QUESTIONS
    ? say('channel.questionsLeft', { count: QUESTIONS - used })
    : say('channel.guessesLeft', { count: MOST_TRIES - used });
