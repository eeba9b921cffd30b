// Talks to the game, and says when it can't be reached.

import { $ } from "/dom.js";

export class Offline extends Error {}

let watching = new AbortController();

export async function call(path, body, signal) {
  const post = body && { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body) };
  let response, answer;
  try {
    response = await fetch(`/api/${path}`, { ...post, signal });
    answer = await response.text();
  } catch {
    watching.abort(); // `follow` alone shows the banner, so it is sure to take it down again
    throw new Offline();
  }
  if (!response.ok) throw new Error(answer);
  return JSON.parse(answer);
}

// Follows the table for as long as the page is open, across restarts of the game.
export async function follow(connect, show) {
  for (;;) {
    watching = new AbortController();
    try {
      await connect();
      for (let seen = ""; ; ) {
        const table = await call(`table?seen=${seen}`, undefined, watching.signal);
        seen = table.version;
        show(table);
        $("offline").togglePopover(false);
      }
    } catch (error) {
      if (!(error instanceof Offline)) console.error(error);
      $("offline").togglePopover(true);
      await new Promise((wake) => setTimeout(wake, 500));
    }
  }
}
