import { aimOf, frameOf, sessionOf } from '../../bench/soak/frame.js';

/** Plays on a real board, and keeps the frames and moves that the soak would. */
export function record(board) {
  const frames = [frameOf(board.message, 0)];
  const moves = [];
  const look = () => frames.push(frameOf(board.message, frames.length));
  return {
    session: sessionOf(board.message),
    frames,
    moves,
    look,
    async click(player, which) {
      const control = board.controls[typeof which === 'number' ? which : board.labels.indexOf(which)];
      const { turn, move } = aimOf(control.custom_id);
      moves.push({ member: player.member.name, turn, move, sentAt: frames.length, accepted: true });
      await player.click(board, which);
      look();
    },
  };
}

/** Members named as the soak names them. */
export const twoPlayers = ({ addPlayer }) => [addPlayer('p1'), addPlayer('p2')];

/** The frames with one of them changed, which the test would be pointless without. */
export function forge(frames, index, part, from, to) {
  const frame = frames.at(index);
  const forged = frame[part].replace(from, to);
  if (forged === frame[part]) throw new Error(`No ${from} in ${frame[part]}`);
  return frames.with(index, { ...frame, [part]: forged });
}

export const anAct = (more = {}) => ({
  id: '1',
  what: 'a click',
  member: 'p1',
  sentAt: 10_000,
  answeredAt: 10_050,
  answer: 'board',
  told: [],
  faults: [],
  attempts: [{ route: 'callback', status: 204 }],
  ...more,
});
