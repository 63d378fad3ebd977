import { phrases } from '../../../core/phrases.js';
import {
  type Address,
  type Button,
  button,
  type Control,
  type Form,
  type FormField,
  menu,
} from '../../../core/screen.js';
import { type Action, type Look, toReport, VIEWS } from '../address.js';
import { LISTS } from '../count/common.js';
import type { Report } from '../report.js';

const say = phrases('wordfreq');

type Row = Control<Address>[];

function viewRow({ id, second }: Report, look: Look): Row {
  return VIEWS.filter((view) => !second || view !== 'cloud').map((view) =>
    button(toReport(view, id, { ...look, view, page: 0 }), {
      label: say(`button.${view}`),
      style: view === look.view ? 'primary' : 'secondary',
    }),
  );
}

function pageRow({ id }: Report, look: Look, pages: number): Row {
  const turn = (action: Action, emoji: string, wanted: number): Button<Address> => {
    const page = Math.min(Math.max(wanted, 0), pages - 1);
    return button(toReport(action, id, { ...look, page }), { emoji, disabled: page === look.page });
  };
  return [
    turn('first', '⏮️', 0),
    turn('previous', '◀️', look.page - 1),
    turn('next', '▶️', look.page + 1),
    turn('last', '⏭️', pages - 1),
  ];
}

function wordRow({ id, base }: Report, current: Look): Row {
  const look = { ...current, page: 0 };
  const { hideCommon } = look;
  return [
    button(toReport('common', id, { ...look, hideCommon: !hideCommon }), {
      label: say(hideCommon ? 'button.showCommon' : 'button.hideCommon'),
    }),
    button(toReport('ask', id, look), { label: say('button.ignore') }),
    ...(id === base ? [] : [button(toReport('restore', base, look), { label: say('button.restore') })]),
  ];
}

function languageRow({ id }: Report, look: Look): Row {
  const choices = LISTS.map((value) => ({ value, label: say(`language.${value}`) }));
  return [menu(toReport('language', id, { ...look, page: 0 }), say('otherLanguage'), choices)];
}

export const controls = (report: Report, look: Look, pages: number): Row[] => [
  ...(look.view === 'table' && pages > 1 ? [pageRow(report, look, pages)] : []),
  [...viewRow(report, look), button(toReport('csv', report.id, look), { label: say('button.csv') })],
  wordRow(report, look),
  ...(look.hideCommon ? [languageRow(report, look)] : []),
];

/** The most that Discord lets a field hold. */
export const FORM_LENGTH = 4000;
export const STOPWORDS_LENGTH = 2000;

const STOPWORDS = {
  kind: 'paragraph',
  name: 'stopwords',
  label: say('form.stopwords'),
  description: say('form.stopwordsHint'),
  maxLength: STOPWORDS_LENGTH,
} as const satisfies FormField;

export const textForm = (action: Address, stopwords: string | undefined): Form => ({
  title: say('form.title'),
  action,
  fields: [
    {
      kind: 'paragraph',
      name: 'text',
      label: say('form.text'),
      description: say('form.textHint', { limit: FORM_LENGTH }),
      maxLength: FORM_LENGTH,
      required: true,
    },
    { ...STOPWORDS, value: stopwords },
  ],
});

export const ignoreForm = (action: Address): Form => ({
  title: say('form.ignoreTitle'),
  action,
  fields: [{ ...STOPWORDS, required: true }],
});
