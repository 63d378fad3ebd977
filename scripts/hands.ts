// Extracts the three hands of /rps from Noto Emoji. Usage: npx tsx scripts/hands.ts
import { writeFileSync } from 'node:fs';
import { icons } from '@iconify-json/noto';
import { packagePath } from '../src/paths.js';

const EMOJI = { rock: 'raised-fist', paper: 'raised-hand', scissors: 'victory-hand' };
/** An SVG is rasterised at its stated size, so this is the largest that it can be drawn. */
const PIXELS = 256;

for (const [hand, name] of Object.entries(EMOJI)) {
  const icon = icons.icons[name];
  if (!icon) throw new Error(`Noto has no picture called ${name}`);
  const frame = `width="${PIXELS}" height="${PIXELS}" viewBox="0 0 ${icons.width} ${icons.height}"`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" ${frame}>${icon.body}</svg>\n`;
  writeFileSync(packagePath(`data/hands/${hand}.svg`), svg);
}
