// The entry point of a routing thread.
import { workerData } from 'piscina';
import { Router } from '../../router.ts';
import { type Chunk, type ChunkResult, routeChunk } from './chunk.ts';

const router = Router.fromWayloomFile(workerData.map).atSpeeds(workerData.speeds);

export default (chunk: Chunk): ChunkResult => routeChunk(router, chunk, workerData.transit);
