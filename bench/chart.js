const [LEFT, TOP, WIDTH, ROW, BAR] = [110, 62, 520, 26, 10];
const SERIES = [
  { key: 'warm', label: 'warm', colour: '#1b7f5c' },
  { key: 'first', label: 'first call of a process', colour: '#9ccfbb' },
];

const text = (x, y, content, more = '') =>
  `<text x="${x}" y="${y}" ${more}>${content.replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</text>`;

/** The headline as an SVG picture: for each table, how many times as fast as oneDAL copse trains. */
export function leadChart(leads) {
  const sorted = leads.toSorted((a, b) => b.warm - a.warm);
  const most = Math.ceil(Math.max(1, ...leads.flatMap(({ warm, first }) => [warm, first])));
  const xOf = (lead) => LEFT + Math.round((WIDTH * lead) / most);
  const bottom = TOP + ROW * sorted.length;
  const bars = sorted.flatMap((lead, row) => [
    text(LEFT - 8, TOP + ROW * row + 15, lead.name, 'text-anchor="end"'),
    ...SERIES.flatMap(({ key, colour }, at) => {
      const y = TOP + ROW * row + (BAR + 1) * at;
      const bar = `<rect x="${LEFT}" y="${y}" width="${xOf(lead[key]) - LEFT}" height="${BAR}" fill="${colour}"/>`;
      return [bar, text(xOf(lead[key]) + 4, y + 9, `${lead[key].toFixed(1)}×`, 'font-size="10"')];
    }),
  ]);
  const legend = SERIES.flatMap(({ label, colour }, at) => [
    `<rect x="${LEFT + 80 * at}" y="35" width="${BAR}" height="${BAR}" fill="${colour}"/>`,
    text(LEFT + 80 * at + 15, 44, label),
  ]);
  const [width, height] = [LEFT + WIDTH + 50, bottom + 28];
  return `${[
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" font-family="sans-serif" font-size="12" fill="#222">`,
    '<title>Training speed with default settings, as a multiple of oneDAL’s</title>',
    '<rect width="100%" height="100%" fill="#fff"/>',
    text(
      LEFT,
      22,
      'Training speed with default settings, as a multiple of Intel oneDAL’s',
      'font-size="14" font-weight="bold"',
    ),
    ...legend,
    `<path d="M${xOf(1)} ${TOP - 6}V${bottom + 2}" stroke="#888" stroke-dasharray="3 3"/>`,
    ...bars,
    text(xOf(1), bottom + 16, 'oneDAL', 'text-anchor="middle"'),
    '</svg>',
  ].join('\n')}\n`;
}
