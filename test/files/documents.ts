import { deflateSync } from 'node:zlib';
import { strToU8, zipSync } from 'fflate';

const escaped = (text) => String(text).replaceAll('&', '&amp;').replaceAll('<', '&lt;');

export const makeZip = (parts, options = {}) =>
  zipSync(
    Object.fromEntries(
      Object.entries(parts).map(([path, part]) => [path, typeof part === 'string' ? strToU8(part) : part]),
    ),
    options,
  );

const OFFICE = 'http://schemas.openxmlformats.org';

const contentTypes = (path, type) =>
  `<Types xmlns="${OFFICE}/package/2006/content-types"><Override PartName="${path}" ContentType="application/vnd.openxmlformats-officedocument.${type}.main+xml"/></Types>`;

function cellXml(value, column, row) {
  const place = `r="${String.fromCharCode(65 + column)}${row + 1}"`;
  if (value === null) return '';
  if (typeof value === 'string') return `<c ${place} t="inlineStr"><is><t>${escaped(value)}</t></is></c>`;
  return `<c ${place} t="${typeof value === 'boolean' ? 'b' : 'n'}"><v>${Number(value)}</v></c>`;
}

const sheetXml = (rows) =>
  `<worksheet><sheetData>${rows
    .map(
      (cells, row) =>
        `<row r="${row + 1}">${cells.map((v, column) => cellXml(v, column, row)).join('')}</row>`,
    )
    .join('')}</sheetData></worksheet>`;

/** A workbook, from each sheet's name and rows of at most 26 cells. */
export function makeXlsx(sheets, states = {}) {
  const each = (write) => Object.keys(sheets).map((name, index) => write(name, index + 1));
  return makeZip({
    '[Content_Types].xml': contentTypes('/xl/workbook.xml', 'spreadsheetml.sheet'),
    'xl/workbook.xml': `<workbook xmlns:r="${OFFICE}/officeDocument/2006/relationships"><sheets>${each(
      (name, id) =>
        `<sheet name="${name}" state="${states[name] ?? 'visible'}" sheetId="${id}" r:id="rId${id}"/>`,
    ).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${each(
      (_, id) =>
        `<Relationship Id="rId${id}" Type="${OFFICE}/officeDocument/2006/relationships/worksheet" Target="worksheets/sheet${id}.xml"/>`,
    ).join('')}</Relationships>`,
    ...Object.fromEntries(each((name, id) => [`xl/worksheets/sheet${id}.xml`, sheetXml(sheets[name])])),
  });
}

export const makeDocx = (body, more = {}) =>
  makeZip({
    '[Content_Types].xml': contentTypes('/word/document.xml', 'wordprocessingml.document'),
    'word/document.xml': `<w:document><w:body>${body}</w:body></w:document>`,
    ...more,
  });

const mimetype = (type) => [strToU8(`application/${type}`), { level: 0 }];

export const makeOdt = (body, more = {}) =>
  makeZip({
    mimetype: mimetype('vnd.oasis.opendocument.text'),
    'content.xml': `<office:document-content><office:text>${body}</office:text></office:document-content>`,
    ...more,
  });

/** A book of these pages' bodies, after a table of contents. */
export function makeEpub(pages, more = {}) {
  const items = pages.map((_, at) => `<item id="p${at}" href="text/page%20${at}.xhtml"/>`);
  const spine = pages.map((_, at) => `<itemref idref="p${at}"/>`);
  const page = (body) => `<html><head><title/></head><body>${body}</body></html>`;
  return makeZip({
    mimetype: mimetype('epub+zip'),
    'book/a.opf': `<package><item id="toc" href="toc.xhtml" properties="nav"/>${items.join('')}<itemref idref="toc"/>${spine.join('')}</package>`,
    'book/toc.xhtml': page('Contents'),
    ...Object.fromEntries(pages.map((body, at) => [`book/text/page ${at}.xhtml`, page(body)]).reverse()),
    ...more,
  });
}

/** A PDF of pages, each given as its lines or as a string of operators. An empty line leaves a gap. */
export function makePdf(pages, trailer = '') {
  const stream = (lines) => {
    const drawn = `BT /F 10 Tf 12 TL 40 800 Td ${typeof lines === 'string' ? lines : lines.map((line) => `(${line}) '`).join(' ')} ET`;
    const packed = deflateSync(drawn).toString('latin1');
    return `<< /Length ${packed.length} /Filter /FlateDecode >>\nstream\n${packed}\nendstream`;
  };
  const objects = [
    '<< /Type /Catalog /Pages 2 0 R >>',
    `<< /Type /Pages /Count ${pages.length} /Kids [${pages.map((_, at) => `${4 + 2 * at} 0 R`).join(' ')}] >>`,
    '<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>',
    ...pages.flatMap((lines, at) => [
      `<< /Type /Page /Parent 2 0 R /MediaBox [0 0 595 842] /Resources << /Font << /F 3 0 R >> >> /Contents ${5 + 2 * at} 0 R >>`,
      stream(lines),
    ]),
  ];
  let file = '%PDF-1.4\n';
  let index = `xref\n0 ${objects.length + 1}\n0000000000 65535 f \n`;
  for (const [at, object] of objects.entries()) {
    index += `${String(file.length).padStart(10, '0')} 00000 n \n`;
    file += `${at + 1} 0 obj\n${object}\nendobj\n`;
  }
  const end = `trailer\n<< /Size ${objects.length + 1} /Root 1 0 R ${trailer}>>\nstartxref\n${file.length}\n%%EOF`;
  return Buffer.from(file + index + end, 'latin1');
}
