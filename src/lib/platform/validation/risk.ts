export const RISKS = ["low", "medium", "high", "critical"] as const;
export type Risk = (typeof RISKS)[number];

export const isAtLeast = (risk: Risk, floor: Risk) => RISKS.indexOf(risk) >= RISKS.indexOf(floor);

export const highestRisk = (risks: (Risk | null | undefined)[]): Risk =>
  RISKS.findLast((risk) => risks.includes(risk)) ?? "low";
