import type { LearnerOptions } from '../../index.js';

export interface Example {
  readonly title: string;
  readonly about: string;
  readonly credit?: string;
  readonly fileName: string;
  readonly learner: Pick<LearnerOptions, 'target' | 'algorithm'>;
  /** The tables are built into scripts, so that the page's policy can forbid all fetching. */
  load(): Promise<{ default: string }>;
}

export const EXAMPLES: readonly Example[] = [
  {
    title: 'Penguins',
    about: 'Tell three species apart by their measurements, with a random forest.',
    credit: 'Penguins: Kristen Gorman and Palmer Station LTER (CC0).',
    fileName: 'penguins.json',
    learner: { target: 'Species' },
    load: () => import('example:examples/penguins.json'),
  },
  {
    title: 'Interviews',
    about: 'Fourteen candidates, and an ID3 tree whose every gain you can check by hand.',
    fileName: 'interviews.csv',
    learner: { target: 'did_well', algorithm: 'id3' },
    load: () => import('example:examples/interviews.csv'),
  },
  {
    title: 'Seattle weather',
    about: "Predict a number: the day's highest temperature, from four years of days.",
    credit: 'Seattle weather: NOAA (public domain).',
    fileName: 'seattle-weather.csv',
    learner: { target: 'temp_max' },
    load: () => import('example:examples/seattle-weather.csv'),
  },
];
