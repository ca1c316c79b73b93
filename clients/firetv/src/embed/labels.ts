import type { Language } from "../labels/language";

/** The one text that only an embedded board has. All but English were translated by a model. */
export const NO_SUCH_GAME: Record<Language, string> = {
  en: "There is no such game.",
  es: "Esa partida no existe.",
  de: "Diese Partie gibt es nicht.",
  ru: "Такой партии нет.",
  ja: "その対局はありません。",
};
