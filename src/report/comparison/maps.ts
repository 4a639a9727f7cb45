// One small map for each algorithm, all of the same pair and over the same roads.

import type { QueryGraph } from '../../engine/query-graph.ts';
import { formatMeters, type LonLat, METERS_PER_DEGREE, RADIANS, wrapLongitude } from '../../geo/sphere.ts';
import { backwardOf, edgeOf, forwardOf } from '../../network/directed-edge.ts';
import { lineBetween } from '../../network/shape.ts';
import type { SearchTrace } from '../../services/compare/trace.ts';
import { element, label, pathData, svg } from './svg.ts';

const WIDTH = 720;
const HEIGHT = 540;
const MARGIN = 1.35;
/** Minor roads are left out beyond this many edges, to keep the page small. */
const MAX_EDGES = 40_000;
const MAJOR_IMPORTANCE = 4;

type Pixel = [number, number];

export class MapFrame {
  private readonly centre: LonLat;
  private readonly squeeze: number;
  private readonly pixelsPerDegree: number;

  /** Fits the lines with room to spare. Longitudes count from the first point, so the antimeridian is no edge. */
  constructor(lines: LonLat[][]) {
    const points = lines.flat();
    const range = (values: number[]): [number, number] => [
      values.reduce((a, b) => Math.min(a, b)),
      values.reduce((a, b) => Math.max(a, b)),
    ];
    const [west, east] = range(points.map(([lon]) => points[0][0] + wrapLongitude(lon - points[0][0])));
    const [south, north] = range(points.map(([, lat]) => lat));
    this.centre = [(west + east) / 2, (south + north) / 2];
    this.squeeze = Math.cos(this.centre[1] * RADIANS);
    const degreesPerPixel = Math.max(((east - west) * this.squeeze) / WIDTH, (north - south) / HEIGHT, 1e-7);
    this.pixelsPerDegree = 1 / (MARGIN * degreesPerPixel);
  }

  /** The roads in view as a hidden group, which every map shows by reference. */
  roads({ network, arrays }: QueryGraph): string {
    const edgeImportance = new Int8Array(network.edgeCount).fill(-1);
    arrays.arcEdge.forEach((edge, arc) => {
      edgeImportance[edgeOf(edge)] = arrays.importance[arc];
    });
    const isEndInView = (edge: number): boolean => isInView(this.pixel(network.position(network.firstPointOf(edge))));
    const edges = Uint32Array.from(edgeImportance.keys())
      .filter((edge) => edgeImportance[edge] >= 0 && (isEndInView(forwardOf(edge)) || isEndInView(backwardOf(edge))))
      .sort(
        (a, b) => edgeImportance[b] - edgeImportance[a] || network.arrays.edgeMeters[b] - network.arrays.edgeMeters[a],
      )
      .subarray(0, MAX_EDGES);
    const layer = (isMajor: boolean): string => {
      const chosen = edges.filter((edge) => edgeImportance[edge] >= MAJOR_IMPORTANCE === isMajor);
      const d = Array.from(chosen, (edge) => this.path(lineBetween(network, forwardOf(edge)))).join('');
      return element('path', { d, stroke: isMajor ? '#a9b0ba' : '#d3d7dd', 'stroke-width': isMajor ? 1.5 : 0.8 });
    };
    const group = element('g', { id: 'roads', fill: 'none' }, layer(false) + layer(true));
    return element('svg', { width: 0, height: 0, class: 'defs' }, element('defs', {}, group));
  }

  /** What a search explored and found, with the optimal route beneath where it differs. */
  map(name: string, trace: SearchTrace, optimal: LonLat[], colour: string, others: LonLat[][] = []): string {
    const stroke = (lines: LonLat[][], attributes: Record<string, string | number>): string =>
      element('path', { d: lines.map((line) => this.path(line)).join(''), class: 'line', ...attributes });
    const dots = trace.explored.map((position) => this.pixel(position)).filter(isInView);
    const end = (position: LonLat, letter: string): string => {
      const [cx, cy] = this.pixel(position);
      const disc = element('circle', { cx, cy, r: 13, fill: '#1c2430', stroke: '#fff', 'stroke-width': 2.5 });
      return disc + label(cx, cy + 5.5, letter, { class: 'end' });
    };
    const d = dots.map(([x, y]) => `M${Math.round(x)} ${Math.round(y)}h0`).join('');
    return svg(WIDTH, HEIGHT, `The route and the area explored by ${name}`, [
      element('use', { href: '#roads' }),
      element('path', { d, class: 'line', stroke: colour, 'stroke-width': 7, opacity: 0.24 }),
      stroke(others, { stroke: colour, 'stroke-width': 1.4, opacity: 0.7 }),
      stroke([trace.line], { stroke: '#fff', 'stroke-width': 11 }),
      stroke([trace.line], { stroke: colour, 'stroke-width': 6 }),
      trace.gapPercent > 0
        ? stroke([optimal], { stroke: '#1c2430', 'stroke-width': 2.5, 'stroke-dasharray': '2 6' })
        : '',
      end(optimal[0], 'A'),
      end(optimal[optimal.length - 1], 'B'),
      this.scaleBar(),
    ]);
  }

  private scaleBar(): string {
    const metersPerPixel = METERS_PER_DEGREE / this.pixelsPerDegree;
    const meters = 10 ** Math.floor(Math.log10((WIDTH / 3) * metersPerPixel));
    const d = `M16 ${HEIGHT - 22}v6h${(meters / metersPerPixel).toFixed(1)}v-6`;
    const bar = element('path', { d, class: 'line', stroke: '#1c2430', 'stroke-width': 2 });
    return bar + label(16, HEIGHT - 30, formatMeters(meters), { class: 'scale' });
  }

  private pixel([lon, lat]: LonLat): Pixel {
    const { centre, squeeze, pixelsPerDegree } = this;
    return [
      WIDTH / 2 + wrapLongitude(lon - centre[0]) * squeeze * pixelsPerDegree,
      HEIGHT / 2 - (lat - centre[1]) * pixelsPerDegree,
    ];
  }

  /** Points within a pixel or two of the last one kept add nothing but bytes. */
  private path(line: LonLat[]): string {
    const kept: Pixel[] = [];
    line.forEach((position, i) => {
      const [x, y] = this.pixel(position);
      const last = kept.at(-1);
      if (!last || i === line.length - 1 || Math.hypot(x - last[0], y - last[1]) > 2) kept.push([x, y]);
    });
    return pathData(kept);
  }
}

function isInView([x, y]: Pixel): boolean {
  return x >= 0 && x <= WIDTH && y >= 0 && y <= HEIGHT;
}
