import { createContext, type ReactNode, useContext, useSyncExternalStore } from "react";
import { useShell } from "../shell/hooks";
import { en, type Labels } from "./en";
import { labelsFor } from "./language";

const LabelsContext = createContext(en);

/** Gives everything inside it the labels of the shell's language. */
export function InLanguage({ children }: { children: ReactNode }): ReactNode {
  const shell = useShell();
  const language = useSyncExternalStore(shell.subscribe, () => shell.language);
  return <LabelsContext value={labelsFor(language)}>{children}</LabelsContext>;
}

export const useLabels = (): Labels => useContext(LabelsContext);
