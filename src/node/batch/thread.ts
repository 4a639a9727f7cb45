// The entry point of a routing thread.
import { workerData } from 'piscina';
import { Router } from '../../router/router.ts';
import { type Chunk, type ChunkResult, routeChunk } from './chunk.ts';

const terrain = Router.fromWayloomFile(workerData.map).terrainFor({});

export default (chunk: Chunk): ChunkResult => routeChunk(terrain, chunk, workerData.transit);
