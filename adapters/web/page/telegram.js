// The page as a Telegram Mini App. Signing in needs only the address, so play never waits for Telegram's script.

import { element } from "./dom.js";

/**
 * @typedef {object} MiniApp The part of `Telegram.WebApp` that the page uses.
 * @property {() => void} ready
 * @property {() => void} expand
 * @property {() => void} [disableVerticalSwipes]
 * @property {(colour: string) => void} setHeaderColor
 * @property {{impactOccurred(style: string): void, notificationOccurred(kind: string): void}} HapticFeedback
 */

/** Signed by Telegram. It is "" anywhere but in a Mini App. */
export const initData = new URLSearchParams(location.hash.slice(1)).get("tgWebAppData") ?? "";

/** @returns {MiniApp | undefined} */
export const miniApp = () => Reflect.get(window, "Telegram")?.WebApp;

export function startMiniApp() {
  const onload = () => {
    const app = miniApp();
    app?.ready();
    app?.expand();
    app?.disableVerticalSwipes?.(); // or dragging a card would close the app
    app?.setHeaderColor("#0c2a1e");
  };
  document.head.append(element("script", { src: "https://telegram.org/js/telegram-web-app.js", onload }));
}
