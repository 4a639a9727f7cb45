import type { Command } from 'commander';
import { formatMeters, formatPosition } from '../geo/sphere.ts';
import { boolean } from '../options.ts';
import { describeImport } from '../report/import.ts';
import { formatTable } from '../report/text.ts';
import type { Inspection, SpotProperties } from '../services/inspect/index.ts';
import { addFlags, file } from './flags.ts';
import { mapCommand } from './map.ts';
import { note, print, printJson } from './output.ts';
import { extensionsOf, FEATURE_FORMATS, formatOf, writeFeatures } from './write.ts';

const SPOT_NAMES: Record<SpotProperties['kind'], string> = {
  gap: 'Loose ends near another line',
  crossing: 'Crossings without a junction',
  island: 'Islands with open roads',
  trap: 'One-way traps',
};

export function addInspect(program: Command): void {
  const { command, open } = mapCommand(program, 'inspect', 'summarise a map and find its suspicious spots');
  const readFlags = addFlags(command, {
    json: boolean({ help: 'print the summary and the spots as JSON' }),
    output: file(`write the suspicious spots as ${extensionsOf(FEATURE_FORMATS)}`),
  });
  command.action(async (map: string) => {
    const flags = readFlags().settings;
    const format = formatOf(flags.output, FEATURE_FORMATS);
    const inspection = (await open(map, true)).inspect();
    if (flags.json) printJson(inspection);
    else print(summaryOf(inspection));
    if (flags.output) await writeFeatures(flags.output, format, inspection.spots.features);
    else if (!flags.json && inspection.spots.features.length > 0)
      note('Add -o spots.geojson to see them in a GIS. --join-meters and --join-crossings mend gaps and crossings.');
  });
}

function summaryOf(inspection: Inspection): string {
  const { report, profile, bounds, components, lengthMeters, openMeters, mainMeters } = inspection;
  const share = (part: number, whole: number): string => `${(whole > 0 ? (100 * part) / whole : 0).toFixed(1)}%`;
  const classes = [...inspection.classes, { name: 'All', lengthMeters, openMeters }].map((entry) => [
    entry.name,
    formatMeters(entry.lengthMeters),
    formatMeters(entry.openMeters),
  ]);
  const spots = Object.entries(SPOT_NAMES).map(([kind, name]) => [
    name,
    String(inspection.spots.features.filter(({ properties }) => properties.kind === kind).length),
  ]);
  return [
    ...(report.schema ? [] : [`Read ${report.format}`]),
    ...describeImport(report),
    ...inspection.warnings,
    '',
    `Bounds: ${formatPosition(bounds)},${formatPosition(bounds.slice(2))}`,
    `Roads: ${inspection.roadCount}, junctions: ${inspection.junctionCount}, turn restrictions: ${inspection.restrictionCount}`,
    `Components: ${components.count}; the largest has ${share(components.longestMeters[0], lengthMeters)} of the length`,
    `Profile ${profile} can travel both to and from ${share(mainMeters, openMeters)} of the roads open to it`,
    '',
    formatTable([['Class', 'Length', `Open to ${profile}`], ...classes]),
    '',
    formatTable([['Suspicious spots', 'Count'], ...spots]),
  ].join('\n');
}
