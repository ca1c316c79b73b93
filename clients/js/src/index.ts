export { Client, type Request, type Snapshot, type Target } from "./client";
export { ConnectionError } from "./requests";
export type { Options, Socket, TokenStore } from "./options";
export type { Status } from "./status";
export * from "./gen/rollroom/v1/envelope_pb";
export * from "./gen/rollroom/v1/input_pb";
export * from "./gen/rollroom/v1/screen_pb";
export * from "./gen/rollroom/v1/table_pb";
export * from "./gen/rollroom/v1/view_pb";
