/** The colours of classes, the same in every picture and page. */

/** The first ones stay apart for colour-blind readers. */
const CLASS_COLOURS = [
  0x2f74c0, 0xe8892b, 0x2a9d8f, 0xc8508f, 0x8a6bd1, 0xc9b021, 0x8c5a3c, 0x55b7e0, 0xd1453b, 0x6b7785,
];
const LOW_COLOUR = 0x4fc9a8;
const HIGH_COLOUR = 0x2b2fa8;
const WHITE = 0xffffff;

function blend(from: number, to: number, share: number): number {
  const channel = (shift: number) =>
    Math.round(((from >> shift) & 255) * (1 - share) + ((to >> shift) & 255) * share) << shift;
  return channel(16) | channel(8) | channel(0);
}

const hex = (colour: number, strength: number): string =>
  `#${blend(WHITE, colour, strength).toString(16).padStart(6, '0')}`;

/** Classes after the tenth repeat the colours. A `strength` below 1 gives a tint. */
export function classColour(classIndex: number, strength = 1): string {
  return hex(CLASS_COLOURS[classIndex % CLASS_COLOURS.length], strength);
}

export const hasOwnColours = (classCount: number): boolean => classCount <= CLASS_COLOURS.length;

/** For a predicted number: from green at place 0, the lowest, to blue at 1, the highest. */
export const amountColour = (place: number, strength = 1): string =>
  hex(blend(LOW_COLOUR, HIGH_COLOUR, place), strength);
