// Where routes start and end on real maps.
import { readFileSync } from 'node:fs';
import { bearing, circle, distance, pointToLineDistance } from '@turf/turf';
import { expect, test } from 'vitest';
import { roadPoints } from '../../scripts/bench/lib/road-points.ts';
import { IN_MAIN, reachabilityOf } from '../../src/engine/reachability.ts';
import { Router } from '../../src/index.ts';
import { positionAlong } from '../../src/network/shape.ts';
import { open } from '../../src/node/index.ts';
import { collection, dataFile, failure } from '../helpers/maps.ts';

const malta = await open(dataFile('osm', 'malta.osm.pbf'));

/** The tags of the roads that a route travels. */
function tagsAlong({ engine: { network } }, { properties: { sourceIds } }) {
  const roads = [...network.arrays.roadTags.keys()];
  const tagsOf = (id) => network.arrays.roadTags[roads.find((road) => network.sourceId(road) === id)];
  return sourceIds.map((id) => network.tagSets.parse(tagsOf(id)));
}

test('a building by the sea in Malta is reached by road, keeping left, and not by the ferry that passes it', () => {
  const ends = [
    [14.5, 35.89],
    [14.564199, 35.877973],
  ];
  const route = malta.route(ends);
  expect(tagsAlong(malta, route).filter((tags) => tags.route === 'ferry')).toEqual([]);
  expect(route.properties.distanceMeters / 1000).toBeCloseTo(10.9, 1);
  expect(route.properties.notices).toMatchObject([{ type: 'far-from-road', point: 1 }]);
  expect(malta.withProfile({ drivingSide: 'right' }).route(ends).properties.distanceMeters / 1000).toBeCloseTo(10.7, 1);
});

test('the palace of Monaco is reached on a street, though a tunnel is nearer', async () => {
  const monaco = await open(dataFile('osm', 'monaco.osm.pbf'));
  const palace = [7.420116, 43.731367];
  const route = monaco.route([[7.4246, 43.7384], palace]);
  expect(tagsAlong(monaco, route).at(-1).tunnel).toBeUndefined();
  const [{ edge }] = monaco.engine.network.index.nearest(
    palace,
    100,
    (own) => monaco.engine.roads.arrays.edgeWeight[2 * own] < Infinity,
  );
  const { tagSets, arrays } = monaco.engine.network;
  expect(tagSets.parse(arrays.roadTags[arrays.edgeRoad[edge]]).tunnel).toBe('yes');
});

test('a room on a cut-off corridor has no route, and does not move to another corridor', () => {
  const { features } = JSON.parse(readFileSync(dataFile('geojson', 'indoor-routes.geojson'), 'utf8'));
  const ends = [
    [3.111496, 45.758781],
    [3.110255, 45.75918],
  ];
  const routeOn = (corridors) => Router.fromGeoJSON(collection(...corridors), { profile: 'foot' }).route(ends);
  expect(routeOn(features).properties.waypoints[1].snapMeters).toBeLessThan(0.1);
  expect(failure(() => routeOn(features.toSpliced(7, 1))).code).toBe('NoRoute');
});

test('a small area on a long road leaves a goal before it where it is', () => {
  const { network } = malta.engine;
  const { edgeMeters } = network.arrays;
  const reachability = reachabilityOf(malta.queryGraphFor({}));
  const long = [...edgeMeters.keys()].filter((edge) => edgeMeters[edge] > 700 && reachability[2 * edge] === IN_MAIN);
  const start = [14.5, 35.89];
  let checked = 0;
  for (const edge of long.slice(0, 20)) {
    const goal = positionAlong(network, 2 * edge, 0.5);
    const { geometry, properties } = malta.route([start, goal]);
    const beyond = [2 * edge, 2 * edge + 1]
      .map((directedEdge) => positionAlong(network, directedEdge, 0.9))
      .find((place) => pointToLineDistance(place, geometry) > 0.02);
    if (!beyond) continue;
    const avoid = circle(beyond, 0.0035);
    expect(malta.route([start, goal], { avoid }).properties).toMatchObject({
      waypoints: properties.waypoints,
      distanceMeters: properties.distanceMeters,
    });
    checked++;
  }
  expect(checked).toBeGreaterThan(5);
});

test('a lorry on a trip turns round at no stop', () => {
  const truck = malta.withProfile({ profile: 'truck' }).prepare();
  const stops = roadPoints(truck, 200)
    .filter(([, lat]) => lat < 35.98)
    .slice(0, 150);
  const turnsRound = (options) => {
    const { geometry, properties } = truck.trip(stops, { ...options, maxGenerations: 5 });
    const line = geometry.coordinates;
    const isStop = (place) => properties.waypoints.some(({ location }) => distance(location, place) < 1e-5);
    const reverses = (i) =>
      Math.cos(((bearing(line[i], line[i - 1]) - bearing(line[i], line[i + 1])) * Math.PI) / 180) > 0.9999;
    return line.filter((place, i) => i > 0 && i < line.length - 1 && reverses(i) && isStop(place)).length;
  };
  expect(turnsRound({})).toBe(0);
  expect(turnsRound({ continueStraight: false })).toBeGreaterThan(20);
});
