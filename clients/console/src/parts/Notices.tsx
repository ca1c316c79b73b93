import { createContext, type ReactNode, useContext, useEffect, useState } from "react";

const SHOWN_MS = 5000;

const NoticeContext = createContext<(text: string) => void>(() => undefined);

/** Returns a function that says for a few seconds what has been done. */
export const useNotice = (): ((text: string) => void) => useContext(NoticeContext);

export function Notices({ children }: { children: ReactNode }): ReactNode {
  const [text, setText] = useState("");
  useEffect(() => {
    const timer = setTimeout(() => setText(""), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [text]);
  return (
    <NoticeContext value={setText}>
      {children}
      <div role="status">{text && <p className="notice">{text}</p>}</div>
    </NoticeContext>
  );
}
