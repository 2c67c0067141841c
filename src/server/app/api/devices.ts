// A person's browsers, and the ways to sign one in.
import { z } from "zod";
import { cancelCode, codeStatus, createCode, inspectCode, redeemCode } from "@/server/identity/devices/codes";
import { listDevices, signOutDevice, signOutOtherDevices } from "@/server/identity/devices/devices";
import { listMethods, removePasskey, signInOptions, unlinkProvider } from "@/server/identity/devices/methods";
import { beginAttempt, beginInput } from "@/server/identity/oidc/attempt";
import { byId } from "./inputs";
import { open, person, router } from "./trpc";

const withCode = z.object({ code: z.string().max(64) });

export const device = router({
  list: person.query(({ ctx }) => listDevices(ctx)),
  signOut: person.input(byId).mutation(({ ctx, input }) => signOutDevice(ctx, input)),
  signOutOthers: person.mutation(({ ctx }) => signOutOtherDevices(ctx)),
  createCode: person.mutation(({ ctx }) => createCode(ctx)),
  codeStatus: person.input(byId).query(({ ctx, input }) => codeStatus(ctx, input)),
  cancelCode: person.input(withCode).mutation(({ ctx, input }) => cancelCode(ctx, input)),
});

export const signIn = router({
  options: open.query(({ ctx }) => signInOptions(ctx)),
  inspectCode: open.input(withCode).mutation(({ ctx, input }) => inspectCode(ctx, input)),
  withCode: open.input(withCode).mutation(({ ctx, input }) => redeemCode(ctx, input)),
  withProvider: open.input(beginInput).mutation(({ ctx, input }) => beginAttempt(ctx, input)),
  methods: person.query(({ ctx }) => listMethods(ctx)),
  removePasskey: person.input(byId).mutation(({ ctx, input }) => removePasskey(ctx, input)),
  unlinkProvider: person.mutation(({ ctx }) => unlinkProvider(ctx)),
});
