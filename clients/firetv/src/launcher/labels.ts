import { type Language, languageOf } from "../labels/language";

const en = {
  title: "Where is your Rollroom server?",
  example: "An address such as 192.168.1.20 or chess.example.org",
  refused: "That is not an address. Enter one such as 192.168.1.20 or chess.example.org",
  prompt: "OK: type · Rewind: delete · Play: connect · Back: leave",
  changeServer: (address: string) => `Menu: change server (${address})`,
  keys: { Delete: "Delete", Clear: "Clear", Connect: "Connect" },
  spoken: { ".": "dot", ":": "colon", "/": "slash", "-": "hyphen" },
};

/** All but English were translated by a model. */
const LABELS: Record<Language, typeof en> = {
  en,
  es: {
    title: "¿Dónde está tu servidor de Rollroom?",
    example: "Una dirección como 192.168.1.20 o chess.example.org",
    refused: "No es una dirección. Escribe una como 192.168.1.20 o chess.example.org",
    prompt: "OK: escribir · Rebobinar: borrar · Reproducir: conectar · Atrás: salir",
    changeServer: (address) => `Menú: otro servidor (${address})`,
    keys: { Delete: "Borrar", Clear: "Vaciar", Connect: "Conectar" },
    spoken: { ".": "punto", ":": "dos puntos", "/": "barra", "-": "guion" },
  },
  de: {
    title: "Wo ist dein Rollroom-Server?",
    example: "Eine Adresse wie 192.168.1.20 oder chess.example.org",
    refused: "Das ist keine Adresse. Beispiele: 192.168.1.20, chess.example.org",
    prompt: "OK: tippen · Rücklauf: löschen · Play: verbinden · Zurück: verlassen",
    changeServer: (address) => `Menü: Server ändern (${address})`,
    keys: { Delete: "Löschen", Clear: "Leeren", Connect: "Verbinden" },
    spoken: { ".": "Punkt", ":": "Doppelpunkt", "/": "Schrägstrich", "-": "Bindestrich" },
  },
  ru: {
    title: "Где ваш сервер Rollroom?",
    example: "Адрес вида 192.168.1.20 или chess.example.org",
    refused: "Это не адрес. Примеры: 192.168.1.20, chess.example.org",
    prompt: "OK: ввод · Перемотка: стереть · Пуск: подключить · Назад: выйти",
    changeServer: (address) => `Меню: сменить сервер (${address})`,
    keys: { Delete: "Стереть", Clear: "Очистить", Connect: "Подключить" },
    spoken: { ".": "точка", ":": "двоеточие", "/": "косая черта", "-": "дефис" },
  },
  ja: {
    title: "Rollroomサーバーのアドレスは？",
    example: "例: 192.168.1.20、chess.example.org",
    refused: "アドレスが正しくありません。例: 192.168.1.20、chess.example.org",
    prompt: "OK: 入力 · 早戻し: 削除 · 再生: 接続 · 戻る: 終了",
    changeServer: (address) => `メニュー: サーバーを変更 (${address})`,
    keys: { Delete: "削除", Clear: "全消去", Connect: "接続" },
    spoken: { ".": "ドット", ":": "コロン", "/": "スラッシュ", "-": "ハイフン" },
  },
};

/** The texts about the server's address, for a BCP 47 tag. */
export const addressLabels = (tag: string): typeof en => LABELS[languageOf(tag)];
