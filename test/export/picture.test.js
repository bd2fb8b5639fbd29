import { expect, test } from 'vitest';
import { toSvg, trainSync } from '../../src/index.js';
import { launchBrowser, noBrowser } from '../support/browser.js';
import { awkward, mixedRows, penguins } from './tables.js';

const melons = ['清晰', '非常非常模糊而且一点也看不清楚的那一种纹理', 'WWWWWWWWWWWWWWWWWWWW'].map(
  (texture, at) => ({
    '西瓜表皮上的纹理（由种植的农民在收获的当天观察）': texture,
    好瓜: ['是', '否', '也许是一个还没有完全成熟的好西瓜'][at],
  }),
);

const models = [
  trainSync(melons, { target: '好瓜', algorithm: 'id3' }),
  trainSync(penguins, { target: 'Species', algorithm: 'c45' }),
  trainSync(mixedRows(300, 1), { target: 'score', algorithm: 'cart', ignore: ['high', 'grade'] }),
  trainSync(awkward, { target: 'toString', algorithm: 'id3' }),
];

/** Runs in the page. Returns the texts that cross their card's edge, the picture's edge or another card. */
function misplacedTexts(svg) {
  const picture = new DOMParser().parseFromString(svg, 'image/svg+xml').documentElement;
  document.body.replaceChildren(picture);
  const boxOf = (shape) => shape.getBoundingClientRect();
  const overlaps = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
  const holds = (a, b) => a.left <= b.left && b.right <= a.right && a.top <= b.top && b.bottom <= a.bottom;
  const cards = [...picture.querySelectorAll('g')].map((group) =>
    boxOf([...group.querySelectorAll('[rx]')].at(-1)),
  );
  const texts = [...picture.querySelectorAll('text')];
  const isMisplaced = (text) =>
    !holds(boxOf(picture), boxOf(text)) ||
    cards.some((card) => overlaps(card, boxOf(text)) && !holds(card, boxOf(text))) ||
    texts.some((other) => other.parentNode !== text.parentNode && overlaps(boxOf(other), boxOf(text)));
  return { root: picture.localName, misplaced: texts.filter(isMisplaced).map((text) => text.textContent) };
}

test.skipIf(noBrowser)(
  'in a browser the SVG is well-formed, and all its text fits',
  async ({ onTestFinished }) => {
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const page = await browser.newPage();
    for (const model of models) {
      expect(await page.evaluate(misplacedTexts, toSvg(model))).toEqual({ root: 'svg', misplaced: [] });
    }
  },
);
