import { createStore } from "./store";

export const connection = createStore<"connecting" | "live" | "offline">("connecting");

export const useConnection = connection.useValue;
