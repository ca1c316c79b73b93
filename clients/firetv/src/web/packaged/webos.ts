import type { Host } from "./host";

/** One call to a system service, with JSON each way. */
interface Bridge {
  onservicecallback?: (reply: string) => void;
  call(uri: string, request: string): void;
}

const POWER = "luna://com.webos.service.tvpower/power";
const CLIENT = "rollroom-webos";

/** LG's webOS, if the page runs in it. */
export function webosHost(): Host | undefined {
  const { PalmServiceBridge } = window as { PalmServiceBridge?: new () => Bridge };
  if (!PalmServiceBridge) return undefined;
  // A bridge that is collected loses its call, so the host holds both.
  const bridges = { questions: new PalmServiceBridge(), answers: new PalmServiceBridge() };
  let wanted = false;
  // There is no lock to hold: the TV asks its subscribers each time before it starts the screen saver.
  bridges.questions.onservicecallback = (reply) => {
    const { state, timestamp } = JSON.parse(reply) as { state?: string; timestamp?: unknown };
    if (state !== "Active") return;
    const answer = { clientName: CLIENT, ack: !wanted || document.hidden, timestamp };
    bridges.answers.call(`${POWER}/responseScreenSaverRequest`, JSON.stringify(answer));
  };
  bridges.questions.call(
    `${POWER}/registerScreenSaverRequest`,
    JSON.stringify({ subscribe: true, clientName: CLIENT }),
  );
  return { name: CLIENT, keepAwake: (awake) => (wanted = awake), exit: () => window.close() };
}
