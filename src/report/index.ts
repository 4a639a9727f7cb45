export { type ComparisonHtmlOptions, comparisonHtml } from './comparison/page.ts';
export { comparisonCsv, formatComparison } from './comparison/tables.ts';
