// The entry point of a routing thread.
import { workerData } from 'piscina';
import { Router } from '../../router.ts';
import { type Chunk, type ChunkResult, routeChunk } from './chunk.ts';

const queryGraph = Router.fromWayloomFile(workerData.map).queryGraphFor({});

export default (chunk: Chunk): ChunkResult => routeChunk(queryGraph, chunk, workerData.transit);
