/** Dice that show `faces` in order, and then the last of them for ever. */
export function loaded(...faces) {
  let rolled = 0;
  return { int: () => faces[Math.min(rolled++, faces.length - 1)] };
}
