/**
 * How a busy worker learns that its search is to stop.
 *
 * It hears no message, and shared memory needs headers that a plain host cannot send. Chromium lets a terminated worker
 * run on for two seconds. So the page gives each search a blob's address, and revokes it to stop the search.
 */

/** Milliseconds between looks, each of which costs a little. */
const PERIOD = 100;

let ticket: string | undefined;
let lastLook = 0;
let stopped = false;

/** Where the address cannot be read even now, the page is left to end the worker. */
export function watchTicket(address: string): void {
  ticket = isValid(address) ? address : undefined;
  lastLook = performance.now();
  stopped = false;
}

export function isStopped(lookNow: boolean): boolean {
  if (ticket && !stopped && (lookNow || performance.now() - lastLook > PERIOD)) {
    stopped = !isValid(ticket);
    lastLook = performance.now();
  }
  return stopped;
}

function isValid(address: string): boolean {
  const request = new XMLHttpRequest();
  try {
    request.open('GET', address, false);
    // Firefox would otherwise read the answer as XML, and log an error each time.
    request.responseType = 'text';
    request.send();
  } catch {
    return false;
  }
  return request.status === 200;
}
