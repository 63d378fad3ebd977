import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { sentenceFor } from '../../../src/engines.js';
import { readQuiz } from '../../../src/games/quiz/file/read.js';
import { exportQuestions } from '../../../src/games/quiz/stored.js';
import { makeXlsx } from '../../files/documents.js';

const OFF = { on: false, blocked: [], allowed: [] };

async function read(content, more = {}) {
  const result = await readQuiz({
    name: 'f',
    bytes: new Uint8Array(Buffer.from(content)),
    filter: OFF,
    ...more,
  });
  if (!result.ok) return { refused: sentenceFor(result.reason) };
  const { choices, file } = result.value;
  const { questions } = JSON.parse(file.content);
  return {
    content: file.content,
    questions,
    readings: choices.map(({ value }) => value),
    answers: questions.map(({ answers }) => answers.join('|')),
    leftOut: file.leftOut.map(({ reason, lines }) => `${sentenceFor(reason)}: ${lines.join('|')}`),
  };
}

const sample = (name) => readFileSync(`test/fixtures/quiz/${name}`);

test.each([
  ['table.csv', ['8', 'Mercury', 'False', 'tadpole']],
  ['numbered-answer.csv', ['Tin', '2|4']],
  ['open-trivia.json', ['Oxygen', 'True']],
  ['typed.yaml', ['Ice', '6|six', 'no', '007']],
  ['marked.txt', ['Gecko', 'A piano']],
  ['lettered.txt', ['Carbon dioxide', 'A metre']],
])('%s has one reading, and its export reads back the same', async (name, answers) => {
  const got = await read(sample(name));
  expect([got.answers, got.readings.length, got.leftOut]).toEqual([answers, 1, []]);
  const flat = ({ questions }) => questions.map(({ id, text, ...rest }) => [text.replace('\n', ' '), rest]);
  expect(flat(await read(exportQuestions(got.content)))).toEqual(flat(got));
});

describe('with one reading', () => {
  test.each([
    ['semicolons and German headings', 'Frage;Richtige Antwort;Falsch 1\nWer, wie?;Ja;Nein', ['Ja']],
    ['a letter as the key', 'Question,A,B,C,Answer\nWho?,x,y,z,c', ['z']],
    ['the answer among options', 'id,question,option1,option2,answer\n1,Who?,x,y,Y', ['y']],
    ['numbers as answers', 'question,option a,option b,answer\n2+2?,4,2,4\n1+1?,2,3,2', ['4', '2']],
    [
      'a key that Excel made a number',
      'Question,Answer 1,Answer 2,Answer 3,Correct\nWho?,x,y,z,1.3',
      ['x|z'],
    ],
    ['no headings, and a key last', 'Who?,x,y,z,2\nWhat?,p,q,r,3', ['y', 'r']],
    ['columns out of order', 'Answer 2,Correct,Question,Answer 1\ny,1,Who?,x', ['x']],
    ['JSON in a fence, under a comment', '```json\n// mine\n[{"question":"Who?","answer":"x"}]\n```', ['x']],
    ['YAML with tabs and old line ends', 'AUTHOR:\u00a0me\rCONFIG:\r\tmax_score: 5\rWho?:\r- x', ['x']],
    ['no headings, and two columns', 'Who?,x\nWhat?,y', ['x', 'y']],
    ['JSON that counts from 0', '[{"question":"Who?","options":["x","y"],"answerIndex":0}]', ['x']],
    ['Open Trivia as CSV', `question,correct_answer,incorrect_answers\nWho?,R&amp;B,"['x', 'y']"`, ['R&B']],
    [
      'Open Trivia in base64',
      '[{"difficulty":"ZWFzeQ==","question":"V2hvPw==","correct_answer":"eA==","incorrect_answers":["eQ=="]}]',
      ['x'],
    ],
    ['letters in a choice', 'Who?\na) x\nb) y\nc) Both A and B\nAnswer: c', ['x + y']],
    [
      'a question that begins like a choice',
      'A. Lincoln led which land?\nA. USA\nB. Peru\nANSWER: A',
      ['USA'],
    ],
    [
      'Windows-1252',
      Buffer.from('#Q Où est le café préféré des élèves?\r\n^ À côté\r\nA À côté\r\nB Là', 'latin1'),
      ['À côté'],
    ],
    [
      'a workbook',
      makeXlsx({
        Help: [['Fill this in']],
        Quiz: [
          ['question', 'answer'],
          ['Who?', 'x'],
        ],
      }),
      ['x'],
    ],
    ['Aiken in a workbook', makeXlsx({ Quiz: [['Who?'], ['A. x'], ['B. y'], ['ANSWER: B']] }), ['y']],
  ])('%s', async (_, content, answers) => {
    expect(await read(content)).toMatchObject({ answers, readings: [expect.any(String)] });
  });

  test("a picture's address becomes the picture", async () => {
    const { questions } = await read(
      'Who? https://a.example/1.png:\n- x\nWho? https://a.example/2.png/latest?w=9:\n- y',
    );
    expect(questions.map(({ text, picture }) => `${text} ${picture}`)).toEqual([
      'Who? https://a.example/1.png',
      'Who? https://a.example/2.png/latest?w=9',
    ]);
    expect(questions[0].text).toBe('Who?');
  });
});

