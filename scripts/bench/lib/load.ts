import { connect } from 'node:net';

/**
 * Sends GET requests over kept-alive connections for some seconds. It speaks raw HTTP because Node's own client is
 * slower than the servers that it would measure. Replies must state their length.
 */
export async function drive(url: string, paths: string[], connections: number, seconds: number) {
  const { hostname, port, host } = new URL(url);
  const requests = paths.map((path) =>
    Buffer.from(`GET ${path} HTTP/1.1\r\nHost: ${host}\r\nConnection: keep-alive\r\n\r\n`),
  );
  const latencies: number[] = [];
  const start = performance.now();
  const isOver = () => performance.now() - start >= 1000 * seconds;
  let [sent, failed] = [0, 0];

  const useConnection = () =>
    new Promise((resolve, reject) => {
      let [sentAt, remaining, isLast, header] = [0, 0, false, ''];
      const send = () => {
        sentAt = performance.now();
        socket.write(requests[sent++ % requests.length]);
      };
      const onRead = (length, buffer) => {
        if (remaining === 0) {
          const earlier = header.length;
          header += buffer.latin1Slice(0, Math.min(length, 1024));
          const headerEnd = header.indexOf('\r\n\r\n');
          if (headerEnd < 0) return;
          remaining = headerEnd + 4 - earlier + Number(/content-length: *(\d+)/i.exec(header)[1]);
          isLast = /connection: close/i.test(header);
          if (header.slice(9, 12) !== '200') failed++;
          header = '';
        }
        remaining -= length;
        if (remaining > 0) return;
        latencies.push(performance.now() - sentAt);
        if (isLast || isOver()) socket.destroy();
        else send();
      };
      const onread = { buffer: Buffer.alloc(1 << 18), callback: onRead };
      const socket = connect({ host: hostname, port: Number(port || 80), noDelay: true, onread }, send);
      socket
        .on('close', resolve)
        .on('error', (error) => (error.code === 'ECONNREFUSED' ? reject(error) : resolve(undefined)));
    });
  await Promise.all(
    Array.from({ length: connections }, async () => {
      while (!isOver()) await useConnection();
    }),
  );

  const rate = (1000 * latencies.length) / (performance.now() - start);
  latencies.sort((a, b) => a - b);
  const percentile = (share) => latencies[Math.floor(share * (latencies.length - 1))];
  return { rate, p50: percentile(0.5), p99: percentile(0.99), failed };
}
