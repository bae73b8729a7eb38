// A socket that sends a whole document at once and after every change. It reconnects by itself.

const GONE = 4404;
const FIRST_RETRY = 500;
const LONGEST_RETRY = 10_000;

/**
 * @template Document
 * @param {string} path under /api/
 * @param {(document: Document) => void} changed
 * @param {(code: string) => void} [gone] when there is no such thing, or no longer
 */
export function subscribe(path, changed, gone) {
  /** @type {WebSocket | null} */
  let socket = null;
  let retry = FIRST_RETRY;
  let timer = 0;

  function open() {
    clearTimeout(timer);
    if (socket) socket.onmessage = socket.onclose = null;
    socket?.close();
    socket = new WebSocket(`${location.origin.replace("http", "ws")}/api/${path}`);
    socket.onmessage = ({ data }) => {
      retry = FIRST_RETRY;
      changed(JSON.parse(data));
    };
    socket.onclose = ({ code, reason }) => {
      if (code === GONE && reason !== "session_ended") {
        socket = null;
        return gone?.(reason);
      }
      timer = setTimeout(open, retry);
      retry = Math.min(LONGEST_RETRY, retry * 2);
    };
  }

  // A socket can die unnoticed while a phone sleeps or changes network.
  const renew = () => socket && !document.hidden && open();
  addEventListener("online", renew);
  document.addEventListener("visibilitychange", renew);
  open();
}
