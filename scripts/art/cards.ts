import { createRequire } from 'node:module';
import { type Canvas, createCanvas, GlobalFonts, type SKRSContext2D } from '@napi-rs/canvas';
import type { Emblem } from './emblems.js';
import { drawFigure, type Figure, loadSvg } from './figure.js';
import { HEIGHT, SCENES, type Scene, WIDTH } from './scenes.js';

const CENTER = WIDTH / 2;
const BACKDROPS = ['#5fb8c9', '#f2b95c', '#9d9be3'] as const;

GlobalFonts.registerFromPath(
  createRequire(import.meta.url).resolve('dejavu-fonts-ttf/ttf/DejaVuSerif-Bold.ttf'),
  'Card',
);

function blankCard(color: string): SKRSContext2D {
  const context = createCanvas(WIDTH, HEIGHT).getContext('2d');
  context.roundRect(0, 0, WIDTH, HEIGHT, 20);
  context.clip();
  context.fillStyle = color;
  context.fillRect(0, 0, WIDTH, HEIGHT);
  return context;
}

function disc(context: SKRSContext2D, y: number, radius: number, color: string): void {
  context.beginPath();
  context.arc(CENTER, y, radius, 0, 2 * Math.PI);
  context.fillStyle = color;
  context.fill();
}

function rays(context: SKRSContext2D, y: number, color: string): void {
  const step = Math.PI / 14;
  context.beginPath();
  for (let ray = 0; ray < 28; ray += 2) {
    context.moveTo(CENTER, y);
    context.arc(CENTER, y, WIDTH, (ray + 0.5) * step, (ray + 1.5) * step);
  }
  context.fillStyle = color;
  context.fill();
}

/** The shadow keeps a pale figure apart from a pale ground. */
function place(context: SKRSContext2D, figure: Canvas, top: number): void {
  context.save();
  context.shadowColor = '#10203066';
  context.shadowBlur = 8;
  context.shadowOffsetY = 3;
  context.drawImage(figure, CENTER - figure.width / 2, top);
  context.restore();
}

/** The backdrop furthest from the figure's average colour. */
function backdropFor(figure: Canvas): string {
  const { data } = figure.getContext('2d').getImageData(0, 0, figure.width, figure.height);
  const opaque = Array.from({ length: data.length / 4 }, (_, pixel) => pixel * 4).filter(
    (at) => data[at + 3],
  );
  const average = [0, 1, 2].map(
    (channel) => opaque.reduce((sum, at) => sum + (data[at + channel] ?? 0), 0) / opaque.length,
  );
  const distance = (color: string): number =>
    Math.hypot(
      ...average.map((value, channel) => value - (Buffer.from(color.slice(1), 'hex')[channel] ?? 0)),
    );
  return BACKDROPS.reduce((best, color) => (distance(color) > distance(best) ? color : best));
}

async function sceneCard(scene: Scene): Promise<SKRSContext2D> {
  const context = blankCard('#fff');
  const svg = `<svg xmlns="http://www.w3.org/2000/svg">${SCENES[scene]}</svg>`;
  context.drawImage(await loadSvg(svg, WIDTH, HEIGHT), 0, 0);
  return context;
}

export async function animalCard(figure: Figure, scene: Scene): Promise<Canvas> {
  const context = await sceneCard(scene);
  place(context, await drawFigure(figure, 250), 42);
  return context.canvas;
}

export async function portraitCard(figure: Figure, scene: Scene): Promise<Canvas> {
  const context = await sceneCard(scene);
  disc(context, HEIGHT / 2, 138, '#fff');
  disc(context, HEIGHT / 2, 131, '#ffe9b8');
  place(context, await drawFigure(figure, 196), HEIGHT / 2 - 98);
  return context.canvas;
}

export async function thingCard(figure: Figure): Promise<Canvas> {
  const drawn = await drawFigure(figure, 216);
  const context = blankCard(backdropFor(drawn));
  rays(context, HEIGHT / 2, '#ffffff24');
  disc(context, HEIGHT / 2, 142, '#ffffff80');
  place(context, drawn, (HEIGHT - drawn.height) / 2);
  return context.canvas;
}

export async function characterCard(name: string, [icon, ground, ink]: Emblem): Promise<Canvas> {
  const middle = 132;
  const context = blankCard(ground);
  rays(context, middle, '#ffffff10');
  disc(context, middle, 104, ink);
  disc(context, middle, 100, ground);
  disc(context, middle, 100, '#00000059');
  place(context, await drawFigure({ silhouette: icon, color: ink }, 136), middle - 68);
  context.fillStyle = '#00000066';
  context.fillRect(0, 252, WIDTH, HEIGHT);
  context.fillStyle = '#fff';
  context.font = '34px Card';
  context.textAlign = 'center';
  context.fillText(name.replace(/^the /, 'The '), CENTER, 298, WIDTH - 48);
  return context.canvas;
}