// Each question as `text = right answers / wrong choices`.
test.each([
  [
    'explanations after answers',
    'One?\nA. x\nB. y\nAnswer: A\n(Explanation: so\nit is.)\n\nQ2. Two?\nA. x\nB. y\nAnswer: B\nExplanation: no.\nThree?\n\nA. x\nB. y\nAnswer: B\n\nExplanation: last.',
    ['One? = x / y', 'Two? = y / x', 'Three? = y / x'],
  ],
  ...['Answer: Option B', '**Answer:** B', '**Answer: B**', 'Answer - B', 'Ans. (b)', 'Correct: B - y'].map(
    (key) => [key, `Who?\na) x\nb) y\n${key}`, ['Who? = y / x']],
  ),
  [
    'a note under an answer, and one that opens a question',
    'One?\nA. x\nB. y\nAnswer: A\nSolution: 1 + 1\n\nTwo?\nA. x\nB. y\nAnswer: B\nNote: be quick.\nThree?\nA. x\nB. y\nAnswer: B',
    ['One? = x / y', 'Two? = y / x', 'Note: be quick.\nThree? = y / x'],
  ],
  ['two letters as the key', 'Who?\nA. x\nB. y\nC. z\nANSWER: A and C', ['Who? = x|z / y']],
  ['choices on one line', 'Who?\nA. x B. y C. z\nANSWER: B', ['Who? = y / x|z']],
  ['a skipped letter', 'Who?\nA. x\nB. y\nD. z\nANSWER: D', ['Who? = z / x|y']],
  [
    'a repeated letter, which is no key',
    'Who?\nA. x\nB. y\nB. z\nANSWER: A\nWhat?\nA. x\nB. y\nB. z\nANSWER: B',
    ['Who? = x / y|z'],
  ],
  [
    'vitamins',
    'Which?\nA. C and D\nB. Iron\nC. Zinc\nD. Salt\nANSWER: A',
    ['Which? = C and D / Iron|Zinc|Salt'],
  ],
  ['blood groups', '#Q Which?\n^ A and B\nA O\nB AB\nC A and B', ['Which? = A and B / O|AB']],
  ['choices parted by commas', 'question,answers,correct\nWho?,"x, y, z",3', ['Who? = z / x|y']],
  ['keys parted by bars', 'Question,Options,Correct Answers\nWho?,x|y|z,x|z', ['Who? = x|z / y']],
  [
    'an answer made of the wrong ones',
    'question,answer,wrong 1,wrong 2\nWho?,x; y,x,y',
    ['Who? = x; y / x|y'],
  ],
  ['letters in the cells', 'Question,A,B,Answer\nWho?,A) x,B) y,B', ['Who? = y / x']],
  ['a key with its words', 'Question,A,B,Answer\nWho?,x,y,B. y', ['Who? = y / x']],
  ['rows with no key', 'Question,Option 1,Option 2,Correct\nWho?,x,y,2\nPoll?,p,q,', ['Who? = y / x']],
  [
    'choices that say which is right',
    '[{"question":"Who?","answers":[{"text":"x","correct":false},{"text":"y","correct":true}]}]',
    ['Who? = y / x'],
  ],
  [
    "an app's own fields",
    '[{"question":"Who?","answerSelectionType":"single","answers":["x","y"],"correctAnswer":"2","messageForCorrectAnswer":"Yes"}]',
    ['Who? = y / x'],
  ],
  ['answers that look like YAML', 'Who?:\n- Up: Two\n- *Star', ['Who? = Up: Two|*Star / ']],
  [
    'YAML with slips',
    `AUTHOR: me\nCONFIG:\n  max_score: 5\nUp: who?:\n- 'Til then\nNo colon?\n- "x"\n"Hi" said who?:\n- y\nLast?: [p, q]`,
    ["Up: who? = 'Til then / ", 'No colon? = x / ', '"Hi" said who? = y / ', 'Last? = p|q / '],
  ],
])('%s: question, key and choices are as written', async (_, content, expected) => {
  const { questions, readings } = await read(content);
  const lines = questions.map(
    ({ text, answers, choices }) =>
      `${text} = ${answers.join('|')} / ${choices.slice(answers.length).join('|')}`,
  );
  expect([lines, readings.length]).toEqual([expected, 1]);
});

test.each([
  ['a key that is a choice and a place', 'question,a,b,c,answer\n1+1?,2,3,4,2', 'text', ['3'], ['2']],
  ['no key', 'Who?,x,y,z\nWhat?,p,q,r', '0-3', ['x', 'p'], ['z', 'r']],
  ['two columns of words', 'perro,dog\ngato,cat', '1-0', ['dog', 'cat'], ['perro', 'gato']],
])('%s has several readings', async (_, content, reading, first, picked) => {
  const likeliest = await read(content);
  expect([likeliest.answers, likeliest.readings.includes(reading)]).toEqual([first, true]);
  expect((await read(content, { reading })).answers).toEqual(picked);
});

test('whatever is left out is named, with the reason', async () => {
  const aiken = [
    'Good?\nA. x\nB. y\nANSWER: A',
    'Lost?\nA. x\nB. y',
    'Odd?\nA. x\nB. y\nANSWER: D',
    'Good?\nA. x\nB. y\nANSWER: A',
    'Turnip?\nA. x\nB. y\nANSWER: A',
  ];
  const got = await read(aiken.join('\n\n'), { filter: { ...OFF, on: true, blocked: ['turnip'] } });
  expect(got.leftOut).toEqual([
    'No right answer: Lost? A. x B. y',
    'The right answer is not among the choices: Odd?',
    'Repeated: Good?',
    "Blocked by this server's filter: Turnip?",
  ]);
});

test.each([
  ['Once upon a time\nthere was no quiz', 'I found no questions'],
  ['question,answer\nWho?,', 'No right answer: '],
])('%j is refused with the cause', async (content, cause) => {
  expect((await read(content)).refused).toContain(cause);
});
