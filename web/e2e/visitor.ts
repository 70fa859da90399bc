import { AxeBuilder } from '@axe-core/playwright';
import { expect, type Locator, type Page } from '@playwright/test';
import { Api } from './api.ts';
import { FileServer } from './file-server.ts';
import type { Server } from './server.ts';

/** The page as a person uses it. The board ignores made-up events, so everything goes through the real mouse. */
export class Visitor {
  readonly api: Api;
  readonly moveBox: Locator;
  readonly moveList: Locator;
  /** The buttons of the move list. */
  readonly moves: Locator;
  readonly status: Locator;

  constructor(
    readonly page: Page,
    private readonly server: Server | FileServer,
  ) {
    this.api = new Api(page, server);
    this.moveBox = page.getByRole('textbox', { name: 'Move', exact: true });
    this.moveList = page.getByRole('list', { name: 'Moves', exact: true });
    this.moves = this.moveList.getByRole('button');
    this.status = page.getByRole('status');
  }

  /** Another tab of the same browser. */
  async newTab(): Promise<Visitor> {
    return new Visitor(await this.page.context().newPage(), this.server);
  }

  /** Takes an address as the served page has it, such as `/lab?view=tree`. */
  async goto(address: string): Promise<void> {
    const inFolder = this.server instanceof FileServer ? address.replace(/^\/\w+/, '$&.html') : address;
    await this.page.goto(this.server.url + inFolder.slice(1));
  }

  async open(path: string, params: Record<string, string> = {}): Promise<void> {
    await this.goto(`${path}?${new URLSearchParams(params).toString()}`);
    await expect(this.page.locator('cg-board, .library').first()).toBeVisible();
  }

  square(name: string): Locator {
    return this.page.locator(`[data-square="${name}"]`);
  }

  private async centre(target: string | Locator): Promise<[number, number]> {
    const box = await (typeof target === 'string' ? this.square(target) : target).boundingBox();
    if (!box) throw new Error('nothing to point at');
    return [box.x + box.width / 2, box.y + box.height / 2];
  }

  async click(...squares: string[]): Promise<void> {
    for (const square of squares) await this.page.mouse.click(...(await this.centre(square)));
  }

  async tap(...squares: string[]): Promise<void> {
    for (const square of squares) await this.page.touchscreen.tap(...(await this.centre(square)));
  }

  /** The page has time to answer the first half before the second comes, as it has with a slow hand. */
  async doubleClick(target: string | Locator, between: () => Promise<unknown>): Promise<void> {
    await this.pressQuickly(target, [between]);
  }

  /** Presses once, and again after each of `pauses`. */
  async pressQuickly(target: string | Locator, pauses: (() => Promise<unknown>)[]): Promise<void> {
    if (typeof target !== 'string') await target.scrollIntoViewIfNeeded();
    const [x, y] = await this.centre(target);
    const touch = await this.page.evaluate(() => navigator.maxTouchPoints > 0);
    const browser = await this.page.context().newCDPSession(this.page);
    // The times are given, so that a busy machine cannot part the halves.
    const start = Date.now() / 1000;
    const half = async (clickCount: number, timestamp: number) => {
      if (touch) {
        const touchPoints = [{ x: x + 4 * Math.min(clickCount, 2), y }];
        await browser.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints, timestamp });
        await browser.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [], timestamp });
      } else {
        for (const type of ['mousePressed', 'mouseReleased'] as const)
          await browser.send('Input.dispatchMouseEvent', { type, x, y, button: 'left', clickCount, timestamp });
      }
    };
    await half(1, start);
    for (const [index, pause] of pauses.entries()) {
      await pause();
      await half(index + 2, start + 0.2 * (index + 1));
    }
    await browser.detach();
    // Long enough for a second action to show, and for the next press to be a new one.
    await this.page.waitForTimeout(600);
  }

  async drag(from: string | Locator, to: string | Locator): Promise<void> {
    await this.page.mouse.move(...(await this.centre(from)));
    await this.page.mouse.down();
    await this.page.mouse.move(...(await this.centre(to)), { steps: 3 });
    // The board notices a drag at its next frame.
    await this.page.evaluate(() => new Promise(requestAnimationFrame));
    await this.page.mouse.up();
  }

  async enter(move: string): Promise<void> {
    await this.moveBox.fill(move);
    await this.moveBox.press('Enter');
  }

  /** Types each move and waits for it to be listed. */
  async type(...moves: string[]): Promise<void> {
    for (const move of moves) {
      const before = await this.moves.count();
      await this.enter(move);
      await expect.poll(() => this.moves.count(), { intervals: [20] }).toBeGreaterThan(before);
    }
  }

  button(name: string): Locator {
    return this.page.getByRole('main').getByRole('button', { name, exact: true });
  }

  /** Keeps the engine from moving until the function returned is called. */
  async holdEngine(): Promise<() => void> {
    if (this.server instanceof FileServer) return this.server.hold(/\.nnue$/);
    let release = () => {};
    const released = new Promise<void>((resolve) => (release = resolve));
    await this.page.routeWebSocket('/api/socket', (socket) => {
      const server = socket.connectToServer();
      socket.onMessage((message) => {
        if (message.includes('"go"')) void released.then(() => server.send(message));
        else server.send(message);
      });
    });
    return release;
  }

  async press(name: string): Promise<void> {
    // One locator, so that a dialog that is just closing is not waited on.
    const scope = this.page
      .getByRole('dialog')
      .or(this.page.locator('body:not(:has(dialog[open], [role=dialog])) main'));
    const named = { name, exact: true };
    await scope.getByRole('button', named).or(scope.getByRole('link', named)).click();
  }

  /** Creates a game over the API, between two people unless told otherwise, and opens it. */
  async sitDown(game: object): Promise<void> {
    const data = { white: { type: 'human' }, black: { type: 'human' }, ...game };
    const { id } = await this.api.post<{ id: number }>('/api/games', data);
    await this.open('/play', { id: String(id) });
  }

  async expectPiece(square: string, piece: string | null): Promise<void> {
    await expect(this.square(square)).toHaveAccessibleName(piece ? `${square}, ${piece}` : square);
  }

  /** The audit is slow, so of what the server and the site both show, only the server's gets it. */
  async expectAccessible(): Promise<void> {
    if (this.server instanceof FileServer) return this.expectToFit();
    await this.audit();
  }

  /** No finding of axe-core at any level, and nothing wider than the window. */
  async audit(): Promise<void> {
    const { violations } = await new AxeBuilder({ page: this.page }).setLegacyMode().analyze();
    expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`))).toEqual([]);
    await this.expectToFit();
  }

  private async expectToFit(): Promise<void> {
    expect(await this.page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  }
}
