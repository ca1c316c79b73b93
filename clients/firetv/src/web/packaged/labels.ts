import { type Language, languageOf } from "../../labels/language";

const en = {
  title: "Leave Rollroom?",
  server: (address: string) => `Your server: ${address}`,
  ways: { stay: "Stay", server: "Change server", leave: "Leave" },
  prompt: "OK: choose · Back: leave",
  changeServer: (address: string) => `Not ${address}? Press Back to change it.`,
};

/** All but English were translated by a model. */
const LABELS: Record<Language, typeof en> = {
  en,
  es: {
    title: "¿Salir de Rollroom?",
    server: (address) => `Tu servidor: ${address}`,
    ways: { stay: "Quedarse", server: "Cambiar de servidor", leave: "Salir" },
    prompt: "OK: elegir · Atrás: salir",
    changeServer: (address) => `¿No es ${address}? Pulsa Atrás para cambiarlo.`,
  },
  de: {
    title: "Rollroom verlassen?",
    server: (address) => `Dein Server: ${address}`,
    ways: { stay: "Bleiben", server: "Server ändern", leave: "Verlassen" },
    prompt: "OK: wählen · Zurück: verlassen",
    changeServer: (address) => `Nicht ${address}? Mit Zurück kannst du das ändern.`,
  },
  ru: {
    title: "Выйти из Rollroom?",
    server: (address) => `Ваш сервер: ${address}`,
    ways: { stay: "Остаться", server: "Сменить сервер", leave: "Выйти" },
    prompt: "OK: выбрать · Назад: выйти",
    changeServer: (address) => `Не ${address}? Нажмите «Назад», чтобы сменить сервер.`,
  },
  ja: {
    title: "Rollroomを終了しますか？",
    server: (address) => `サーバー: ${address}`,
    ways: { stay: "続ける", server: "サーバーを変更", leave: "終了" },
    prompt: "OK: 選択 · 戻る: 終了",
    changeServer: (address) => `${address} ではない場合は「戻る」で変更できます。`,
  },
};

/** The texts about leaving the app or its server, for a BCP 47 tag. */
export const doorwayLabels = (tag: string): typeof en => LABELS[languageOf(tag)];
