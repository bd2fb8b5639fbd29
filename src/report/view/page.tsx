/** The script of a saved report. */
import { render } from 'preact';
import type { ReportData } from '../data.js';
import { Report } from './report.js';
import { adoptStyles } from './styles.js';

const report: ReportData = JSON.parse(document.querySelector('#report')?.textContent ?? '');
document.title = `${report.target}: model report`;
adoptStyles();
render(<Report report={report} level={1} showsTree />, document.querySelector('main') as HTMLElement);
