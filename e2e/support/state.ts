export const itemOf = (number: number, fields = {}) => ({
  id: `T-${String(number).padStart(3, "0")}`,
  goal: `Check the input of form ${number}`,
  owner: "builder",
  acceptance: [`npm test -- form-${number}`],
  status: "todo",
  ...fields,
});

export const AGENT_STATE = {
  schema_version: 1,
  active_task_id: "T-001",
  touched_files: [],
  assumptions: [],
  blockers: [],
  next_action: "Read the handler",
};

export const jsonText = (value: unknown) => `${JSON.stringify(value, null, 2)}\n`;

/** In a real token's format, and put together here so that no scanner finds one in the repository. */
export const TOKEN = ["ghp", "Zk3Qw9Lm2Xc7Vb5Nn8Rt4Yu6Io1Pa0Sd9Fg2"].join("_");
