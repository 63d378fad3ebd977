import type { Browser, BrowserContextOptions, Locator } from 'playwright-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import type { Playground } from '../../src/playground/index.js';
import { launchBrowser, openChat } from './chat.js';

/** Shares a playground and a browser among a file's tests. A tab that met a problem fails its test. */
export function usePlayground(start: () => Promise<Playground>) {
  let browser: Browser;
  let playground: Playground;
  beforeAll(async () => {
    playground = await start();
    browser = await launchBrowser();
  });
  afterAll(() => Promise.all([browser?.close(), playground?.close()]));
  return async (options?: BrowserContextOptions, url = playground.url) => {
    const chat = await openChat(browser, url, options);
    onTestFinished(async () => {
      await chat.page.context().close();
      expect(chat.problems).toEqual([]);
    });
    return chat;
  };
}

export function eventually<T>(read: () => Promise<T>) {
  return expect.poll(read, { timeout: 20_000 });
}

export function textOf(locator: Locator) {
  return eventually(() => locator.innerText());
}
