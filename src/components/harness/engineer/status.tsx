import { Activity, CircleDot, CircleStop, TriangleAlert, Unplug } from "lucide-react";
import { Badge } from "@/components/platform/ui/badge";
import type { Engineer } from "./use-engineer";

const LOOKS = {
  ready: { label: "Ready", icon: CircleDot, tone: "success" },
  working: { label: "Working", icon: Activity, tone: "accent" },
  stopped: { label: "Stopped", icon: CircleStop, tone: "neutral" },
  fault: { label: "Cannot run", icon: TriangleAlert, tone: "warning" },
  offline: { label: "Offline", icon: Unplug, tone: "warning" },
  absent: { label: "Not started", icon: CircleStop, tone: "neutral" },
} as const;

export function EngineerStatus({ engineer: { chat, host } }: { engineer: Engineer }) {
  if (!chat) return null;
  const { label, ...look } =
    LOOKS[!host ? "absent" : !host.online ? "offline" : chat.state.fault ? "fault" : chat.state.status];
  return <Badge {...look}>{label}</Badge>;
}
