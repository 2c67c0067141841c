"use client";

import { DeviceSection } from "./device-section";
import { PhoneSection } from "./phone-section";
import { Preferences } from "./preferences";

export default function NotificationsPage() {
  return (
    <>
      <DeviceSection />
      <Preferences />
      <PhoneSection />
    </>
  );
}
