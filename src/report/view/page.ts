/** The script of a saved report. */
import type { ReportData } from '../data.js';
import { renderReport } from './render.js';

const report: ReportData = JSON.parse(document.querySelector('#report')?.textContent ?? '');
document.title = `${report.target}: model report`;
renderReport(document.querySelector('main') as HTMLElement, report, { headingLevel: 1 });
