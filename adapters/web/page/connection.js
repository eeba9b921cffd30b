// The WebSocket: it reconnects by itself, and makes sure that no move is lost or played twice.

/**
 * @typedef {import("./messages.js").Push} Push
 * @typedef {import("./messages.js").Reply} Reply
 * @typedef {object} Listener
 * @property {() => Omit<import("./messages.js").Hello, "release" | "visible">} hello
 * @property {(welcome: import("./messages.js").Welcome) => void} welcomed
 * @property {(push: Push, fresh: boolean) => void} pushed `fresh` is the first on its connection.
 * @property {() => void} lost
 * @property {(words: string) => void} dismissed For good: it does not reconnect.
 */

const PING_MS = 3000;
const FIRST_ANSWER_MS = 10000; // a new connection on a slow network takes several round trips
const RETRY_SECONDS = [0, 1, 2, 4, 8];
const RELEASE = new URL(import.meta.url).pathname.split("/").at(-2) ?? "";

export class Connection {
  /** @type {WebSocket | undefined} */
  #socket;
  #listener;
  #failures = 0;
  #fresh = true;
  #dismissed = false;
  #retry = 0;
  #silence = 0;
  /** @type {Push | undefined} */
  #newest;
  #presses = 0;
  /** @type {Map<number, {press: string, on: Push | undefined, answer: (reply: Reply | null) => void}>} */
  #unanswered = new Map();

  /** @param {Listener} listener */
  constructor(listener) {
    this.#listener = listener;
    setInterval(() => this.#ping(), PING_MS);
    // After a sleep the socket may look open and be dead.
    document.addEventListener("visibilitychange", () => (document.hidden ? this.#ping() : this.connect()));
    addEventListener("online", () => this.connect());
  }

  connect() {
    this.#drop();
    if (this.#dismissed) return;
    const address = new URL("socket", location.href);
    address.protocol = address.protocol.replace("http", "ws");
    const socket = new WebSocket(address);
    [this.#socket, this.#fresh] = [socket, true];
    socket.onopen = () => {
      socket.send(JSON.stringify({ ...this.#listener.hello(), release: RELEASE, visible: !document.hidden }));
    };
    socket.onmessage = ({ data }) => this.#receive(JSON.parse(data));
    socket.onclose = () => this.#retryLater();
    this.#expectAnswer(FIRST_ANSWER_MS);
  }

  /**
   * @param {string} press A button's id.
   * @param {boolean} isMove Only a move is sent again after a cut, since its step keeps it from acting twice.
   * @returns {Promise<Reply | null>} Null if the connection was cut, and it was not sent again.
   */
  press(press, isMove) {
    const n = ++this.#presses;
    return new Promise((answer) => {
      this.#unanswered.set(n, { press, on: isMove ? this.#newest : undefined, answer });
      this.#send({ n, press });
    });
  }

  /** @param {number} table */
  show(table) {
    this.#send({ show: table });
  }

  /** @param {import("./messages.js").FromPage} message */
  #send(message) {
    if (!this.#fresh && this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  #ping() {
    if (this.#fresh || !this.#socket) return;
    this.#send({ ping: true, visible: !document.hidden });
    if (!this.#silence) this.#expectAnswer(PING_MS);
  }

  /** @param {number} ms */
  #expectAnswer(ms) {
    this.#silence = setTimeout(() => this.#retryLater(), ms);
  }

  /** @param {import("./messages.js").ToPage} message */
  #receive(message) {
    if ("labels" in message) return this.#listener.welcomed(message);
    clearTimeout(this.#silence);
    this.#silence = 0;
    if ("state" in message) this.#pushed(message);
    else if ("pong" in message) {
      if (message.pong !== this.#newest?.step) this.connect();
    } else if ("n" in message) {
      const empty = { toast: "", hand: false, table: null, page: null, document: null };
      const reply = "ok" in message ? message.ok : { ...empty, notice: message.refused, refused: true };
      this.#unanswered.get(message.n)?.answer(reply);
      this.#unanswered.delete(message.n);
    } else if ("reload" in message) location.reload();
    else {
      this.#dismissed = true;
      this.#drop();
      this.#listener.dismissed(message.bye);
    }
  }

  /** @param {Push} push */
  #pushed(push) {
    const fresh = this.#fresh;
    [this.#fresh, this.#failures, this.#newest] = [false, 0, push];
    this.#listener.pushed(push, fresh);
    if (!fresh) return;
    for (const [n, { press, on, answer }] of this.#unanswered) {
      // The state counts too: a card that is chosen ahead changes no step, and a second press would take it back.
      if (on?.step === push.step && JSON.stringify(on.state) === JSON.stringify(push.state)) this.#send({ n, press });
      else if (this.#unanswered.delete(n)) answer(null);
    }
  }

  #drop() {
    clearTimeout(this.#retry);
    clearTimeout(this.#silence);
    this.#silence = 0;
    if (this.#socket) Object.assign(this.#socket, { onopen: null, onmessage: null, onclose: null }).close();
    this.#socket = undefined;
    this.#listener.lost();
  }

  #retryLater() {
    this.#drop();
    const seconds = RETRY_SECONDS[Math.min(this.#failures++, RETRY_SECONDS.length - 1)];
    this.#retry = setTimeout(() => this.connect(), seconds * (750 + Math.random() * 500));
  }
}
