import type { Target } from './driver.js';

/** A server's name for its connection budget: its address, and the tunnel behind which that holds. */
export function serverBehind({ tunnel }: Target, address: string): string {
  return tunnel ? `${tunnel.name} ${address}` : address;
}
