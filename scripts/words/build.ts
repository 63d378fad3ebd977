import { writeFileSync } from 'node:fs';
import { gradeWords } from './grade.js';
import { readLexicon } from './lexicon.js';
import { formatList, LIST_FILE } from './list.js';
import { readReview } from './review.js';
import { selectWords } from './select.js';

const lexicon = readLexicon();
const entries = gradeWords(lexicon, selectWords(lexicon, readReview()));
writeFileSync(LIST_FILE, formatList(entries));
console.log(`Wrote ${entries.length} words to data/words/en.tsv`);
